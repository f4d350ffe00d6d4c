import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { VNode } from "preact";
import { GameStatus } from "#proto/game";
import type { VariantRecord } from "#proto/player";
import { Games } from "../lists/Games";
import { players } from "../server/clients";
import { guest } from "../server/guest";
import { useAnswer } from "../server/useAnswer";
import type { PageProps } from "../shell/lazy";
import { Loading, Unavailable } from "../ui/Placeholders";
import { PlayerName } from "../ui/PlayerName";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { dayName, playerName, ratingName, tallyName, variantName } from "../words/names";
import { BlockButton, BlockedPlayers } from "./blocks";
import { OwnAccount } from "./OwnAccount";
import { RatingGraph } from "./RatingGraph";
import { ReportButton } from "./ReportButton";

export function ProfilePage({ details: [id = ""] }: PageProps): VNode {
  const words = t.profile;
  const { reply, problem } = useAnswer(`player ${id}`, (options) =>
    players.getPlayer({ playerId: id }, options),
  );
  const { player, createTime, online, records = [] } = reply?.profile ?? {};
  const me = guest.value;
  const isMe = me?.id === player?.id;
  const shown = player && isMe && me ? { ...player, displayName: me.displayName } : player;
  useTitle(shown ? playerName(shown) : t.columns.player);

  if (problem) return <Unavailable title={t.site.cannotShow} text={problem} />;
  if (!shown) return <Loading />;
  const playerId = shown.id;
  return (
    <div class="page">
      <header class="heading">
        <div>
          <h1 class="name">
            <PlayerName player={shown} />
          </h1>
          <p class="empty">
            {createTime && words.since(dayName(timestampMs(createTime)))}
            {online && <span class="badge online">{words.online}</span>}
          </p>
        </div>
        <div class="row">
          {isMe && me && <OwnAccount me={me} />}
          {!isMe && me && <BlockButton player={shown} />}
          {!isMe && <ReportButton player={shown} />}
        </div>
      </header>
      {records.length > 0 && (
        <ul class="cards" aria-label={words.records}>
          {[...records].sort(byGames).map((record) => (
            <Record key={`${record.variant} ${record.pace}`} playerId={playerId} record={record} />
          ))}
        </ul>
      )}
      {!isMe && (
        <Games title={t.home.beingPlayed} filter={{ status: GameStatus.PLAYING, playerId }} />
      )}
      <Games
        title={words.pastGames}
        empty={words.noGames}
        filter={{ status: GameStatus.FINISHED, playerId }}
      />
      {isMe && <BlockedPlayers />}
    </div>
  );
}

function byGames(a: VariantRecord, b: VariantRecord): number {
  const games = ({ wins, draws, losses }: VariantRecord): number => wins + draws + losses;
  return b.ratedGames - a.ratedGames || games(b) - games(a);
}

function Record({ playerId, record }: { playerId: string; record: VariantRecord }): VNode {
  const { variant, pace, rating, rank } = record;
  return (
    <li class="card record">
      <div>
        <h2>{variantName(variant)}</h2>
        <small>
          {t.names.paces[pace]} · {t.columns.tally} {tallyName(record)}
        </small>
      </div>
      {rating && (
        <div>
          <strong>{ratingName(rating)}</strong>
          <small>{rank ? t.profile.rank(rank) : rating.provisional && t.profile.provisional}</small>
        </div>
      )}
      {rating && <RatingGraph {...{ playerId, variant, pace }} />}
    </li>
  );
}
