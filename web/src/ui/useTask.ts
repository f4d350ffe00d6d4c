import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import type { ErrorReason } from "#proto/errors";
import { explain, reasonOf } from "../server/refusal";
import { complain, notice } from "./notice";

type Work = (signal: AbortSignal) => Promise<unknown>;

export interface Task {
  busy: boolean;
  /** Starts the work, in place of any that is under way. A failure becomes a notice. */
  start: (work: Work) => void;
  stop: () => void;
}

/** Work that a component starts for the player, and that stops when the component goes. */
export function useTask(): Task {
  const [busy, setBusy] = useState(false);
  const running = useRef<AbortController>(undefined);
  const stop = useCallback(() => running.current?.abort(), []);
  useEffect(() => stop, [stop]);

  const start: Task["start"] = (work) => {
    stop();
    const { signal } = (running.current = new AbortController());
    setBusy(true);
    if (notice.value?.isProblem) notice.value = undefined;
    work(signal)
      .catch((error: unknown) => signal.aborted || complain(explain(error)))
      .finally(() => running.current?.signal === signal && setBusy(false));
  };
  return { busy, start, stop };
}

export interface Form {
  busy: boolean;
  onSubmit: (event: Event) => void;
  /** The last refusal, if it had this reason. */
  problem: (reason?: ErrorReason) => string | undefined;
}

/** A task that a form starts. The form shows the refusals that it names, or all, at its fields. */
export function useForm(shown: ErrorReason[] | "all", work: Work): Form {
  const { busy, start } = useTask();
  const [refusal, setRefusal] = useState<unknown>();
  return {
    busy,
    onSubmit(event) {
      event.preventDefault();
      if (busy) return;
      setRefusal(undefined);
      start((signal) =>
        work(signal).catch((error: unknown) => {
          if (signal.aborted || (shown !== "all" && !shown.includes(reasonOf(error)))) throw error;
          setRefusal(error);
        }),
      );
    },
    problem: (reason = reasonOf(refusal)) =>
      refusal !== undefined && reason === reasonOf(refusal) ? explain(refusal) : undefined,
  };
}
