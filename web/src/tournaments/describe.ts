import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import { Variant } from "#proto/board";
import { type Tournament, TournamentFormat, TournamentStatus } from "#proto/tournament_service";
import { t } from "../words";
import { dateName, span, termsName, variantName } from "../words/names";

export function nameOf({ settings }: Tournament): string {
  return settings?.name.trim() ? settings.name : t.game.tournament;
}

/** The game, the clock and the format. */
export function termsOf({ settings }: Tournament): string {
  if (!settings) return "";
  const { game, format, rounds, duration } = settings;
  return [
    variantName(game?.variant ?? Variant.UNSPECIFIED),
    termsName(game?.timeControl, game?.rated),
    wordsFor(format).name,
    rounds > 0 && t.tournaments.rounds(rounds),
    duration && span(durationMs(duration)),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** The words' name for each format. The words themselves load without this service's code. */
export const FORMATS = new Map<TournamentFormat, keyof typeof t.tournaments.formats>([
  [TournamentFormat.ARENA, "arena"],
  [TournamentFormat.SWISS, "swiss"],
  [TournamentFormat.ROUND_ROBIN, "roundRobin"],
]);

export function wordsFor(format: TournamentFormat): typeof t.tournaments.formats.arena {
  return t.tournaments.formats[FORMATS.get(format) ?? "roundRobin"];
}

/** How far it has got. */
export function stateOf({ status, settings, round, endTime }: Tournament): string {
  const words = t.tournaments;
  const [start, end] = [settings?.startTime, endTime].map(
    (time) => time && dateName(timestampMs(time)),
  );
  switch (status) {
    case TournamentStatus.RUNNING:
      return end ? words.runsUntil(end) : words.round(round);
    case TournamentStatus.FINISHED:
      return words.ended(end ?? "");
    case TournamentStatus.CANCELLED:
      return words.cancelled;
    default:
      return start ? words.starts(start) : words.waitsForOrganizer;
  }
}
