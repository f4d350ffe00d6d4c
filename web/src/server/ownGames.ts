// The stream of the guest's own games, which is followed on every page.

import { effect, signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { type Game, GameStatus, type Remark } from "#proto/game";
import { call } from "./call";
import { games } from "./clients";
import { follow } from "./follow";
import { myId } from "./guest";
import { pause } from "./time";

const RETRY_MS = 30_000;

/** The guest's unfinished games and invitations. */
export const ownGames = signal<Game[]>([]);

/** The latest phrase that any stream has brought. */
export const lastRemark = signal<Remark | undefined>(undefined);

/** Is told of each update. `before` is unset for a game that is new to this tab. */
type Listener = (game: Game, before: Game | undefined, sinceLoad: boolean) => void;

let expecting = 0;

/** Keeps the stream open in a hidden tab, while the server may start a game at any moment. */
export function useExpectGames(expected: boolean): void {
  useEffect(() => {
    if (!expected) return;
    expecting++;
    return () => {
      expecting--;
    };
  }, [expected]);
}

export function followOwnGames(listener: Listener): void {
  effect(() => {
    ownGames.value = [];
    if (!myId.value) return;
    const sameGuest = new AbortController();
    const { signal } = sameGuest;
    void (async () => {
      while (!signal.aborted) {
        // A ban or a quota passes in time.
        await followUntil(signal, listener).catch(() => pause(RETRY_MS, signal));
      }
    })();
    return () => sameGuest.abort();
  });
}

function followUntil(signal: AbortSignal, listener: Listener): Promise<void> {
  const known = new Map<string, Game>();
  let unheard = new Set<string>();
  let loaded = false;

  const note = (game: Game): void => {
    listener(game, known.get(game.id), loaded);
    if (game.status === GameStatus.FINISHED) known.delete(game.id);
    else known.set(game.id, game);
    if (loaded) ownGames.value = [...known.values()];
  };
  /** A game that a new stream does not bring has finished meanwhile. */
  const askAfter = (gameId: string): void =>
    void call(signal, (options) => games.getGame({ gameId }, options)).then(
      ({ game }) => game && note(game),
      () => known.delete(gameId),
    );

  return follow(
    {
      open(options) {
        unheard = new Set(known.keys());
        return games.watchPlayer({ heartbeats: true, remarks: true, allVariants: true }, options);
      },
      receive({ game, remark, caughtUp }) {
        if (remark) lastRemark.value = remark;
        if (game) {
          unheard.delete(game.id);
          note(game);
        }
        if (caughtUp) {
          loaded = true;
          unheard.forEach(askAfter);
          ownGames.value = [...known.values()].filter(({ id }) => !unheard.has(id));
        }
      },
      isVital: () => expecting > 0,
    },
    signal,
  );
}
