import type { VNode } from "preact";
import { type Position, Side } from "#proto/board";
import { GameStatus, type Presence } from "#proto/game";
import { Seat } from "../board/Seat";
import { PlayerLink } from "../ui/PlayerName";
import { t } from "../words";
import { ratingName } from "../words/names";
import { Clock } from "./Clock";
import { Speech } from "./phrases";
import { type GameRecord, variantOf } from "./record";
import { holdsBothSeats, isMine, playerAt } from "./seat";

interface Props {
  record: GameRecord;
  presence?: Presence | undefined;
  side: Side;
  position: Position | undefined;
}

export function PlayerBar({
  record: { game, ratingChanges },
  presence,
  side,
  position,
}: Props): VNode {
  const isWhite = side === Side.WHITE;
  const player = playerAt(game, side);
  const playing = game.status === GameStatus.PLAYING;
  const away =
    playing && !isMine(game, side) && (isWhite ? presence?.whiteAway : presence?.blackAway);
  const { before, after } = ratingChanges.find(({ playerId }) => playerId === player?.id) ?? {};
  const rating = before ?? (isWhite ? game.whiteRating : game.blackRating);
  const gain = before && after && Math.round(after.value) - Math.round(before.value);

  const name = !holdsBothSeats(game) && (
    <>
      <PlayerLink player={player} />
      {rating && <span class="rating">{ratingName(rating)}</span>}
      {gain !== undefined && (
        <b class={gain < 0 ? "loss" : "gain"}>{`${gain < 0 ? "−" : "+"}${Math.abs(gain)}`}</b>
      )}
      {away && <span class="badge away">{t.game.away}</span>}
    </>
  );
  return (
    <Seat
      variant={variantOf(game)}
      side={side}
      position={position}
      name={name}
      isMine={isMine(game, side)}
      toMove={playing && game.position?.turn === side}
    >
      <Speech key={side} gameId={game.id} side={side} />
      <Clock game={game} side={side} />
    </Seat>
  );
}
