import { durationMs, timestampMs } from "@bufbuild/protobuf/wkt";
import type { VNode } from "preact";
import { Side } from "#proto/board";
import { type Game, GameStatus } from "#proto/game";
import { useNow } from "../ui/useNow";
import { t } from "../words";
import { clockFace } from "../words/names";

const TICK_MS = 100;
const LOW_MS = 10_000;
const WARN_OF_DEADLINE_MS = 60_000;

/** A side's time, and a countdown when a deadline that is not on the clock draws near. */
export function Clock({ game, side }: { game: Game; side: Side }): VNode {
  const { clock, deadline, updateTime } = game;
  const toMove = game.status === GameStatus.PLAYING && game.position?.turn === side;
  const running = toMove && clock?.running === side;
  const now = useNow(toMove, TICK_MS);

  const stored = side === Side.WHITE ? clock?.whiteRemaining : clock?.blackRemaining;
  const spent = running && updateTime ? Math.max(now - timestampMs(updateTime), 0) : 0;
  const remaining = stored && Math.max(durationMs(stored) - spent, 0);
  const patience = toMove && !running && deadline ? timestampMs(deadline) - now : Infinity;

  return (
    <>
      {patience <= WARN_OF_DEADLINE_MS && (
        <span class="deadline">
          {t.game.moveWithin} <b>{Math.max(Math.ceil(patience / 1000), 0)} s</b>
        </span>
      )}
      {remaining !== undefined && (
        <span
          role="timer"
          aria-label={t.game.clockOf(side)}
          class={`clock${running ? " running" : ""}${remaining < LOW_MS ? " low" : ""}`}
        >
          {clockFace(remaining)}
          {remaining < LOW_MS && `.${Math.floor(remaining / 100) % 10}`}
        </span>
      )}
    </>
  );
}
