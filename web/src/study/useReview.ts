import { useState } from "preact/hooks";
import { Judgement, type ReviewGameResponse } from "#proto/rules_service";
import { callWithToken, untimed, whenFree } from "../server/call";
import { rules } from "../server/clients";
import { explain } from "../server/refusal";
import { useAbortableEffect } from "../ui/useAbortableEffect";

export const MARKS: Partial<Record<Judgement, string>> = {
  [Judgement.INACCURACY]: "?!",
  [Judgement.MISTAKE]: "?",
  [Judgement.BLUNDER]: "??",
};

/** For a style sheet: "inaccuracy", "mistake", "blunder" and so on. */
export function classOf(judgement: Judgement): string {
  return Judgement[judgement].toLowerCase();
}

/** White's share of the point, by the scale that the server gives for its scores. */
export function whiteChances({ whiteScore }: ReviewGameResponse): number {
  return 1 / (1 + Math.exp(-whiteScore / 50));
}

interface Review {
  /** Those that have been judged so far. */
  turns: ReviewGameResponse[];
  problem: string | undefined;
  retry: () => void;
}

export function useReview(gameId: string): Review {
  const [turns, setTurns] = useState<ReviewGameResponse[]>([]);
  const [problem, setProblem] = useState<string>();
  const [retries, setRetries] = useState(0);

  useAbortableEffect(
    (signal) => {
      setProblem(undefined);
      whenFree(signal, () =>
        callWithToken(signal, async (options) => {
          for await (const turn of rules.reviewGame({ gameId }, untimed(options))) {
            // After an outage the review begins again.
            setTurns((known) => (turn.ply > known.length ? [...known, turn] : known));
          }
        }),
      ).catch((error: unknown) => signal.aborted || setProblem(explain(error)));
    },
    [gameId, retries],
  );

  return { turns, problem, retry: () => setRetries(retries + 1) };
}
