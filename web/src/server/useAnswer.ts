import { useRef, useState } from "preact/hooks";
import { useAbortableEffect } from "../ui/useAbortableEffect";
import { call, type Send } from "./call";
import { explain } from "./refusal";

interface Answer<T> {
  /** Both are unset until the server has answered. */
  reply?: T;
  problem?: string;
}

/** The last answer stands in until there is a new one, so that Back finds a page as it was. */
const answers = new Map<string, Answer<unknown>>();

/** Asks the server. `key` stands for the call and all of its request. */
export function useAnswer<T>(key: string, send: Send<T>): Answer<T> {
  const [, redraw] = useState<Answer<T>>();
  const latest = useRef(send);
  latest.current = send;

  useAbortableEffect(
    (signal) => {
      const note = (answer: Answer<T>): void => {
        if (signal.aborted) return;
        answers.set(key, answer);
        redraw(answer);
      };
      call(signal, latest.current).then(
        (reply) => note({ reply }),
        (error: unknown) => note({ problem: explain(error) }),
      );
    },
    [key],
  );

  return (answers.get(key) ?? {}) as Answer<T>;
}
