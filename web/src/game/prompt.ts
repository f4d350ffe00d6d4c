import { type Move, MoveKind } from "#proto/board";
import { candidates, type Draft, needsDonor } from "../board/draft";
import { t } from "../words";

export interface Prompt {
  /** Unset if the turn is an ordinary one. */
  title?: string;
  text: string;
}

/** What the player is to do next, and why, going by the kinds of move on offer. */
export function promptFor(draft: Draft): Prompt {
  const words = t.prompts;
  const moves = candidates(draft);
  const is = (kind: MoveKind) => (move: Move) => move.kind === kind;

  if (needsDonor(draft)) return moves[0]?.bearsOff ? words.donorAfterBearingOff : words.donor;
  if (moves.some(is(MoveKind.REMOVAL))) return words.impasse;
  if (draft.end) return words.whichJump;
  if (draft.picks.length > 1) return words.keepJumping;
  if (draft.legal.every(is(MoveKind.JUMP))) {
    return moves.some(({ captured }) => captured.length > 1) ? words.multipleJump : words.jump;
  }
  if (draft.picks.length === 0) return { text: words.pickPiece };
  return { text: moves.some(is(MoveKind.TRANSPOSE)) ? words.pickOrTranspose : words.pickSquare };
}
