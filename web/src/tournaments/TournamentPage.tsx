import type { VNode } from "preact";
import { ErrorReason } from "#proto/errors";
import {
  type Standing,
  type Tournament,
  TournamentExport,
  TournamentFormat,
  TournamentStatus,
} from "#proto/tournament_service";
import { GameCards, Games } from "../lists/Games";
import { call, callAsPlayer, whole } from "../server/call";
import { myId } from "../server/guest";
import { ownGames, useExpectGames } from "../server/ownGames";
import type { PageProps } from "../shell/lazy";
import { Button } from "../ui/Button";
import { DialogButton } from "../ui/DialogButton";
import { NameField } from "../ui/NameField";
import { Loading, Unavailable } from "../ui/Placeholders";
import { PlayerName } from "../ui/PlayerName";
import { save } from "../ui/save";
import { Share } from "../ui/Share";
import { useForm, useTask } from "../ui/useTask";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { tournaments } from "./client";
import { nameOf, stateOf, termsOf, wordsFor } from "./describe";
import { Standings } from "./Standings";
import { useTournament } from "./useTournament";

export function TournamentPage({ details: [id = ""] }: PageProps): VNode {
  const words = t.tournaments;
  const [{ tournament, standings = [], ownStanding: own, problem }, refresh] = useTournament(id);
  const isOver = (tournament?.status ?? 0) > TournamentStatus.RUNNING;
  useTitle(tournament ? nameOf(tournament) : words.title);
  useExpectGames(own !== undefined && !isOver);

  if (problem) return <Unavailable title={t.site.cannotShow} text={problem} />;
  if (!tournament) return <Loading />;
  const { id: tournamentId, organizer, settings, gamesFinished, gamesPlaying, code } = tournament;
  const ownPlaying = ownGames.value.filter((game) => game.tournamentId === tournamentId);
  return (
    <div class="page">
      <header class="tournament-heading">
        <h1>
          <bdi>{nameOf(tournament)}</bdi>
        </h1>
        <p class="empty">{termsOf(tournament)}</p>
        <p role="status">{stateOf(tournament)}</p>
      </header>
      <div class={tournament.status === TournamentStatus.OPEN ? "tournament" : "tournament begun"}>
        <section class="card stack" aria-label={words.entry}>
          <small>
            {wordsFor(settings?.format ?? TournamentFormat.UNSPECIFIED).about}{" "}
            {organizer && (
              <>
                {words.organizer} <PlayerName player={organizer} />
              </>
            )}
          </small>
          {!isOver && <Entry {...{ tournament, own, refresh }} />}
          {!isOver && organizer && organizer.id === myId.value && (
            <Organizer {...{ tournament, refresh }} />
          )}
          {!isOver && <Share code={code} />}
          {gamesFinished > 0 && <Exports tournamentId={tournamentId} />}
        </section>
        <Standings tournament={tournament} top={standings} own={own} />
      </div>
      <GameCards title={t.home.yourGames} listing={{ items: ownPlaying }} />
      {gamesFinished + gamesPlaying > 0 && <Games title={words.games} filter={{ tournamentId }} />}
    </div>
  );
}

interface Props {
  tournament: Tournament;
  refresh: () => void;
}

function Entry({ tournament, own, refresh }: Props & { own: Standing | undefined }): VNode {
  const words = t.tournaments;
  const request = { tournamentId: tournament.id };
  const form = useForm([ErrorReason.NAME_REFUSED], async (signal) => {
    await callAsPlayer(signal, (options) => tournaments.joinTournament(request, options));
    refresh();
  });
  const leave = (signal: AbortSignal): Promise<void> =>
    call(signal, (options) => tournaments.leaveTournament(request, options)).then(refresh);

  if (own && !own.withdrawn) {
    const { button, title, text } = words.leave;
    return (
      <>
        <p>{words.entered}</p>
        <DialogButton button={{ children: button }} title={title} action={button} onConfirm={leave}>
          <p>{text}</p>
        </DialogButton>
      </>
    );
  }
  return (
    <form class="stack" onSubmit={form.onSubmit}>
      <NameField problem={form.problem()} />
      <Button primary disabled={form.busy}>
        {words.join}
      </Button>
    </form>
  );
}

function Organizer({ tournament, refresh }: Props): VNode {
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
  const { button, title, text } = words.cancel;
  return (
    <div class="buttons">
      <DialogButton button={{ children: button }} title={title} action={button} onConfirm={cancel}>
        <p>{text}</p>
      </DialogButton>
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

function Exports({ tournamentId }: { tournamentId: string }): VNode {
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
