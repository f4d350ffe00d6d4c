import type { VNode } from "preact";
import type { Game, GameStatus } from "#proto/game";
import { games } from "../server/clients";
import { GameCard } from "./GameCard";
import { Listed } from "./Listed";
import { type Listing, useListing } from "./useListing";

const PAGE_SIZE = 12;

interface Heading {
  title: string;
  empty?: string;
}

export function GameCards(props: Heading & { listing: Listing<Game> }): VNode {
  return (
    <Listed {...props}>
      {(items) => (
        <ul class="cards">
          {items.map((game) => (
            <GameCard key={game.id} game={game} />
          ))}
        </ul>
      )}
    </Listed>
  );
}

interface Props extends Heading {
  filter: { status?: GameStatus; playerId?: string; tournamentId?: string };
  /** Leaves out more than the server can. */
  isShown?: (game: Game) => boolean;
}

/** The newest of the server's games that pass a filter. */
export function Games({ filter, isShown = () => true, ...heading }: Props): VNode {
  const listing = useListing(
    `games ${JSON.stringify(filter)}`,
    PAGE_SIZE,
    async (page, options) => {
      const reply = await games.listGames({ ...filter, ...page, allVariants: true }, options);
      return [reply.games.filter(isShown), reply.nextPageToken];
    },
  );
  return <GameCards {...heading} listing={listing} />;
}
