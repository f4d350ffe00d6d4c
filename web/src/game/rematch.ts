import { equals } from "@bufbuild/protobuf";
import { type Game, GameSettingsSchema, GameStatus } from "#proto/game";
import { openGame } from "../route";
import { call, newRequestId } from "../server/call";
import { games } from "../server/clients";
import { myId } from "../server/guest";
import { ownGames, useExpectGames } from "../server/ownGames";
import { useTask } from "../ui/useTask";
import { t } from "../words";
import type { Message } from "./Status";

export interface Rematch {
  /** Unset if the game never had two players. */
  ask: (() => void) | undefined;
  busy: boolean;
  /** Tells of one that waits for an answer. */
  message: Message | undefined;
}

/** Whether it is a rematch of that game, or of a later one with the same players and settings. */
export function isRematchOf(earlier: Game, game: Game): boolean {
  const pair = ({ white, black, invitedPlayerId }: Game): string =>
    String([white, black].map((player) => player?.id ?? invitedPlayerId).sort());
  const isAlike =
    game.settings &&
    earlier.settings &&
    equals(GameSettingsSchema, game.settings, earlier.settings);
  return game.rematchOfGameId !== "" && isAlike === true && pair(game) === pair(earlier);
}

/** For a game that has finished. Its page stays until the rematch starts. */
export function useRematch(game: Game): Rematch {
  const task = useTask();
  const waiting = ownGames.value.find(
    (other) => other.status === GameStatus.WAITING && isRematchOf(game, other),
  );
  useExpectGames(waiting !== undefined);
  // A rematch that was declined has an empty seat, and is asked for again by the game before it.
  const played = game.white && game.black ? game.id : game.rematchOfGameId;

  const ask = (gameId: string): void =>
    task.start(async (signal) => {
      const rematch = await firstUnplayedRematch(gameId, signal);
      if (rematch?.status === GameStatus.PLAYING) openGame(rematch);
    });
  const button = { ask: played ? () => ask(played) : undefined, busy: task.busy || !!waiting };
  if (!waiting) return { ...button, message: undefined };

  const callOff = (): void =>
    task.start((signal) =>
      call(signal, (options) => games.abortGame({ gameId: waiting.id }, options)),
    );
  const message =
    waiting.invitedPlayerId === myId.value
      ? {
          text: t.game.rematchWanted,
          yes: { label: t.offers.accept, act: () => ask(waiting.rematchOfGameId) },
          no: { label: t.offers.decline, act: callOff },
        }
      : { text: t.game.rematchAsked, no: { label: t.offers.withdraw, act: callOff } };
  return { ...button, message };
}

/** A game has one rematch for ever, so once that is over, its own rematch is what is meant. */
async function firstUnplayedRematch(
  gameId: string,
  signal: AbortSignal,
): Promise<Game | undefined> {
  const opponent = { case: "rematchOfGameId", value: gameId } as const;
  const request = { opponent, requestId: newRequestId() };
  const { game } = await call(signal, (options) => games.createGame(request, options));
  return game?.result && game.white && game.black ? firstUnplayedRematch(game.id, signal) : game;
}
