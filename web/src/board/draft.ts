// A turn is put together square by square, by narrowing down the server's list of legal moves.

import { type Move, MoveKind } from "#proto/board";
import { same, type Square } from "./square";

export interface Draft {
  legal: Move[];
  /** The squares chosen so far: along the move's path, then the donor. */
  picks: Square[];
  /** Where a jump is to end, if that was chosen before the way there. */
  end?: Square | undefined;
}

export const NO_DRAFT: Draft = { legal: [], picks: [] };

/** What picking a square would do, or what part it has in the move. */
export type Mark =
  "movable" | "removable" | "selected" | "target" | "end" | "transpose" | "donor" | "crowning";

export function squaresOf(move: Move): Square[] {
  return move.donor ? [...move.path, move.donor] : move.path;
}

/** The legal moves that fit what has been chosen. */
export function candidates({ legal, picks, end }: Draft): Move[] {
  return legal.filter(
    (move) =>
      picks.every((pick, at) => same(pick, squaresOf(move)[at])) &&
      (!end || same(end, move.path.at(-1))),
  );
}

/** The move, once nothing is left to choose. A lone donor needs no choosing. */
export function completed(draft: Draft): Move | undefined {
  const [move, another] = candidates(draft);
  return move && !another && draft.picks.length >= move.path.length ? move : undefined;
}

export function needsDonor(draft: Draft): boolean {
  return candidates(draft).some((move) => move.donor && move.path.length === draft.picks.length);
}

export function markOf(draft: Draft, square: Square): Mark | undefined {
  const { legal, picks } = draft;
  const moves = candidates(draft);
  const next = moves.find((move) => same(squaresOf(move)[picks.length], square));
  if (next && picks.length >= next.path.length) return "donor";
  if (next && picks.length > 0) return next.kind === MoveKind.TRANSPOSE ? "transpose" : "target";
  if (next) return next.kind === MoveKind.REMOVAL ? "removable" : "movable";
  if (picks.length === 0) return undefined;
  if (needsDonor(draft)) {
    return moves.some((move) => same(move.crownedSquare, square)) ? "crowning" : undefined;
  }
  if (same(picks.at(-1), square)) return "selected";
  if (moves.some(({ path }) => path.length > picks.length && same(path.at(-1), square)))
    return "end";
  const mayChangeMind = picks.length === 1;
  return mayChangeMind && legal.some((move) => same(move.path[0], square)) ? "movable" : undefined;
}

/** The draft after one more pick. A square that leads nowhere puts the piece back. */
export function pick(draft: Draft, square: Square): Draft {
  const { legal, picks, end } = draft;
  switch (markOf(draft, square)) {
    case "movable":
    case "removable":
      return { legal, picks: [square] };
    case "target":
    case "transpose":
    case "donor":
      return towardsEnd({ legal, picks: [...picks, square], end });
    case "end":
      return towardsEnd({ legal, picks, end: square });
    case "crowning":
      return draft;
    case "selected":
      return picks.length > 1 ? draft : { legal, picks: [] };
    case undefined:
      return { legal, picks: [] };
  }
}

/** Once the end is chosen, goes as far as all the jumps that lead there agree. */
function towardsEnd(draft: Draft): Draft {
  const [first, ...others] = candidates(draft);
  if (!draft.end || !first) return draft;
  const fork = first.path.findIndex((square, at) =>
    others.some(({ path }) => !same(path[at], square)),
  );
  return { ...draft, picks: fork < 0 ? first.path : first.path.slice(0, fork) };
}

/** The square that a drag stands for picking, or nothing if the piece just falls back. */
export function meantByDrop(
  draft: Draft,
  from: Square,
  to: Square,
  size: number,
): Square | undefined {
  const isOnBoard = [to.file, to.rank].every((line) => line >= 1 && line <= size);
  switch (markOf(draft, from)) {
    case "donor": {
      const crowns = (move: Move): boolean =>
        same(move.donor, from) && same(move.crownedSquare, to);
      return candidates(draft).some(crowns) ? from : undefined;
    }
    case "removable":
      return isOnBoard ? undefined : from;
    default:
      return isOnBoard ? to : undefined;
  }
}
