import { useState } from "preact/hooks";

export interface Stepping {
  /** The position that is shown, as the number of moves that lead to it. */
  ply: number;
  last: number;
  show: (ply: number) => void;
}

/** Steps through a game. From its latest position, the view follows each new one. */
export function useStepping(last: number): Stepping {
  const [earlier, setEarlier] = useState<number>();
  // A takeback can make the present of what was the past.
  if (earlier !== undefined && earlier >= last) setEarlier(undefined);
  return {
    ply: Math.min(earlier ?? last, last),
    last,
    show: (to) => setEarlier(to < last ? Math.max(to, 0) : undefined),
  };
}
