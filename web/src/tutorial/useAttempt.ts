import { useState } from "preact/hooks";
import type { Move, Position, Variant } from "#proto/board";
import { completed, type Draft, markOf, needsDonor, pick } from "../board/draft";
import { algebraic, same, type Square } from "../board/square";
import { call } from "../server/call";
import { rules } from "../server/clients";
import { sound } from "../ui/sound";
import { useTask } from "../ui/useTask";
import { t } from "../words";
import type { Step } from "./courses";
import { reasonFor } from "./reasons";

interface Attempt {
  draft: Draft;
  isDone: boolean;
  /** What was wrong with the last try. */
  mistake: string | undefined;
  pick: (square: Square) => void;
  cancel: () => void;
}

/** The learner's tries at one step. Unlike in a game, any piece can be tried on any square. */
export function useAttempt(
  variant: Variant,
  step: Step,
  position: Position,
  legal: Move[],
): Attempt {
  const fresh = { legal, picks: [] };
  const [draft, setDraft] = useState<Draft>(fresh);
  const [mistake, setMistake] = useState<string>();
  const asking = useTask();
  const isDone = completed(draft) !== undefined;

  const go = (next: Draft, wrong?: string): void => {
    asking.stop();
    setDraft(next);
    setMistake(wrong);
  };
  const askWhyNot = (square: Square): void => {
    const path = draft.picks.map(algebraic).join("-");
    const notation = `${path}${needsDonor(draft) ? "+" : "-"}${algebraic(square)}`;
    const request = { variant, fen: step.fen, moves: [notation] };
    go(draft.picks.length > 1 ? draft : fresh);
    asking.start((signal) =>
      call(signal, (options) => rules.listLegalMoves(request, options)).catch(
        (error: unknown) => signal.aborted || setMistake(reasonFor(error)),
      ),
    );
  };

  const follow = (next: Draft): void => {
    const move = completed(next);
    const isWrong = move && step.isGoal?.(move) === false;
    if (isWrong) go(fresh, t.tutorial.legalButNotTheTask);
    else go(next);
    if (move && !isWrong) sound("start");
  };
  const pickSquare = (square: Square): void => {
    if (isDone) return;
    const side = position.pieces.find((piece) => same(piece.square, square))?.side;
    if (markOf(draft, square)) follow(pick(draft, square));
    else if (draft.picks.length > 0) askWhyNot(square);
    else if (side === position.turn) go({ legal, picks: [square] });
    else go(fresh, t.tutorial.pickYourOwn(position.turn));
  };

  return {
    draft,
    isDone,
    mistake,
    pick: pickSquare,
    cancel: () => (isDone ? undefined : go(fresh)),
  };
}
