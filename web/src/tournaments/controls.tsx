// What an entrant, the organizer and anybody can do with a tournament.

import type { VNode } from "preact";
import {
  type Standing,
  type Tournament,
  TournamentExport,
  TournamentStatus,
} from "#proto/tournament_service";
import { call, callAsPlayer, whole } from "../server/call";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/DialogButton";
import { PlayerForm } from "../ui/PlayerForm";
import { save } from "../ui/save";
import { useTask } from "../ui/useTask";
import { t } from "../words";
import { tournaments } from "./client";

interface Props {
  tournament: Tournament;
  refresh: () => void;
}

export function Entry({ tournament, own, refresh }: Props & { own: Standing | undefined }): VNode {
  const words = t.tournaments;
  const request = { tournamentId: tournament.id };
  const join = (signal: AbortSignal): Promise<void> =>
    callAsPlayer(signal, (options) => tournaments.joinTournament(request, options)).then(refresh);
  const leave = (signal: AbortSignal): Promise<void> =>
    call(signal, (options) => tournaments.leaveTournament(request, options)).then(refresh);

  if (!own || own.withdrawn) return <PlayerForm action={words.join} onSubmit={join} />;
  return (
    <>
      <p>{words.entered}</p>
      <ConfirmButton words={words.leave} onConfirm={leave} />
    </>
  );
}

export function Organizer({ tournament, refresh }: Props): VNode {
  const words = t.tournaments;
  const { id: tournamentId, status, settings, round, entrants, gamesPlaying } = tournament;
  const task = useTask();
  const request = { tournamentId, round: round + 1 };
  const start = (signal: AbortSignal): Promise<void> =>
    call(signal, (options) => tournaments.startTournament(request, options)).then(refresh);
  const cancel = (signal: AbortSignal): Promise<void> =>
    call(signal, (options) => tournaments.cancelTournament({ tournamentId }, options)).then(
      refresh,
    );

  const isOpen = status === TournamentStatus.OPEN;
  return (
    <div class="buttons">
      <ConfirmButton words={words.cancel} onConfirm={cancel} />
      {(isOpen || settings?.manualRounds) && (
        <Button
          primary
          disabled={task.busy || entrants < 2 || gamesPlaying > 0}
          onClick={() => task.start(start)}
        >
          {isOpen ? words.start : words.nextRound}
        </Button>
      )}
    </div>
  );
}

export function Exports({ tournamentId }: { tournamentId: string }): VNode {
  const task = useTask();
  const button = (label: string, format: TournamentExport): VNode => {
    const download = async (signal: AbortSignal): Promise<void> => {
      const parts = await call(
        signal,
        whole((options) => tournaments.exportTournament({ tournamentId, format }, options)),
      );
      const name = `tournament-${tournamentId.slice(-8)}.${TournamentExport[format].toLowerCase()}`;
      save(
        name,
        parts.map(({ text }) => text),
      );
    };
    return (
      <Button icon="download" disabled={task.busy} onClick={() => task.start(download)}>
        {label}
      </Button>
    );
  };
  return (
    <div class="buttons">
      {button(t.tournaments.games, TournamentExport.PDN)}
      {button(t.tournaments.table, TournamentExport.CSV)}
    </div>
  );
}
