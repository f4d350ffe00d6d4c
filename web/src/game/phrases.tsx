import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Side } from "#proto/board";
import { Phrase } from "#proto/game";
import { games } from "../server/clients";
import { guest } from "../server/guest";
import { lastRemark } from "../server/ownGames";
import { isOutage } from "../server/refusal";
import { optionsFor } from "../server/token";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { complain } from "../ui/notice";
import { useTask } from "../ui/useTask";
import { t } from "../words";

const SHOWN_MS = 6000;
const PHRASES = Object.values(Phrase).filter(
  (it): it is Phrase => typeof it === "number" && it !== Phrase.UNSPECIFIED,
);

export function SayButton({ gameId }: { gameId: string }): VNode {
  const [choosing, setChoosing] = useState(false);
  const task = useTask();
  const say = (phrase: Phrase): void => {
    setChoosing(false);
    // This one call is not repeated, since it could be heard twice.
    task.start((signal) =>
      games.say({ gameId, phrase }, optionsFor(guest.value, signal)).catch((error: unknown) => {
        if (signal.aborted || !isOutage(error)) throw error;
        complain(t.game.notSaid);
      }),
    );
  };
  return (
    <>
      <Button icon="speech" onClick={() => setChoosing(true)}>
        {t.game.say}
      </Button>
      {choosing && (
        <Dialog title={t.game.sayWhat} onClose={() => setChoosing(false)}>
          <div class="phrases">
            {PHRASES.map((phrase) => (
              <Button key={phrase} onClick={() => say(phrase)}>
                {t.phrases[phrase]}
              </Button>
            ))}
          </div>
        </Dialog>
      )}
    </>
  );
}

/** What one side has just said. */
export function Speech({ gameId, side }: { gameId: string; side: Side }): VNode {
  const [said, setSaid] = useState<{ phrase: Phrase }>();
  useEffect(() => {
    const old = lastRemark.peek();
    return lastRemark.subscribe((remark) => {
      if (remark !== old && remark?.gameId === gameId && remark.side === side) setSaid(remark);
    });
  }, [gameId, side]);
  useEffect(() => {
    const timer = setTimeout(() => setSaid(undefined), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [said]);

  return (
    <span class="speech" aria-live="polite">
      {said && t.phrases[said.phrase]}
    </span>
  );
}
