import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import { type Move, type Position, Variant } from "#proto/board";
import { type Game, GameChange } from "#proto/game";
import type { GetGameResponse } from "#proto/game_service";
import type { RatingChange } from "#proto/player";
import { infoOf } from "../server/variants";

/** A game with the turns that led to it. */
export interface GameRecord {
  game: Game;
  /** The revision that this page had before. */
  before: Game | undefined;
  /** What made the game's revision, if the stream has said. */
  change: GameChange;
  moves: Move[];
  positions: Position[];
  moveTimesMs: number[];
  ratingChanges: RatingChange[];
  /** Whether the updates have left out something that only a fresh fetch can tell. */
  hasGaps: boolean;
}

/** Takes in a whole game, unless it is older than the record. */
export function fetched(
  record: GameRecord | undefined,
  reply: GetGameResponse,
): GameRecord | undefined {
  const { game, moves, positions, moveTimes, ratingChanges } = reply;
  if (!game || (record && record.game.revision > game.revision)) return record;
  const { before, change } =
    record?.game.revision === game.revision
      ? record
      : { before: record?.game, change: GameChange.UNSPECIFIED };
  const moveTimesMs = moveTimes.map(durationMs);
  return { game, before, change, moves, positions, moveTimesMs, ratingChanges, hasGaps: false };
}

/** Takes in one revision: from the stream with its `change`, or from a reply without. */
export function advance(
  record: GameRecord,
  game: Game,
  change = GameChange.UNSPECIFIED,
): GameRecord {
  const before = record.game;
  const ahead = game.revision - before.revision;
  if (ahead === 0 && change) return { ...record, change };
  // A reply can overtake the stream. The stream itself skips only when the store was restored.
  if (ahead > 1 && change) return { ...record, hasGaps: true };
  if (ahead !== 1) return record;

  const { ply, lastMove, position } = game;
  const hasGaps = record.hasGaps || (game.result !== undefined && game.settings?.rated === true);
  const next = { ...record, game, before, change, hasGaps };
  if (ply === before.ply || !position) return next;

  const took = ply > before.ply ? timeOfMove(record, game) : [];
  return {
    ...next,
    moves: lastMove ? [...record.moves.slice(0, ply - 1), lastMove] : [],
    positions: [...record.positions.slice(0, ply), position],
    moveTimesMs: [...record.moveTimesMs.slice(0, ply), ...took],
    hasGaps: hasGaps || record.moveTimesMs.length + took.length < ply,
  };
}

/** The time between two revisions is that of the move only if the first one began the turn. */
function timeOfMove({ game, before }: GameRecord, moved: Game): [number] | [] {
  const beganTurn = before?.revision === game.revision - 1 && before.ply !== game.ply;
  if (!beganTurn || !game.updateTime || !moved.updateTime) return [];
  return [timestampMs(moved.updateTime) - timestampMs(game.updateTime)];
}

export function variantOf(game: Game): Variant {
  return game.settings?.variant ?? Variant.UNSPECIFIED;
}

/** Whether it starts from another position than the usual one. */
export function hasOwnStart(game: Game): boolean {
  return game.settings?.startFen !== infoOf(variantOf(game))?.start?.fen;
}
