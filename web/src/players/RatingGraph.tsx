import type { VNode } from "preact";
import type { Variant } from "#proto/board";
import type { Pace } from "#proto/player";
import { players } from "../server/clients";
import { useAnswer } from "../server/useAnswer";
import { t } from "../words";

const [WIDTH, HEIGHT, LEFT, MARGIN] = [300, 100, 34, 8];
const MOST_GAMES = 200;
const GRID_POINTS = 50;

interface Props {
  playerId: string;
  variant: Variant;
  pace: Pace;
}

/** The rating after each of the latest rated games. */
export function RatingGraph(request: Props): VNode {
  const { reply } = useAnswer(`ratings ${JSON.stringify(request)}`, (options) =>
    players.listRatingChanges({ ...request, pageSize: MOST_GAMES }, options),
  );
  const changes = [...(reply?.changes ?? [])].reverse();
  const values = [changes[0]?.before, ...changes.map(({ after }) => after)].flatMap((rating) =>
    rating ? Math.round(rating.value) : [],
  );
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  if (values.length < 2) return <svg class="rating-graph" viewBox={viewBox} aria-hidden="true" />;

  const low = GRID_POINTS * Math.floor(Math.min(...values) / GRID_POINTS);
  const high = GRID_POINTS * Math.floor(Math.max(...values) / GRID_POINTS + 1);
  const x = (at: number): number => LEFT + (at / (values.length - 1)) * (WIDTH - LEFT - 2);
  const y = (value: number): number =>
    MARGIN + ((high - value) / (high - low)) * (HEIGHT - 2 * MARGIN);
  const line = values.map((value, at) => `${x(at)} ${y(value)}`).join("L");
  const label = t.profile.graph(changes.length, values[0] ?? 0, values.at(-1) ?? 0);
  return (
    <svg class="rating-graph" viewBox={viewBox} role="img" aria-label={label}>
      {[low, (low + high) / 2, high].map((value) => (
        <g key={value}>
          <path class="grid" d={`M${LEFT} ${y(value)}H${WIDTH}`} />
          <text y={y(value)}>{value}</text>
        </g>
      ))}
      <path class="area" d={`M${line}V${y(low)}H${LEFT}z`} />
      <path class="line" d={`M${line}`} />
    </svg>
  );
}
