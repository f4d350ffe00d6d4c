import type { TargetedPointerEvent } from "preact";
import { useRef, useState } from "preact/hooks";
import { type Cell, same, type Square, squareAt, type View } from "./square";

// In squares. Less than this is a tap with an unsteady finger.
const SLACK = 0.25;

export interface Drag {
  from: Square;
  over: Cell;
}

type Handler = (event: TargetedPointerEvent<HTMLElement>) => void;
type Handlers = Record<`onPointer${"Down" | "Move" | "Up" | "Cancel"}`, Handler>;

interface Hand {
  canLift: (square: Square) => boolean;
  lift: (square: Square) => void;
  /** `to` may be off the board. */
  drop: (from: Square, to: Square) => void;
}

/** Dragging by mouse, pen or finger. A press that goes nowhere is left to become a click. */
export function useDrag(view: View, hand: Hand): [Drag | undefined, Handlers] {
  const pressed = useRef<Cell | undefined>(undefined);
  const [drag, setDrag] = useState<Drag>();

  const locate = (event: TargetedPointerEvent<HTMLElement>): Cell => {
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    const scale = view.size / width;
    return {
      column: (event.clientX - left) * scale - 0.5,
      row: (event.clientY - top) * scale - 0.5,
    };
  };
  const nearest = ({ column, row }: Cell): Square =>
    squareAt({ column: Math.round(column), row: Math.round(row) }, view);
  const release = (): void => {
    pressed.current = undefined;
    setDrag(undefined);
  };

  const handlers: Handlers = {
    onPointerDown(event) {
      const cell = locate(event);
      pressed.current = event.button === 0 && hand.canLift(nearest(cell)) ? cell : undefined;
    },
    onPointerMove(event) {
      const start = pressed.current;
      if (!start || event.buttons === 0) return;
      const over = locate(event);
      if (!drag) {
        if (Math.hypot(over.column - start.column, over.row - start.row) < SLACK) return;
        // Capture also keeps the click that follows away from the square.
        event.currentTarget.setPointerCapture(event.pointerId);
        hand.lift(nearest(start));
      }
      setDrag({ from: nearest(start), over });
    },
    onPointerUp(event) {
      const to = nearest(locate(event));
      if (drag && !same(to, drag.from)) hand.drop(drag.from, to);
      release();
    },
    onPointerCancel: release,
  };
  return [drag, handlers];
}
