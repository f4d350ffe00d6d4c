import type { TargetedMouseEvent, VNode } from "preact";
import type { ReviewGameResponse } from "#proto/rules_service";
import type { Stepping } from "../history/useStepping";
import { t } from "../words";
import { classOf, MARKS, whiteChances } from "./useReview";

const [WIDTH, HEIGHT, MARGIN] = [320, 72, 5];

interface Props {
  turns: ReviewGameResponse[];
  stepping: Stepping;
}

/** White's chances through the game, as the light part. A click goes to that move. */
export function ScoreGraph({ turns, stepping: { ply, last, show } }: Props): VNode {
  const x = (at: number): number => MARGIN + (at / Math.max(last, 1)) * (WIDTH - 2 * MARGIN);
  const y = (turn: ReviewGameResponse | undefined): number =>
    MARGIN + (1 - (turn ? whiteChances(turn) : 0.5)) * (HEIGHT - 2 * MARGIN);
  const line = turns.map((turn) => `L${x(turn.ply)} ${y(turn)}`).join("");
  const end = turns.length === last ? WIDTH : x(turns.length);

  const goTo = (event: TargetedMouseEvent<SVGSVGElement>): void => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const across = (((event.clientX - left) / width) * WIDTH - MARGIN) / (WIDTH - 2 * MARGIN);
    show(Math.round(across * last));
  };
  return (
    <svg
      class="score-graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={t.review.graph}
      onClick={goTo}
    >
      <rect width={end} height={HEIGHT} />
      <path class="white-share" d={`M0 ${HEIGHT}V${y(turns[0])}${line}H${end}V${HEIGHT}z`} />
      <path class="level" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
      <path class="cursor" d={`M${x(ply)} 0V${HEIGHT}`} />
      {turns
        .filter(({ judgement }) => MARKS[judgement])
        .map((turn) => (
          <circle
            key={turn.ply}
            class={classOf(turn.judgement)}
            cx={x(turn.ply)}
            cy={y(turn)}
            r="3.5"
          />
        ))}
    </svg>
  );
}
