// A move is stored in the browser until the server has answered it, so that it outlives a reload.

import { listOf, remembered, shapedLike } from "../remembered";
import { link } from "../route";
import { insist } from "../server/call";
import { games } from "../server/clients";
import { myId } from "../server/guest";
import { explain } from "../server/refusal";
import { notify } from "../ui/notice";
import { t } from "../words";
import type { Accept } from "./useGame";

const RESEND_MS = 2000;

const EXAMPLE = { playerId: "", gameId: "", seenRevision: 0, ply: 0, notation: "" };
type UnsentMove = typeof EXAMPLE;

export const outbox = remembered<UnsentMove[]>("outbox", [], listOf(shapedLike(EXAMPLE)));

/** The moves that this tab is sending. */
const underWay = new Set<string>();

function keyOf({ gameId, seenRevision }: UnsentMove): string {
  return `${gameId} ${seenRevision}`;
}

export async function sendMove(move: UnsentMove, accept?: Accept): Promise<void> {
  const { playerId, gameId, seenRevision, notation } = move;
  const others = (): UnsentMove[] => outbox.value.filter((other) => keyOf(other) !== keyOf(move));
  outbox.value = [...others(), move];
  underWay.add(keyOf(move));
  try {
    const request = { gameId, seenRevision, move: { notation } };
    const reply = await insist((options) => games.playMove(request, options));
    accept?.(reply);
  } finally {
    underWay.delete(keyOf(move));
    // While its player's token is refused, the move waits.
    if (myId.value === playerId) outbox.value = others();
  }
}

export function reportRefused({ playerId, gameId, notation }: UnsentMove, error: unknown): void {
  if (myId.value !== playerId) return;
  const text = t.game.moveRefused(notation, explain(error));
  const about = link("game", gameId);
  notify({ text, isProblem: true, about: location.hash === about ? undefined : about });
}

/** Sends the moves that a closed or reloaded tab has left. */
export function keepSendingMoves(): void {
  const resend = (): void => {
    for (const move of outbox.value) {
      if (move.playerId !== myId.value || underWay.has(keyOf(move))) continue;
      sendMove(move).catch((error: unknown) => reportRefused(move, error));
    }
  };
  resend();
  setInterval(resend, RESEND_MS);
}
