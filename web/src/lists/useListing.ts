import type { CallOptions } from "@connectrpc/connect";
import { type Signal, signal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { call } from "../server/call";
import { myId } from "../server/guest";
import { explain } from "../server/refusal";
import { pause } from "../server/time";
import { useAbortableEffect } from "../ui/useAbortableEffect";

const REFRESH_MS = 5000;
// Any page may be short or empty, so a few are fetched to make up for that.
const SPARE_PAGES = 5;

export type FetchPage<T> = (
  page: { pageSize: number; pageToken: string },
  options: CallOptions,
) => Promise<[items: T[], nextPageToken: string]>;

export interface Listing<T> {
  /** Unset until the first answer. */
  items?: T[];
  problem?: string;
  /** Unset if there is no more to show. */
  showMore?: () => void;
}

interface State<T> {
  pages: Signal<number>;
  listing: Signal<Listing<T>>;
}

/** Lists outlive their pages, so that Back finds each as long as it was. */
const states = new Map<string, State<unknown>>();

function stateOf<T>(key: string): State<T> {
  if (!states.has(key)) states.set(key, { pages: signal(1), listing: signal({}) });
  return states.get(key) as State<T>;
}

/** A list of the server's, fetched afresh every few seconds. `name` stands for all its filters. */
export function useListing<T>(name: string, pageSize: number, fetchPage: FetchPage<T>): Listing<T> {
  const state = stateOf<T>(`${myId.value ?? ""} ${name}`);
  const pages = state.pages.value;
  const latest = useRef(fetchPage);
  latest.current = fetchPage;

  useAbortableEffect(
    (signal) => {
      const send = latest.current;

      const fetchAll = async (): Promise<Listing<T>> => {
        const items: T[] = [];
        let pageToken = "";
        for (let page = 0; page < pages + SPARE_PAGES && items.length < pages * pageSize; page++) {
          const request = { pageSize, pageToken };
          const [found, next] = await call(signal, (options) => send(request, options));
          items.push(...found);
          if (!next) return { items };
          pageToken = next;
        }
        return { items, showMore: () => (state.pages.value = pages + 1) };
      };
      const refresh = async (): Promise<void> => {
        try {
          state.listing.value = await fetchAll();
        } catch (error) {
          if (!signal.aborted)
            state.listing.value = { ...state.listing.value, problem: explain(error) };
        }
      };

      void (async () => {
        for (let first = true; !signal.aborted; first = false) {
          if (first || !document.hidden) await refresh();
          await pause(REFRESH_MS, signal);
        }
      })();
    },
    [state, pages, pageSize],
  );

  return state.listing.value;
}
