import type { ComponentChildren, VNode } from "preact";
import { type Move, type Position, Side, type Variant } from "#proto/board";
import { Arrows } from "./Arrows";
import { Discs } from "./Discs";
import { viewOf } from "./square";
import { Squares } from "./Squares";
import { discsOf } from "./stages";

interface Props {
  position: Position | undefined;
  variant: Variant;
  /** By default, the side to move. */
  bottom?: Side;
  arrows?: Move[] | undefined;
  children?: ComponentChildren;
}

/** A position to look at, as an illustration. */
export function Diagram({ position, variant, bottom, arrows, children }: Props): VNode {
  const view = viewOf(position, bottom ?? position?.turn ?? Side.WHITE);
  return (
    <Squares size={view.size} a1Light={view.a1Light}>
      {children}
      {position && (
        <Discs
          key={`${position.fen} ${view.bottom}`}
          discs={discsOf(position)}
          view={view}
          variant={variant}
        />
      )}
      {arrows && <Arrows moves={arrows} view={view} />}
    </Squares>
  );
}
