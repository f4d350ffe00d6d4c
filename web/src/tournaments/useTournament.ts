import { useState } from "preact/hooks";
import type { Standing, Tournament, WatchTournamentResponse } from "#proto/tournament_service";
import { follow } from "../server/follow";
import { myId } from "../server/guest";
import { explain } from "../server/refusal";
import { useAbortableEffect } from "../ui/useAbortableEffect";
import { tournaments } from "./client";

interface Table {
  tournament?: Tournament;
  /** The top of the table. */
  standings?: Standing[];
  ownStanding?: Standing;
  problem?: string;
}

/** So that Back finds the page as long as it was. */
const lastSeen = new Map<string, Table>();

/** A tournament, kept current, and a way to fetch it at once. */
export function useTournament(tournamentId: string): [Table, refresh: () => void] {
  const [table, setTable] = useState(lastSeen.get(tournamentId) ?? {});
  if (table.tournament) lastSeen.set(tournamentId, table);
  const [refreshes, setRefreshes] = useState(0);
  const me = myId.value;

  useAbortableEffect(
    (signal) => {
      follow<WatchTournamentResponse>(
        {
          catchUp: (options) => tournaments.getTournament({ tournamentId }, options).then(setTable),
          open: (options) =>
            tournaments.watchTournament({ tournamentId, heartbeats: true }, options),
          receive: (update) => update.tournament && setTable(update),
          isVital: () => false,
        },
        signal,
      ).catch((error: unknown) => setTable({ problem: explain(error) }));
    },
    [tournamentId, me, refreshes],
  );

  return [table, () => setRefreshes((old) => old + 1)];
}
