import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Move, Position } from "#proto/board";
import { candidates, completed, type Draft, needsDonor, NO_DRAFT } from "./draft";
import { type Disc, stagesOf } from "./stages";

// A little longer than the transition in discs.css.
const STAGE_MS = 260;
// A move and its reply are played out; anything further off is jumped to.
const MAX_PLIES_BEHIND = 2;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export interface History {
  moves: Move[];
  /** The start, then the position after each move. */
  positions: Position[];
}

export interface Scene {
  /** Changes when the discs' ids take a new meaning. */
  key: number;
  /** What to draw at this instant. */
  discs: Disc[];
  /** What will stand once the animation has caught up. */
  outcome: Disc[];
  lastMove: Move | undefined;
}

/** A point in the film of a game: so many stages into the move that is made from `ply`. */
interface Moment {
  ply: number;
  stage: number;
}

/**
 * Animates the board towards the position at `ply`, with as much of the draft as has been picked.
 * A draft is the start of the move that the server will confirm, so the one runs on into the other.
 */
export function useScene({ moves, positions }: History, ply: number, draft = NO_DRAFT): Scene {
  const drafted = draft.picks.length > 0 ? candidates(draft)[0] : undefined;
  const stagesFrom = (at: number): Disc[][] => {
    const position = positions[at];
    return position ? stagesOf(position, at === ply ? drafted : moves[at]) : [];
  };

  const goalStages = stagesFrom(ply);
  const goal = { ply, stage: stageReached(draft, goalStages.length - 1) };
  const [reached, setReached] = useState<Moment>(goal);
  const animating = !reducedMotion.matches && isShortlyBefore(reached, goal);
  const now = animating ? reached : goal;
  const stages = stagesFrom(now.ply);

  const following =
    now.stage + 1 < stages.length
      ? { ply: now.ply, stage: now.stage + 1 }
      : { ply: now.ply + 1, stage: 0 };
  const next = animating ? following : goal;
  const restsUntil = useRef(0);
  useLayoutEffect(() => {
    if (next.ply === reached.ply && next.stage === reached.stage) return;
    const advance = (): void => {
      restsUntil.current = performance.now() + (next.stage > 0 ? STAGE_MS : 0);
      setReached({ ply: next.ply, stage: next.stage });
    };
    const timer = setTimeout(advance, animating ? restsUntil.current - performance.now() : 0);
    return () => clearTimeout(timer);
  }, [animating, next.ply, next.stage, reached]);

  return {
    key: now.ply,
    discs: stages[now.stage] ?? stages.at(-1) ?? [],
    outcome: goalStages[goal.stage] ?? [],
    lastMove: moves[now.stage > 0 && now.ply < ply ? now.ply : now.ply - 1],
  };
}

function stageReached(draft: Draft, last: number): number {
  if (completed(draft)) return last;
  return needsDonor(draft) ? last - 1 : Math.max(draft.picks.length - 1, 0);
}

function isShortlyBefore(moment: Moment, goal: Moment): boolean {
  const behind = goal.ply - moment.ply;
  return behind === 0 ? moment.stage < goal.stage : behind > 0 && behind <= MAX_PLIES_BEHIND;
}
