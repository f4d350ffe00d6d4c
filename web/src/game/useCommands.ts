import type { Game, OfferKind, TimeControl } from "#proto/game";
import { insist, type Send } from "../server/call";
import { games } from "../server/clients";
import { useTask } from "../ui/useTask";
import type { Accept } from "./useGame";

/** What a player can do to a game besides moving. Each call goes on if the page is left. */
export interface Commands {
  busy: boolean;
  offer: (kind: OfferKind, timeControl?: TimeControl) => void;
  answer: (kind: OfferKind, accept: boolean) => void;
  withdraw: (kind: OfferKind) => void;
  claim: () => void;
  resign: () => void;
  abort: () => void;
}

export function useCommands({ id: gameId, revision }: Game, onReply: Accept): Commands {
  const { busy, start } = useTask();
  const send = (command: Send<{ game?: Game }>): void => start(() => insist(command).then(onReply));
  const seen = { gameId, seenRevision: revision };
  return {
    busy,
    offer: (kind, timeControl) =>
      send((options) => games.makeOffer({ ...seen, kind, timeControl }, options)),
    answer: (kind, accept) =>
      send((options) => games.answerOffer({ ...seen, kind, accept }, options)),
    withdraw: (kind) => send((options) => games.withdrawOffer({ ...seen, kind }, options)),
    claim: () => send((options) => games.claimWin({ gameId }, options)),
    resign: () => send((options) => games.resignGame({ gameId }, options)),
    abort: () => send((options) => games.abortGame({ gameId }, options)),
  };
}
