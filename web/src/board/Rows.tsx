import type { VNode } from "preact";
import { t } from "../words";

/** Lies over a board, and names its end rows as the player at the bottom sees them. */
export function Rows(): VNode {
  return (
    <div class="rows" aria-hidden="true">
      <p>
        <span>{t.board.furthestRow}</span>
      </p>
      <p>
        <span>{t.board.nearestRow}</span>
      </p>
    </div>
  );
}
