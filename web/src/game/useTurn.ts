import { useState } from "preact/hooks";
import type { Game } from "#proto/game";
import { completed, type Draft, NO_DRAFT, pick, squaresOf } from "../board/draft";
import type { Square } from "../board/square";
import { outbox, reportRefused, sendMove } from "./outbox";
import { isMyTurn } from "./seat";
import type { Accept } from "./useGame";

export interface Turn {
  /** Whether the player can choose a move now. */
  open: boolean;
  draft: Draft;
  pick: (square: Square) => void;
  cancel: () => void;
  /** Fails if the server refuses the move. */
  playTyped: (notation: string) => Promise<void>;
}

/** The player's move in the making. `atPresent` is false while an earlier position is shown. */
export function useTurn(game: Game, atPresent: boolean, accept: Accept): Turn {
  const { id: gameId, playerToMoveId: playerId, revision: seenRevision, ply, legalMoves } = game;
  const [chosen, setChosen] = useState<{ place: string; draft: Draft }>();
  const place = placeOf(game);

  const mine = atPresent && isMyTurn(game);
  const unsent = outbox.value.find((move) => move.gameId === gameId && move.ply === ply);
  const open = mine && !unsent;

  let draft = mine ? { ...NO_DRAFT, legal: legalMoves } : NO_DRAFT;
  if (open && chosen?.place === place) draft = chosen.draft;
  if (mine && unsent) {
    const legal = legalMoves.filter(({ notation }) => notation === unsent.notation);
    draft = { legal, picks: legal.flatMap(squaresOf) };
  }

  const turn = { playerId, gameId, seenRevision, ply };
  return {
    open,
    draft,
    pick(square) {
      if (!open) return;
      const picked = pick(draft, square);
      const notation = completed(picked)?.notation;
      setChosen(notation ? undefined : { place, draft: picked });
      if (!notation) return;
      const move = { ...turn, notation };
      sendMove(move, accept).catch((error: unknown) => reportRefused(move, error));
    },
    cancel: () => setChosen(undefined),
    playTyped(notation) {
      setChosen(undefined);
      return sendMove({ ...turn, notation }, accept);
    },
  };
}

/** The same for as long as no move is made or taken back. */
export function placeOf({ ply, position }: Game): string {
  return `${ply} ${position?.fen ?? ""}`;
}
