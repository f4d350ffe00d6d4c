import type { VNode } from "preact";
import { useId } from "preact/hooks";
import type { Move } from "#proto/board";
import { cellOf, type Square, type View } from "./square";

/** Points out moves: an arrow along each path, and a ring around a donor or a checker to remove. */
export function Arrows({ moves, view }: { moves: Move[]; view: View }): VNode {
  const head = useId();
  const ring = (square: Square): VNode => {
    const { column, row } = cellOf(square, view);
    return <circle cx={column} cy={row} r="0.44" />;
  };
  const arrow = (path: Square[]): VNode => {
    const points = path.map((square) => cellOf(square, view));
    const [from, to] = points;
    if (from && to) {
      // From the edge of the piece, which stays in sight.
      from.column += 0.25 * Math.sign(to.column - from.column);
      from.row += 0.25 * Math.sign(to.row - from.row);
    }
    return (
      <polyline
        points={points.map(({ column, row }) => `${column},${row}`).join(" ")}
        marker-end={`url(#${head})`}
      />
    );
  };

  return (
    <svg class="arrows" viewBox={`-0.5 -0.5 ${view.size} ${view.size}`} aria-hidden="true">
      <marker id={head} orient="auto" viewBox="0 0 4 4" refX="1.5" refY="2">
        <path d="M0 0l4 2-4 2z" />
      </marker>
      {moves.map(({ notation, path, donor }) => (
        <g key={notation}>
          {path.length > 1 ? arrow(path) : path.map(ring)}
          {donor && ring(donor)}
        </g>
      ))}
    </svg>
  );
}
