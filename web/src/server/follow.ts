// Over HTTP/1.1 a browser gives all its tabs six connections to the server, and a stream takes
// one for as long as it lasts. So a hidden tab gives up the streams that it can do without.

import type { Timestamp } from "@bufbuild/protobuf/wkt";
import type { CallOptions } from "@connectrpc/connect";
import { ErrorReason } from "#proto/errors";
import { call } from "./call";
import { reasonOf, retryDelayMs } from "./refusal";
import { noteServerTime, pause } from "./time";

// Heartbeats come every 8 s, so two have been missed.
const SILENCE_MS = 20_000;
const POLL_MS = 5000;

export interface Feed<Update> {
  /** Fetches how things stand: before each stream, and now and then in its place. */
  catchUp?(options: CallOptions): Promise<void>;
  open(options: CallOptions): AsyncIterable<Update>;
  receive(update: Update): void;
  /** Whether a hidden tab needs the stream, to be paired or to count as present. */
  isVital(): boolean;
}

interface Message {
  $typeName: string;
  serverTime?: Timestamp;
}

/** Follows a feed through every outage, until it ends, is refused or the signal aborts. */
export async function follow<Update extends Message>(
  feed: Feed<Update>,
  signal: AbortSignal,
): Promise<void> {
  while (!signal.aborted) {
    const attempt = startAttempt(feed, signal);
    try {
      const ended = await call(attempt.signal, async (options) => {
        await feed.catchUp?.(options);
        if (document.hidden && !feed.isVital()) return false;
        await listen(feed, options.headers, attempt.signal);
        return true;
      });
      if (ended) return;
      await pause(POLL_MS, attempt.signal);
    } catch (error) {
      if (attempt.signal.aborted) continue;
      // With too many streams open, a feed that can be fetched makes do with that.
      const isOverQuota = reasonOf(error) === ErrorReason.QUOTA_EXCEEDED && "catchUp" in feed;
      if (!isOverQuota && retryDelayMs(error) === undefined) throw error;
      await pause(POLL_MS, attempt.signal);
    } finally {
      attempt.abort();
    }
  }
}

/** Aborts with its parent, when the tab is hidden or shown, and when the network changes. */
function startAttempt<Update>(feed: Feed<Update>, parent: AbortSignal): AbortController {
  const attempt = new AbortController();
  const end = (): void => attempt.abort();
  const options = { signal: attempt.signal };
  parent.addEventListener("abort", end, options);
  const endUnlessVital = (): void => (feed.isVital() ? undefined : end());
  document.addEventListener("visibilitychange", endUnlessVital, options);
  addEventListener("offline", end, options);
  addEventListener("online", end, options);
  return attempt;
}

async function listen<Update extends Message>(
  feed: Feed<Update>,
  headers: CallOptions["headers"],
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const stream = new AbortController();
  const hangUp = (): void => stream.abort();
  signal.addEventListener("abort", hangUp, { signal: stream.signal });
  let watchdog = setTimeout(hangUp, SILENCE_MS);
  try {
    for await (const update of feed.open({ headers, signal: stream.signal })) {
      clearTimeout(watchdog);
      watchdog = setTimeout(hangUp, SILENCE_MS);
      noteServerTime(update.serverTime);
      feed.receive(update);
    }
  } finally {
    clearTimeout(watchdog);
    hangUp();
  }
}
