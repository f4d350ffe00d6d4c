import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Side, type Variant } from "#proto/board";
import { isImpasse } from "../server/variants";
import { cellOf, same, type View } from "./square";
import type { Disc } from "./stages";
import type { Drag } from "./useDrag";

const CROWN = "M19 42 16 24l9 7 7-12 7 12 9-7-3 18z";
const DIAMOND = "M32 16l15 15-15 15-15-15z";

interface Props {
  discs: Disc[];
  view: View;
  variant: Variant;
  drag?: Drag;
}

/** The checkers, as a picture over the squares. The style sheet slides them from place to place. */
export function Discs({ discs, view, variant, drag }: Props): VNode {
  const layer = useRef<HTMLDivElement>(null);
  // A transition needs a start that the browser has laid out, even if it never got to paint it.
  useLayoutEffect(() => void layer.current?.getBoundingClientRect(), []);

  return (
    <div ref={layer} class="discs" aria-hidden="true">
      {discs.map(({ id, side, square, onTop, state }) => {
        const held = drag && same(square, drag.from);
        const { column, row } = held ? drag.over : cellOf(square, view);
        return (
          <div
            key={id}
            class={`disc ${side === Side.WHITE ? "white" : "black"}${onTop ? " top" : ""}`}
            data-state={held && state !== "gone" ? "held" : state}
            style={{ "--column": column, "--row": row }}
          >
            <span>{onTop && <Emblem variant={variant} />}</span>
          </div>
        );
      })}
    </div>
  );
}

/** On a small board, height alone does not tell a king or a double from the rest. */
function Emblem({ variant }: { variant: Variant }): VNode {
  return (
    <svg viewBox="12 14 40 34">
      <path d={isImpasse(variant) ? DIAMOND : CROWN} />
    </svg>
  );
}
