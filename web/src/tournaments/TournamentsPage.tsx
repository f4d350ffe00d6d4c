import type { VNode } from "preact";
import { type Tournament, TournamentStatus } from "#proto/tournament_service";
import { Listed } from "../lists/Listed";
import { useListing } from "../lists/useListing";
import { link } from "../route";
import type { Send } from "../server/call";
import { myId } from "../server/guest";
import { LinkButton } from "../ui/Button";
import { CodeEntry } from "../ui/CodeEntry";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { tournaments } from "./client";
import { nameOf, stateOf, termsOf } from "./describe";

const PAGE_SIZE = 12;

export function TournamentsPage(): VNode {
  const words = t.tournaments;
  useTitle(words.title);
  const playerId = myId.value;
  return (
    <div class="page">
      <header class="heading">
        <h1>{words.title}</h1>
        <div class="row">
          <CodeEntry find={findTournament} />
          <LinkButton primary icon="plus" to={link("organize")}>
            {words.organize}
          </LinkButton>
        </div>
      </header>
      {playerId && <Tournaments title={words.yours} filter={{ playerId }} />}
      <Tournaments
        title={words.open}
        empty={words.noneOpen}
        filter={{ status: TournamentStatus.OPEN }}
      />
      <Tournaments title={words.running} filter={{ status: TournamentStatus.RUNNING }} />
      <Tournaments title={words.finished} filter={{ status: TournamentStatus.FINISHED }} />
    </div>
  );
}

function findTournament(tournamentId: string): Send<string> {
  return async (options) => {
    const { tournament } = await tournaments.getTournament({ tournamentId, pageSize: 1 }, options);
    return link("tournament", tournament?.id ?? "");
  };
}

interface Props {
  title: string;
  empty?: string;
  filter: { status?: TournamentStatus; playerId?: string };
}

function Tournaments({ filter, ...heading }: Props): VNode {
  const name = `tournaments ${JSON.stringify(filter)}`;
  const listing = useListing(name, PAGE_SIZE, async (page, options) => {
    const reply = await tournaments.listTournaments({ ...filter, ...page }, options);
    return [reply.tournaments, reply.nextPageToken];
  });
  return (
    <Listed {...heading} listing={listing}>
      {(items) => <ul class="cards">{items.map(card)}</ul>}
    </Listed>
  );
}

function card(tournament: Tournament): VNode {
  return (
    <li key={tournament.id}>
      <a class="card" href={link("tournament", tournament.id)}>
        <strong class="name">
          <bdi>{nameOf(tournament)}</bdi>
        </strong>
        <small>{termsOf(tournament)}</small>
        <small>{stateOf(tournament)}</small>
        <span class="badge">{t.tournaments.entrants(tournament.entrants)}</span>
      </a>
    </li>
  );
}
