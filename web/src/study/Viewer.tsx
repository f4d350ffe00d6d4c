import type { ComponentChildren, ComponentProps, VNode } from "preact";
import { useState } from "preact/hooks";
import type { Move, Side } from "#proto/board";
import { Board } from "../board/Board";
import { Seat } from "../board/Seat";
import { opposite, viewOf } from "../board/square";
import { useScene } from "../board/useScene";
import { MoveList } from "../history/MoveList";
import { Stepper } from "../history/Stepper";
import { t } from "../words";

interface Props extends ComponentProps<typeof MoveList> {
  near: Side;
  nameOf: (side: Side) => ComponentChildren;
  arrow?: Move | undefined;
  /** The top of the panel. */
  children: ComponentChildren;
}

/** A board and its moves, to step through. */
export function Viewer({ near, nameOf, arrow, children, ...list }: Props): VNode {
  const { variant, history, stepping } = list;
  const position = history.positions[stepping.ply];
  const scene = useScene(history, stepping.ply);
  const [flipped, setFlipped] = useState(false);
  const bottom = flipped ? opposite(near) : near;

  const seat = (side: Side): VNode => (
    <Seat {...{ variant, side, position }} name={nameOf(side)} toMove={position?.turn === side} />
  );
  return (
    <div class="table study">
      {seat(opposite(bottom))}
      <Board variant={variant} view={viewOf(position, bottom)} scene={scene} arrow={arrow} />
      {seat(bottom)}
      <div class="panel">
        {children}
        <Stepper stepping={stepping} onFlip={() => setFlipped(!flipped)} />
        <section class="card history" aria-label={t.history.moves}>
          <MoveList {...list} />
        </section>
      </div>
    </div>
  );
}
