import type { ComponentChildren, VNode } from "preact";
import type { Move, Variant } from "#proto/board";
import { preferences } from "../preferences";
import { infoOf, isImpasse } from "../server/variants";
import { t } from "../words";
import { Arrows } from "./Arrows";
import { Discs } from "./Discs";
import {
  candidates,
  type Draft,
  type Mark,
  markOf,
  meantByDrop,
  NO_DRAFT,
  squaresOf,
} from "./draft";
import { algebraic, fileName, same, type Square, squareAt, type View } from "./square";
import { Squares } from "./Squares";
import { stackAt } from "./stages";
import { useDrag } from "./useDrag";
import { useGridFocus } from "./useGridFocus";
import type { Scene } from "./useScene";

const LIFTED: (Mark | undefined)[] = ["movable", "selected", "donor", "removable"];

interface Props {
  variant: Variant;
  view: View;
  scene: Scene;
  draft?: Draft;
  arrow?: Move | undefined;
  onPick?: (square: Square) => void;
  onCancel?: () => void;
  /** For a lesson: any piece can be tried, and the marks show whatever the preferences say. */
  teaches?: boolean;
  /** Lies between the squares and the pieces. */
  children?: ComponentChildren;
}

export function Board(props: Props): VNode {
  const {
    variant,
    view,
    scene,
    draft = NO_DRAFT,
    arrow,
    onPick,
    onCancel,
    teaches,
    children,
  } = props;
  const lines = [...Array(view.size).keys()];
  const { focus, setFocus, onKeyDown } = useGridFocus(view.size, (cell) =>
    onPick?.(squareAt(cell, view)),
  );
  const isTried = (square: Square): boolean =>
    teaches === true && !markOf(draft, square) && stackAt(scene.outcome, square).length > 0;
  const [drag, pointerHandlers] = useDrag(view, {
    canLift: (square) => LIFTED.includes(markOf(draft, square)) || isTried(square),
    lift(square) {
      if (markOf(draft, square) === "movable" || isTried(square)) onPick?.(square);
    },
    drop(from, to) {
      const meant = meantByDrop(draft, from, to, view.size);
      if (meant) onPick?.(meant);
    },
  });

  const playing = infoOf(variant)?.squares ?? [];
  const touched = scene.lastMove ? squaresOf(scene.lastMove) : [];
  const cell = (column: number, row: number): VNode => {
    const square = squareAt({ column, row }, view);
    const mark = markOf(draft, square);
    const name = playing.find((named) => same(named.square, square))?.name;
    const number = name === algebraic(square) ? undefined : name;
    const [top] = stackAt(scene.outcome, square);
    // What a screen reader says: "f6, square 11, black man, can move".
    const description = [
      algebraic(square),
      number && t.board.square(number),
      top ? t.board.piece(top.side, top.onTop, isImpasse(variant)) : name && t.board.empty,
      mark && t.board.marks[mark],
    ];
    return (
      <div
        key={column}
        role="gridcell"
        tabIndex={column === focus.column && row === focus.row ? 0 : -1}
        aria-label={description.filter(Boolean).join(", ")}
        aria-selected={mark === "selected"}
        class={touched.some((other) => same(other, square)) ? "last-move" : undefined}
        data-mark={mark}
        onFocus={() => setFocus({ column, row })}
        onClick={() => onPick?.(square)}
      >
        {coordinates && number}
      </div>
    );
  };

  const coordinates = teaches ?? preferences.coordinates.value;
  const hints = teaches ?? preferences.moveHints.value;
  const arrows = draft.end ? candidates(draft) : arrow && [arrow];
  return (
    <div
      class={hints ? "frame hints" : "frame"}
      onKeyDown={(event) => event.key === "Escape" && onCancel?.()}
    >
      <div class="ranks" aria-hidden="true" hidden={!coordinates}>
        {lines.map((row) => (
          <span key={row}>{squareAt({ column: 0, row }, view).rank}</span>
        ))}
      </div>
      <div class="files" aria-hidden="true" hidden={!coordinates}>
        {lines.map((column) => (
          <span key={column}>{fileName(squareAt({ column, row: 0 }, view).file)}</span>
        ))}
      </div>
      <Squares size={view.size} a1Light={view.a1Light}>
        <div role="grid" aria-label={t.board.name} onKeyDown={onKeyDown} {...pointerHandlers}>
          {lines.map((row) => (
            <div key={row} role="row">
              {lines.map((column) => cell(column, row))}
            </div>
          ))}
        </div>
        {children}
        <Discs key={scene.key} discs={scene.discs} view={view} variant={variant} drag={drag} />
        {arrows && <Arrows moves={arrows} view={view} />}
      </Squares>
    </div>
  );
}
