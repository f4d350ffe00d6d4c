// The steps of the tutorials. Which moves are legal, and why others are not, is the server's to say.

import { type Move, MoveKind, Variant } from "#proto/board";
import { algebraic } from "../board/square";
import { t } from "../words";

export interface Step {
  fen: string;
  /** Which legal moves do the task. Without this, all do. */
  isGoal?: (move: Move) => boolean;
  showsRows?: boolean;
}

export interface StepWords {
  title: string;
  text: string;
  task: string;
  done: string;
}

export interface Course {
  variant: Variant;
  title: string;
  steps: (Step & StepWords)[];
}

const goesTo =
  (...names: string[]) =>
  ({ path }: Move): boolean =>
    path.slice(-1).some((square) => names.includes(algebraic(square)));

const bearsOff = (move: Move): boolean => move.bearsOff;

const IMPASSE = {
  aim: { fen: "W:Wd8:Bf6,b4" },
  pieces: { fen: "W:Wc3,Kf6:Bb6,Kh4", isGoal: (move) => move.notation.startsWith("c3") },
  rows: { fen: "W:Wc3,Kb6:Bh4,Kf2", isGoal: goesTo("h8"), showsRows: true },
  singleSlide: { fen: "W:Wd2,g1:Bf4,Kc7", isGoal: goesTo("a5") },
  doubleSlide: { fen: "W:WKe7,g1:Bg5,Kb2", isGoal: goesTo("b4") },
  transpose: { fen: "W:WKd6,c5:Bf6,Kf2", isGoal: (move) => move.kind === MoveKind.TRANSPOSE },
  crown: { fen: "W:Wc7,a1,g5:Bh4,Kf2", isGoal: (move) => move.notation.endsWith("+a1") },
  wait: { fen: "W:Wf6,Kb6:Bh4,Kd2", isGoal: goesTo("d8", "h8") },
  bearOff: { fen: "W:WKf4,g7:Ba5,Kb2", isGoal: bearsOff, showsRows: true },
  donorArrives: { fen: "W:Wh8,Kb6:Bh4,Kd2", isGoal: bearsOff },
  impasse: { fen: "W:WKd6,a5:Bb6,c5,e5" },
} satisfies Record<string, Step>;

const CHECKERS = {
  step: { fen: "" },
  jump: { fen: "B:W18,32:B15" },
  mustJump: { fen: "B:W19,30:B2,9,15" },
  chain: { fen: "B:W14,23,29:B9" },
  crown: { fen: "B:W17:B4,26", isGoal: (move) => move.crownedSquare !== undefined },
  king: { fen: "B:W14:BK18" },
} satisfies Record<string, Step>;

export function courseOf(key: string): Course {
  return key === "checkers"
    ? worded(Variant.CHECKERS, CHECKERS, t.tutorial.checkers)
    : worded(Variant.IMPASSE, IMPASSE, t.tutorial.impasse);
}

function worded<Name extends string>(
  variant: Variant,
  steps: Record<Name, Step>,
  words: { title: string; steps: Record<NoInfer<Name>, StepWords> },
): Course {
  const names = Object.keys(steps) as Name[];
  return {
    variant,
    title: words.title,
    steps: names.map((name) => ({ ...steps[name], ...words.steps[name] })),
  };
}
