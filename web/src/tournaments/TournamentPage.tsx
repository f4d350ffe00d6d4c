import type { VNode } from "preact";
import { TournamentFormat, TournamentStatus } from "#proto/tournament_service";
import { GameCards, Games } from "../lists/Games";
import { myId } from "../server/guest";
import { ownGames, useExpectGames } from "../server/ownGames";
import type { PageProps } from "../shell/lazy";
import { Loading, Unavailable } from "../ui/Placeholders";
import { PlayerName } from "../ui/PlayerName";
import { Share } from "../ui/Share";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { Entry, Exports, Organizer } from "./controls";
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
