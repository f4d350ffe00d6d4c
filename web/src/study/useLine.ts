import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { MoveSchema, type Variant } from "#proto/board";
import type { ListLegalMovesResponse } from "#proto/rules_service";
import type { History } from "../board/useScene";
import { call, whenFree } from "../server/call";
import { rules } from "../server/clients";
import { explain } from "../server/refusal";
import { complain } from "../ui/notice";
import { useAbortableEffect } from "../ui/useAbortableEffect";

const CALLS_AT_ONCE = 8;
const NOTHING: History = { moves: [], positions: [] };

/** The positions along a line of play, which grows as the server works them out. */
export function useLine(variant: Variant, fen: string, notations: string[] | undefined): History {
  const [known, setKnown] = useState<{ notations: string[]; history: History }>();

  useAbortableEffect(
    (signal) => {
      if (!notations) return;
      const after = (from: string, moves: string[]): Promise<ListLegalMovesResponse> =>
        whenFree(signal, () =>
          call(signal, (options) => rules.listLegalMoves({ variant, fen: from, moves }, options)),
        );

      const fetchAll = async (): Promise<void> => {
        const replies = [await after(fen, [])];
        for (;;) {
          setKnown({ notations, history: historyOf(replies, notations) });
          const next = notations.slice(replies.length - 1).slice(0, CALLS_AT_ONCE);
          if (next.length === 0) return;
          const from = replies.at(-1)?.position?.fen ?? fen;
          replies.push(
            ...(await Promise.all(next.map((_, at) => after(from, next.slice(0, at + 1))))),
          );
        }
      };
      fetchAll().catch((error: unknown) => signal.aborted || complain(explain(error)));
    },
    [variant, fen, notations],
  );

  return known && known.notations === notations ? known.history : NOTHING;
}

function historyOf(replies: ListLegalMovesResponse[], notations: string[]): History {
  const moves = notations.slice(0, replies.length - 1).map((notation, at) => {
    const legal = replies[at]?.legalMoves.find((move) => move.notation === notation);
    return legal ?? create(MoveSchema, { notation });
  });
  return { moves, positions: replies.flatMap(({ position }) => position ?? []) };
}
