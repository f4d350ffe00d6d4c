import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Variant } from "#proto/board";
import type { History } from "../board/useScene";
import { infoOf } from "../server/variants";
import { t } from "../words";
import type { Stepping } from "./useStepping";

interface Props {
  variant: Variant;
  history: History;
  stepping: Stepping;
  /** What to show beside the move that leads to a ply. */
  note?: (ply: number) => ComponentChildren;
}

export function MoveList({ variant, history, stepping: { ply, show }, note }: Props): VNode {
  const { moves, positions } = history;
  // As in PDN, a move's number counts the turns of the side that starts a usual game.
  const skipped = infoOf(variant)?.start?.turn === positions[0]?.turn ? 0 : 1;

  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const box = list.current;
    const current = box?.querySelector<HTMLElement>("[aria-current=true]");
    // scrollIntoView would move the whole page, and on a phone take the board out of sight.
    box?.scrollTo({ top: (current?.offsetTop ?? 0) - box.clientHeight / 2 });
    if (box?.contains(document.activeElement)) current?.focus({ preventScroll: true });
  }, [ply]);

  if (moves.length === 0) return <p class="moves empty">{t.history.noMoves}</p>;

  const entry = (at: number): VNode | undefined => {
    const move = moves[at - 1];
    return (
      move && (
        <div>
          <button
            type="button"
            aria-current={at === ply}
            // One stop for the Tab key: the arrow keys go through the rest.
            tabIndex={at === Math.max(ply, 1) ? 0 : -1}
            onClick={() => show(at)}
          >
            {move.notation}
          </button>
          {note?.(at)}
        </div>
      )
    );
  };
  return (
    <ol ref={list} class="moves">
      {Array.from({ length: Math.ceil((skipped + moves.length) / 2) }, (_, row) => (
        <li key={row}>
          {entry(2 * row + 1 - skipped) ?? <span>…</span>}
          {entry(2 * row + 2 - skipped)}
        </li>
      ))}
    </ol>
  );
}
