import type { CallOptions } from "@connectrpc/connect";
import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "./call";
import { explain } from "./refusal";

interface Answer<T> {
  /** Both are unset until the server has answered. */
  reply?: T;
  problem?: string;
}

/** Asks the server, and again whenever `key` changes, which must stand for all of the request. */
export function useAnswer<T>(key: string, send: (options: CallOptions) => Promise<T>): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T> & { key: string }>();
  const latest = useRef(send);
  latest.current = send;

  useEffect(() => {
    const wanted = new AbortController();
    call(wanted.signal, latest.current).then(
      (reply) => setAnswer({ key, reply }),
      (error: unknown) => wanted.signal.aborted || setAnswer({ key, problem: explain(error) }),
    );
    return () => wanted.abort();
  }, [key]);

  return answer?.key === key ? answer : {};
}
