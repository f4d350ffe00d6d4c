import type { ComponentChildren, VNode } from "preact";
import { type Position, Side, type Variant } from "#proto/board";
import { isImpasse } from "../server/variants";
import { t } from "../words";

interface Props {
  variant: Variant;
  side: Side;
  position: Position | undefined;
  /** Without one, the side's own name is shown. */
  name: ComponentChildren;
  isMine?: boolean;
  toMove?: boolean;
  children?: ComponentChildren;
}

/** The strip at one end of the board: who sits there, and what they have left. */
export function Seat({ variant, side, position, name, isMine, toMove, children }: Props): VNode {
  const pieces = position?.pieces.filter((piece) => piece.side === side) ?? [];
  const doubles = pieces.filter((piece) => piece.crowned).length;
  const material = isImpasse(variant)
    ? t.board.checkersLeft(pieces.length + doubles)
    : t.board.pieces(pieces.length);
  const sideName = t.names.side(side);

  return (
    <div class={toMove ? "seat to-move" : "seat"} role="group" aria-label={sideName}>
      <span class={side === Side.WHITE ? "token white" : "token black"} />
      <div>
        <p>{name ? name : <span class="name">{sideName}</span>}</p>
        <small>
          {name && `${sideName}${isMine ? ` (${t.names.you})` : ""} · `}
          {material}
        </small>
      </div>
      {children}
    </div>
  );
}
