import { type Inputs, useEffect } from "preact/hooks";

/** An effect whose work is stopped by a signal, when its inputs change or its component goes. */
export function useAbortableEffect(work: (signal: AbortSignal) => void, inputs: Inputs): void {
  useEffect(() => {
    const wanted = new AbortController();
    work(wanted.signal);
    return () => wanted.abort();
    // eslint-disable-next-line react-hooks/exhaustive-deps -- it checks the callers' inputs instead
  }, inputs);
}
