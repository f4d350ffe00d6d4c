import { type GameResult, Outcome } from "#proto/board";
import type { Game } from "#proto/game";
import { opposite } from "../board/square";
import { t } from "../words";
import { holdsBothSeats, mySide } from "./seat";

/** How a game ended, from the guest's point of view. */
export function verdictOf(game: Game, { outcome, winner }: GameResult): string {
  if (outcome === Outcome.DRAW) return t.results.draw;
  if (outcome !== Outcome.WIN) return t.results.none;
  const side = mySide(game);
  if (side === undefined || holdsBothSeats(game)) return t.results.sideWon(winner);
  return side === winner ? t.results.youWon : t.results.youLost;
}

export function causeOf({ reason, winner }: GameResult): string {
  return t.results.causes(winner, opposite(winner))[reason];
}
