// The time controls that the site offers, and what it needs to know of any.

import { create, type MessageInitShape } from "@bufbuild/protobuf";
import { durationMs } from "@bufbuild/protobuf/wkt";
import { type Game, type TimeControl, TimeControlSchema } from "#proto/game";
import type { Option } from "./ui/Choice";
import { t } from "./words";
import { timeControlName } from "./words/names";

const HOUR_MS = 3_600_000;

function control(times: MessageInitShape<typeof TimeControlSchema>): TimeControl {
  return create(TimeControlSchema, times);
}

export const CLOCKS = {
  None: undefined,
  "3+2": control({ initial: { seconds: 180n }, increment: { seconds: 2n } }),
  "10+5": control({ initial: { seconds: 600n }, increment: { seconds: 5n } }),
  "30 s/move": control({ perMove: { seconds: 30n } }),
  "1 day/move": control({ perMove: { seconds: 86_400n } }),
};

export type ClockName = keyof typeof CLOCKS;

export function clockOptions(): Option<ClockName>[] {
  return (Object.keys(CLOCKS) as ClockName[]).map((value) => {
    const times = CLOCKS[value];
    return { value, label: times ? (times.initial ? value : timeControlName(times)) : t.time.none };
  });
}

/** The one in force, which the players may have changed. */
export function timeControlOf({ clock, settings }: Game): TimeControl | undefined {
  return clock && (clock.timeControl ?? settings?.timeControl);
}

/** Whether the players are expected to stay at the board. */
export function isLive(times: TimeControl | undefined): boolean {
  if (times?.perMove) return durationMs(times.perMove) < HOUR_MS;
  return times?.initial !== undefined && durationMs(times.initial) < 24 * HOUR_MS;
}
