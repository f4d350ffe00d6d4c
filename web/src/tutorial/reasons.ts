import { ConnectError } from "@connectrpc/connect";
import { explain } from "../server/refusal";
import { t } from "../words";

/** A part of the server's message for each rule that a learner can break. */
const RULES: Record<keyof typeof t.tutorial.reasons, string> = {
  darkSquares: "light square",
  diagonals: "along diagonals",
  singleForward: "slides forward only",
  doubleBackward: "goes backward only",
  singleBlocked: "single slides over empty",
  doubleBlocked: "double slides over empty",
  donor: "the donor must be",
  captureRequired: "a capture is required",
  oneSquare: "steps one square",
  manForward: "cannot go backward",
  occupied: "is occupied",
  jumpOn: "no jump follows",
  overEnemy: "must pass over an enemy",
};

/** Why the server refused a try, for a learner, without the list of moves that it suggests. */
export function reasonFor(error: unknown): string {
  const { rawMessage } = ConnectError.from(error);
  const names = Object.keys(RULES) as (keyof typeof RULES)[];
  const broken = names.find((name) => rawMessage.includes(RULES[name]));
  return broken ? t.tutorial.reasons[broken] : explain(error);
}
