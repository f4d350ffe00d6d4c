// A move as a film strip. It acts out what the server says that the move does, and decides nothing.

import { type Move, MoveKind, type Position, type Side } from "#proto/board";
import { algebraic, same, type Square } from "./square";

/** One checker. A king or a double is drawn as two. */
export interface Disc {
  /** The same through all the stages of a move. */
  id: string;
  side: Side;
  square: Square;
  onTop: boolean;
  state: "resting" | "moved" | "added" | "gone";
}

export function discsOf(position: Position): Disc[] {
  return position.pieces.flatMap(({ square, side, crowned }) =>
    square
      ? (crowned ? [false, true] : [false]).map((onTop) => ({
          id: `${algebraic(square)}${onTop ? "+" : ""}`,
          side,
          square,
          onTop,
          state: "resting" as const,
        }))
      : [],
  );
}

/** The checkers on a square, the top one first. */
export function stackAt(discs: Disc[], square: Square | undefined): Disc[] {
  return discs
    .filter((disc) => disc.state !== "gone" && same(disc.square, square))
    .sort((a, b) => Number(b.onTop) - Number(a.onTop));
}

/** The board before a move, then after each of its steps. */
export function stagesOf(position: Position, move: Move | undefined): Disc[][] {
  let discs = discsOf(position);
  const stages = [discs];
  for (const step of move ? stepsOf(move, position.turn) : []) {
    discs = step(discs);
    stages.push(discs);
  }
  return stages;
}

type Step = (discs: Disc[]) => Disc[];

function stepsOf(move: Move, side: Side): Step[] {
  const { path, donor, crownedSquare } = move;
  // In Russian draughts a man is crowned on its way, and jumps on as a king.
  const crowningHop = donor ? -1 : path.slice(1).findIndex((to) => same(to, crownedSquare));
  const crownsOnTheWay = crowningHop >= 0 && crowningHop < path.length - 2;
  const steps = path.slice(1).map((to, hop): Step => {
    const from = path[hop];
    if (move.kind === MoveKind.TRANSPOSE) return pile(from, to);
    const step = carry(from, to, move.captured[hop]);
    return crownsOnTheWay && hop === crowningHop ? (discs) => crown(to, side)(step(discs)) : step;
  });
  if (move.kind === MoveKind.REMOVAL || move.bearsOff) steps.push(takeTop(path.at(-1)));
  if (crownedSquare && !crownsOnTheWay) {
    steps.push(donor ? pile(donor, crownedSquare) : crown(crownedSquare, side));
  }
  return steps;
}

function carry(from: Square | undefined, to: Square, captured: Square | undefined): Step {
  return (discs) => {
    const taken = change(discs, stackAt(discs, captured), { state: "gone" });
    return change(taken, stackAt(taken, from), { square: to, state: "moved" });
  };
}

function pile(from: Square | undefined, to: Square): Step {
  return (discs) =>
    change(discs, stackAt(discs, from).slice(0, 1), { square: to, onTop: true, state: "moved" });
}

function takeTop(square: Square | undefined): Step {
  return (discs) => change(discs, stackAt(discs, square).slice(0, 1), { state: "gone" });
}

function crown(square: Square, side: Side): Step {
  return (discs) => [...discs, { id: "crown", side, square, onTop: true, state: "added" }];
}

function change(discs: Disc[], chosen: Disc[], changes: Partial<Disc>): Disc[] {
  return discs.map((disc) => (chosen.includes(disc) ? { ...disc, ...changes } : disc));
}
