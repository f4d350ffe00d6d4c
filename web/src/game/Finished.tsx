import type { VNode } from "preact";
import type { GameResult } from "#proto/board";
import { HOME, link } from "../route";
import { myId } from "../server/guest";
import { useExpectGames } from "../server/ownGames";
import { Button, LinkButton } from "../ui/Button";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { ratingName, spokenMove } from "../words/names";
import { SayButton } from "./phrases";
import type { GameRecord } from "./record";
import { useRematch } from "./rematch";
import { facesSomebody, mySide } from "./seat";
import { Status } from "./Status";
import { causeOf, verdictOf } from "./verdict";

interface Props {
  record: GameRecord;
  result: GameResult;
  ply: number;
}

/** How a game ended, and what may follow it. */
export function Finished({ record, result, ply }: Props): VNode {
  const { game, ratingChanges } = record;
  const seated = mySide(game) !== undefined;
  const verdict = verdictOf(game, result);
  useTitle(verdict);
  useExpectGames(seated && game.tournamentId !== "");
  const rematch = useRematch(game);

  const { before, after } = ratingChanges.find(({ playerId }) => playerId === myId.value) ?? {};
  const rating = before && after ? t.game.ratingWent(ratingName(before), ratingName(after)) : "";
  return (
    <>
      <Status
        title={verdict}
        message={rematch.message ?? { text: `${causeOf(result)} ${rating}` }}
        urgent
        spoken={spokenMove(record, ply)}
      />
      <div class="actions" role="group" aria-label={t.game.actions}>
        {seated && game.white && game.black && facesSomebody(game) && (
          <SayButton gameId={game.id} />
        )}
        {game.ply > 0 && (
          <LinkButton icon="graph" to={link("review", game.id)}>
            {t.review.title}
          </LinkButton>
        )}
        <LinkButton icon="plus" to={HOME}>
          {t.setup.title}
        </LinkButton>
        {game.tournamentId ? (
          <LinkButton primary icon="cup" to={link("tournament", game.tournamentId)}>
            {t.game.tournament}
          </LinkButton>
        ) : (
          seated &&
          rematch.ask && (
            <Button primary icon="again" disabled={rematch.busy} onClick={rematch.ask}>
              {t.game.rematch}
            </Button>
          )
        )}
      </div>
    </>
  );
}
