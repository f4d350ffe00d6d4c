import type { CallOptions } from "@connectrpc/connect";
import { signal } from "@preact/signals";
import { useCallback, useLayoutEffect, useState } from "preact/hooks";
import type { Game, GameChange, Presence } from "#proto/game";
import type { WatchGameResponse } from "#proto/game_service";
import { call } from "../server/call";
import { games } from "../server/clients";
import { follow } from "../server/follow";
import { myId } from "../server/guest";
import { lastRemark } from "../server/ownGames";
import { noteServerTime } from "../server/time";
import { useAbortableEffect } from "../ui/useAbortableEffect";
import { advance, fetched, type GameRecord } from "./record";
import { needsMeNow } from "./seat";

/** Takes in the game that a call was answered with. */
export type Accept = (reply: { game?: Game; change?: GameChange }) => void;

interface Followed {
  /** Unset until the server has answered. */
  record: GameRecord | undefined;
  presence: Presence | undefined;
  refusal: unknown;
  accept: Accept;
}

/** The game that the page shows, if it shows one. */
export const shownGame = signal<Game | undefined>(undefined);

/** A game, kept current. */
export function useGame(gameId: string): Followed {
  const [record, setRecord] = useState<GameRecord>();
  const [presence, setPresence] = useState<Presence>();
  const [refusal, setRefusal] = useState<unknown>();

  const accept = useCallback<Accept>(({ game, change }) => {
    if (game) setRecord((old) => old && advance(old, game, change));
  }, []);
  const fetchWhole = useCallback(
    async (options: CallOptions): Promise<Game | undefined> => {
      const reply = await games.getGame({ gameId, includePositions: true }, options);
      noteServerTime(reply.serverTime);
      setRecord((old) => fetched(old, reply));
      setRefusal(undefined);
      return reply.game;
    },
    [gameId],
  );

  // A stream makes its player present, so a new guest needs a new one.
  const me = myId.value;
  useAbortableEffect(
    (signal) => {
      let latest: Game | undefined;
      follow<WatchGameResponse>(
        {
          async catchUp(options) {
            latest = await fetchWhole(options);
            setPresence(undefined);
          },
          open(options) {
            const wanted = { heartbeats: true, presence: true, remarks: true };
            const request = { gameId: latest?.id, afterRevision: latest?.revision, ...wanted };
            return games.watchGame(request, options);
          },
          receive(update) {
            latest = update.game ?? latest;
            accept(update);
            if (update.presence) setPresence(update.presence);
            if (update.remark) lastRemark.value = update.remark;
          },
          isVital: () => latest !== undefined && needsMeNow(latest),
        },
        signal,
      ).catch(setRefusal);
    },
    [me, accept, fetchWhole],
  );

  const gapAt = record?.hasGaps ? record.game.revision : undefined;
  useAbortableEffect(
    (signal) => {
      if (!gapAt) return;
      // If this is refused, so is the stream, which then says why.
      call(signal, fetchWhole).catch(() => undefined);
    },
    [gapAt, fetchWhole],
  );

  const game = record?.game;
  useLayoutEffect(() => {
    shownGame.value = game;
    return () => void (shownGame.value = undefined);
  }, [game]);

  return { record, presence, refusal, accept };
}
