// The contract's values, in the reader's language.

import { durationMs } from "@bufbuild/protobuf/wkt";
import type { Variant } from "#proto/board";
import type { TimeControl } from "#proto/game";
import type { Player, Rating } from "#proto/player";
import type { History } from "../board/useScene";
import { infoOf } from "../server/variants";
import { locale, t } from ".";

export function variantName(variant: Variant): string {
  return t.names.variants[variant] ?? infoOf(variant)?.name ?? t.setup.game;
}

export function playerName(player: Pick<Player, "id" | "displayName"> | undefined): string {
  if (!player) return t.names.emptySeat;
  if (player.id.startsWith("bot:")) return t.names.botLevel(player.id.slice("bot:".length));
  if (player.id.startsWith("deleted:")) return t.names.deletedPlayer;
  return player.displayName || t.names.guest(player.id.slice(-4));
}

export function ratingName({ value, provisional }: Rating): string {
  return `${Math.round(value)}${provisional ? "?" : ""}`;
}

export function tallyName({
  wins,
  draws,
  losses,
}: Record<"wins" | "draws" | "losses", number>): string {
  return `${wins}–${draws}–${losses}`;
}

export function numberName(value: number): string {
  return value.toLocaleString(locale, { maximumFractionDigits: 2, useGrouping: false });
}

/** What a screen reader says of the move that led to a ply. */
export function spokenMove({ moves, positions }: History, ply: number): string | undefined {
  const [move, before] = [moves[ply - 1], positions[ply - 1]];
  return move && before && t.game.played(before.turn, move.notation);
}

export function timeControlName(control: TimeControl | undefined): string {
  if (control?.perMove) return t.time.perMove(span(durationMs(control.perMove)));
  if (!control?.initial) return t.time.noClock;
  const increment = control.increment ? durationMs(control.increment) : 0;
  return (
    span(durationMs(control.initial)) + (increment > 0 ? `\u00a0+\u00a0${span(increment)}` : "")
  );
}

export function termsName(control: TimeControl | undefined, rated: boolean | undefined): string {
  return timeControlName(control) + (rated ? ` · ${t.names.rated}` : "");
}

/** A length of time in the largest unit that measures it exactly. */
export function span(ms: number): string {
  const seconds = ms / 1000;
  if (seconds % 86_400 === 0) return t.time.days(seconds / 86_400);
  if (seconds % 3600 === 0) return `${seconds / 3600}\u00a0h`;
  return seconds % 60 === 0 ? `${seconds / 60}\u00a0min` : `${numberName(seconds)}\u00a0s`;
}

export function clockFace(ms: number): string {
  const seconds = Math.floor(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const hours = Math.floor(minutes / 60);
  const padded = (value: number): string => String(value % 60).padStart(2, "0");
  if (hours >= 24) return `${Math.floor(hours / 24)}d ${hours % 24}h`;
  return hours > 0
    ? `${hours}:${padded(minutes)}:${padded(seconds)}`
    : `${minutes}:${padded(seconds)}`;
}

export function moveTime(ms: number | undefined): string {
  if (ms === undefined) return "";
  if (ms >= 60_000) return clockFace(ms);
  return `${numberName(ms < 10_000 ? Math.floor(ms / 100) / 10 : Math.floor(ms / 1000))}\u00a0s`;
}

export function dayName(ms: number): string {
  return new Date(ms).toLocaleDateString(locale, { dateStyle: "medium" });
}

/** With the time of day, or for another year with the year. */
export function dateName(ms: number): string {
  const date = new Date(ms);
  if (date.getFullYear() < new Date().getFullYear()) return dayName(ms);
  return date.toLocaleString(locale, {
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  });
}
