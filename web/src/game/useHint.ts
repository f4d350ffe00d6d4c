import { useEffect, useState } from "preact/hooks";
import type { Move } from "#proto/board";
import { call, whenFree } from "../server/call";
import { rules } from "../server/clients";
import { complain } from "../ui/notice";
import { useTask } from "../ui/useTask";
import { t } from "../words";
import { type GameRecord, variantOf } from "./record";
import { placeOf } from "./useTurn";

const PATIENCE_MS = 15_000;

export interface Hint {
  move: Move | undefined;
  thinking: boolean;
  ask: () => void;
  stop: () => void;
}

export function useHint({ game, moves }: GameRecord): Hint {
  const [move, setMove] = useState<Move>();
  const { busy, start, stop } = useTask();

  const place = placeOf(game);
  useEffect(() => {
    stop();
    setMove(undefined);
  }, [place, stop]);

  useEffect(() => {
    if (!busy) return;
    const timer = setTimeout(() => {
      stop();
      complain(t.game.noHint);
    }, PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [busy, stop]);

  const ask = (): void =>
    start(async (signal) => {
      const request = {
        variant: variantOf(game),
        fen: game.settings?.startFen,
        moves: moves.map(({ notation }) => notation),
      };
      const { line } = await whenFree(signal, () =>
        call(signal, (options) => rules.analyzePosition(request, options)),
      );
      setMove(line[0]);
    });
  return { move, thinking: busy, ask, stop };
}
