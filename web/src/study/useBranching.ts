import { useState } from "preact/hooks";
import type { Variant } from "#proto/board";
import type { History } from "../board/useScene";
import { type Stepping, useStepping } from "../history/useStepping";
import { useLine } from "./useLine";

interface Branching {
  /** Steps through the game as it was played, and so leaves any branch. */
  inGame: Stepping;
  /** What the board shows: the game, or its start and then the branch. */
  history: History;
  stepping: Stepping;
  /** The last ply that the branch shares with the game. Unset if there is none. */
  fork: number | undefined;
  /** Shows these moves in place of the one that was just played. */
  branchOff: (notations: string[]) => void;
}

export function useBranching(variant: Variant, played: History): Branching {
  const main = useStepping(played.moves.length);
  const [branch, setBranch] = useState<{ notations: string[]; shown: number }>();
  const fork = main.ply - 1;
  const line = useLine(variant, played.positions[fork]?.fen ?? "", branch?.notations);

  const leaveFor = (ply: number): void => {
    setBranch(undefined);
    main.show(ply);
  };
  const inGame = { ...main, show: leaveFor };
  const branchOff = (notations: string[]): void => setBranch({ notations, shown: 1 });
  if (!branch || line.moves.length === 0) {
    return { inGame, history: played, stepping: inGame, fork: undefined, branchOff };
  }

  const history = {
    moves: [...played.moves.slice(0, fork), ...line.moves],
    positions: [...played.positions.slice(0, fork), ...line.positions],
  };
  const last = history.moves.length;
  const show = (ply: number): void =>
    ply < fork ? leaveFor(ply) : setBranch({ ...branch, shown: Math.min(ply, last) - fork });
  return { inGame, history, stepping: { ply: fork + branch.shown, last, show }, fork, branchOff };
}
