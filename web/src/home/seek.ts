// A quick match is a seek, which lasts as long as its stream. So it never gives up, and never
// pairs the player with somebody who has left.

import { signal } from "@preact/signals";
import type { Variant } from "#proto/board";
import type { TimeControl } from "#proto/game";
import { CLOCKS, isLive } from "../clocks";
import { openGame } from "../route";
import { callAsPlayer, newRequestId } from "../server/call";
import { games } from "../server/clients";
import { follow } from "../server/follow";
import { myId } from "../server/guest";
import { explain } from "../server/refusal";
import { complain, notify } from "../ui/notice";
import { soundStart } from "../ui/sound";
import { t } from "../words";
import { setup } from "./setup";

export const CLAIM_AFTER_SECONDS = 30;

interface Seek {
  variant: Variant;
  timeControl: TimeControl | undefined;
  rated: boolean;
  others: number;
  cancel: () => void;
}

/** The one that is under way. It goes on while other pages are looked at. */
export const seeking = signal<Seek | undefined>(undefined);

export async function seek(signal: AbortSignal): Promise<void> {
  // The guest is made first, so that the form can show a refused name, and the seek knows its owner.
  await callAsPlayer(signal, () => Promise.resolve());
  seeking.value?.cancel();

  const timeControl = CLOCKS[setup.clock.value];
  const terms = {
    variant: setup.variant.value,
    timeControl,
    rated: !!timeControl && setup.rated.value,
  };
  const claimAfter = isLive(timeControl) ? { seconds: BigInt(CLAIM_AFTER_SECONDS) } : undefined;
  const request = { settings: { ...terms, claimAfter }, requestId: newRequestId() };

  const wanted = new AbortController();
  const cancel = (): void => {
    if (!wanted.signal.aborted) seeking.value = undefined;
    wanted.abort();
  };
  seeking.value = { ...terms, others: 0, cancel };
  const seeker = myId.value;
  wanted.signal.onabort = myId.subscribe((id) => id !== seeker && cancel());
  follow(
    {
      open: (options) => games.seek(request, options),
      receive({ game, othersSeeking }) {
        seeking.value = { ...terms, others: othersSeeking, cancel };
        if (!game) return;
        cancel();
        soundStart(game.id);
        openGame(game);
      },
      isVital: () => true,
    },
    wanted.signal,
  )
    .catch((error: unknown) => complain(explain(error)))
    .finally(cancel);
}

/** Nobody can play two live games at once. */
export function stopSeekingToPlay(): void {
  if (seeking.value) notify({ text: t.setup.seekStopped });
  seeking.value?.cancel();
}
