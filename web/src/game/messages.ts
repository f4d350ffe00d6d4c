// What the status card can say of a game in play, besides how to move.

import { type Timestamp, timestampMs } from "@bufbuild/protobuf/wkt";
import { type Game, GameChange, type Offer, type Presence } from "#proto/game";
import { timeControlOf } from "../clocks";
import { t } from "../words";
import { timeControlName } from "../words/names";
import type { GameRecord } from "./record";
import { isMyTurn, mySide } from "./seat";
import type { Message } from "./Status";
import type { Commands } from "./useCommands";

function isPast(time: Timestamp | undefined, now: number): boolean {
  return time !== undefined && timestampMs(time) <= now;
}

function proposal({ kind, timeControl }: Offer): string {
  return t.offers.proposals(timeControlName(timeControl))[kind];
}

export function absence(
  game: Game,
  presence: Presence | undefined,
  now: number,
  commands: Commands,
): Message | undefined {
  if (!presence?.claimTime || isMyTurn(game)) return undefined;
  return isPast(presence.claimTime, now)
    ? {
        text: t.game.opponentLeft,
        yes: { label: t.game.claim, act: commands.claim, disabled: commands.busy },
      }
    : { text: t.game.opponentAway };
}

export function theirOffer(
  game: Game,
  now: number,
  { answer, busy }: Commands,
): Message | undefined {
  const offer = game.offers.find(({ side }) => side !== mySide(game));
  if (!offer) return undefined;
  const no = { label: t.offers.decline, act: () => answer(offer.kind, false), disabled: busy };
  if (isPast(offer.expireTime, now)) return { about: offer.kind, text: t.offers.expired, no };
  const yes = { label: t.offers.accept, act: () => answer(offer.kind, true), disabled: busy };
  return { about: offer.kind, text: t.offers.theirs(proposal(offer)), yes, no };
}

export function ownOffer(
  game: Game,
  now: number,
  { withdraw, busy }: Commands,
): Message | undefined {
  const offer = game.offers.find(({ side }) => side === mySide(game));
  return (
    offer && {
      about: offer.kind,
      text: isPast(offer.expireTime, now) ? t.offers.expired : t.offers.yours(proposal(offer)),
      no: { label: t.offers.withdraw, act: () => withdraw(offer.kind), disabled: busy },
    }
  );
}

/** What the latest revision did that the board alone does not show. */
export function news(record: GameRecord): Message | undefined {
  const text = changeOf(record) ?? endOfOffer(record) ?? bearingOff(record);
  return text ? { text } : undefined;
}

function changeOf({ game, before, change }: GameRecord): string | undefined {
  if (before && game.ply < before.ply) return t.news.tookBack;
  if (change === GameChange.CLOCK_EXTENDED) return t.news.timeGivenBack;
  if (change !== GameChange.CLOCK_CHANGED) return undefined;
  return t.news.clockChanged(timeControlName(timeControlOf(game)));
}

export function endOfOffer({ game, before, change }: GameRecord): string | undefined {
  if (change === GameChange.OFFER_DECLINED) return t.offers.declined;
  if (change === GameChange.OFFER_WITHDRAWN) return t.offers.withdrawn;
  // A reply does not say what made its revision, and the stream is about to.
  if (before?.revision === game.revision - 1 && before.ply === game.ply) return undefined;
  const stands = (old: Offer): boolean =>
    game.offers.some(({ kind, side }) => kind === old.kind && side === old.side);
  return before?.offers.every(stands) === false ? t.offers.lapsed : undefined;
}

/** Looks two moves back, since a bot replies before anybody could read of the first. */
function bearingOff({ moves, positions }: GameRecord): string | undefined {
  const at = moves.findLastIndex((move) => move.bearsOff);
  const side = positions[at]?.turn;
  return side && at >= moves.length - 2 ? t.news.boreOff(side) : undefined;
}
