import { Side } from "#proto/board";
import { type Game, GameStatus } from "#proto/game";
import type { Player } from "#proto/player";
import { opposite } from "../board/square";
import { isLive, timeControlOf } from "../clocks";
import { myId } from "../server/guest";

export function playerAt(game: Game, side: Side): Player | undefined {
  return side === Side.WHITE ? game.white : game.black;
}

export function isMine(game: Game, side: Side): boolean {
  return myId.value !== undefined && playerAt(game, side)?.id === myId.value;
}

export function holdsBothSeats(game: Game): boolean {
  return isMine(game, Side.WHITE) && isMine(game, Side.BLACK);
}

/** The side that the guest acts for: with both seats the one to move, and for a spectator none. */
export function mySide(game: Game): Side | undefined {
  if (holdsBothSeats(game)) return game.position?.turn;
  return [Side.WHITE, Side.BLACK].find((side) => isMine(game, side));
}

export function isMyTurn(game: Game): boolean {
  return game.playerToMoveId === myId.value;
}

/** The side to draw at the bottom: one's own, the seat that one could take, or the starter's. */
export function nearSide(game: Game): Side {
  const starter = game.settings?.startFen.startsWith("B") ? Side.BLACK : Side.WHITE;
  if (holdsBothSeats(game)) return starter;
  return mySide(game) ?? [Side.WHITE, Side.BLACK].find((side) => !playerAt(game, side)) ?? starter;
}

export function opponentOf(game: Game): Player | undefined {
  return playerAt(game, opposite(nearSide(game))) ?? game.invitedPlayer;
}

/** Whether the guest's opponent is neither a built-in level nor the guest itself. */
export function facesSomebody(game: Game): boolean {
  return !holdsBothSeats(game) && !opponentOf(game)?.id.startsWith("bot:");
}

/** Whether the guest is playing it against a running clock. */
export function needsMeNow(game: Game): boolean {
  const isMyGame = game.status === GameStatus.PLAYING && mySide(game) !== undefined;
  return isMyGame && isLive(timeControlOf(game));
}
