// The choices for a new game, remembered from one visit to the next.

import { Side, Variant } from "#proto/board";
import type { Game } from "#proto/game";
import { type ClockName, CLOCKS } from "../clocks";
import { remembered } from "../remembered";
import { callAsPlayer, newRequestId } from "../server/call";
import { games } from "../server/clients";
import { myId } from "../server/guest";

export const OPPONENTS = ["bot", "friend", "quick", "screen"] as const;
export type Opponent = (typeof OPPONENTS)[number];
export const LEVELS = [1, 2, 3, 4, 5, 6, 7, 8];
export const SIDES = [Side.BLACK, Side.UNSPECIFIED, Side.WHITE];

function among(values: readonly unknown[]): (value: unknown) => boolean {
  return (value) => values.includes(value);
}

export const setup = {
  variant: remembered<Variant>("game", Variant.CHECKERS),
  opponent: remembered<Opponent>("opponent", "bot", among(OPPONENTS)),
  level: remembered("bot level", 2, among(LEVELS)),
  side: remembered<Side>("your side", Side.UNSPECIFIED, among(SIDES)),
  clock: remembered<ClockName>("clock", "None", among(Object.keys(CLOCKS))),
  rated: remembered("rated", true),
};

export interface Extras {
  startFen: string;
  listed: boolean;
}

export async function createGame(
  against: Exclude<Opponent, "quick">,
  { startFen, listed }: Extras,
  signal: AbortSignal,
): Promise<Game | undefined> {
  const withFriend = against === "friend";
  const request = {
    settings: {
      variant: setup.variant.value,
      timeControl: CLOCKS[setup.clock.value],
      startFen: startFen.trim(),
      unlisted: against === "screen" || (withFriend && !listed),
      flexibleClock: withFriend,
    },
    side: setup.side.value,
    withCode: withFriend,
    requestId: newRequestId(),
  };
  const { game } = await callAsPlayer(signal, (options) => {
    const seats = {
      bot: { case: "botLevel", value: setup.level.value },
      screen: { case: "opponentId", value: myId.value ?? "" },
      friend: undefined,
    } as const;
    return games.createGame({ ...request, opponent: seats[against] }, options);
  });
  return game;
}
