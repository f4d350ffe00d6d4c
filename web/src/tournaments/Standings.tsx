import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { type Standing, type Tournament, TournamentFormat } from "#proto/tournament_service";
import { Listed } from "../lists/Listed";
import { type Listing, useListing } from "../lists/useListing";
import { PlayerLink } from "../ui/PlayerName";
import { t } from "../words";
import { numberName, tallyName } from "../words/names";
import { tournaments } from "./client";
import { wordsFor } from "./describe";

const PAGE_SIZE = 100;

interface Props {
  tournament: Tournament;
  own: Standing | undefined;
}

/** The top of the table as the stream brings it, or on request more of it, page by page. */
export function Standings({ top, ...props }: Props & { top: Standing[] }): VNode {
  const [whole, setWhole] = useState(false);
  const showMore = props.tournament.entrants > top.length ? () => setWhole(true) : undefined;
  return whole ? <Paged {...props} /> : <Table {...props} listing={{ items: top, showMore }} />;
}

function Paged(props: Props): VNode {
  const tournamentId = props.tournament.id;
  const listing = useListing(`standings ${tournamentId}`, PAGE_SIZE, async (page, options) => {
    const reply = await tournaments.getTournament({ tournamentId, ...page }, options);
    return [reply.standings, reply.nextPageToken];
  });
  return <Table {...props} listing={listing} />;
}

function Table({ tournament, own, listing }: Props & { listing: Listing<Standing> }): VNode {
  const format = tournament.settings?.format ?? TournamentFormat.UNSPECIFIED;
  const row = (standing: Standing): VNode => (
    <tr key={standing.player?.id} aria-current={standing.player?.id === own?.player?.id}>
      <td>{standing.rank}</td>
      <td>
        <PlayerLink player={standing.player} />
        {standing.withdrawn && <small>{t.tournaments.withdrawn}</small>}
      </td>
      <td>
        <b>{numberName(standing.points)}</b>
      </td>
      <td>{tallyName(standing)}</td>
      <td class="extra">{numberName(standing.tieBreak)}</td>
    </tr>
  );
  return (
    <Listed title={t.tournaments.table} empty={t.tournaments.nobodyYet} listing={listing}>
      {(standings) => (
        <table class="ranked">
          <thead>
            <tr>
              <th>{t.columns.rank}</th>
              <th>{t.columns.player}</th>
              <th>{t.columns.points}</th>
              <th>{t.columns.tally}</th>
              <th class="extra">{wordsFor(format).tieBreak}</th>
            </tr>
          </thead>
          <tbody>
            {standings.map(row)}
            {own && own.rank > standings.length && row(own)}
          </tbody>
        </table>
      )}
    </Listed>
  );
}
