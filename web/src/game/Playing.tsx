import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Side } from "#proto/board";
import type { Presence } from "#proto/game";
import { needsDonor } from "../board/draft";
import type { Stepping } from "../history/useStepping";
import { online } from "../server/clients";
import { notify } from "../ui/notice";
import { useNow } from "../ui/useNow";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { spokenMove } from "../words/names";
import { Actions } from "./Actions";
import { absence, endOfOffer, news, ownOffer, theirOffer } from "./messages";
import { type Prompt, promptFor } from "./prompt";
import type { GameRecord } from "./record";
import { holdsBothSeats, isMyTurn, mySide } from "./seat";
import { type Message, Status } from "./Status";
import type { Commands } from "./useCommands";
import type { Hint } from "./useHint";
import type { Turn } from "./useTurn";

interface Props {
  record: GameRecord;
  presence: Presence | undefined;
  stepping: Stepping;
  turn: Turn;
  hint: Hint;
  commands: Commands;
}

/** The status and the buttons of a game in play. */
export function Playing({ record, presence, stepping, turn, hint, commands }: Props): VNode {
  const { game } = record;
  const seated = mySide(game) !== undefined;
  const now = useNow(presence?.claimTime !== undefined || game.offers.length > 0, 250);
  const standing =
    isMyTurn(game) && !holdsBothSeats(game)
      ? t.game.yourMove
      : t.game.toMove(game.position?.turn ?? Side.UNSPECIFIED);
  useTitle(standing);

  // An offer that stands would hide the news of one that has ended.
  const hiddenNews = seated && game.offers.length > 0 ? endOfOffer(record) : undefined;
  useEffect(() => (hiddenNews ? notify({ text: hiddenNews }) : undefined), [hiddenNews]);

  const prompt: Prompt = turn.open ? promptFor(turn.draft) : { text: waitingText(record) };
  const picked = turn.draft.picks.length;
  const midway = picked > 1 || turn.draft.end !== undefined || needsDonor(turn.draft);
  // The first that applies is shown.
  const messages: (Message | false | undefined)[] = [
    seated && absence(game, presence, now, commands),
    turn.open && midway && { ...prompt, no: { label: t.game.startOver, act: turn.cancel } },
    stepping.ply < game.ply && {
      text: t.game.earlierPosition,
      no: { label: t.game.backToGame, act: () => stepping.show(game.ply) },
    },
    seated && theirOffer(game, now, commands),
    hint.thinking && { text: t.game.thinking, no: { label: t.site.cancel, act: hint.stop } },
    turn.open && hint.move && { text: t.game.hintIs(hint.move.notation) },
    seated && ownOffer(game, now, commands),
    picked === 0 && news(record),
  ];

  return (
    <>
      <Status
        title={prompt.title ?? standing}
        message={messages.find((message) => !!message) ?? prompt}
        urgent={turn.open}
        spoken={spokenMove(record, stepping.ply)}
      />
      {seated && <Actions game={game} hint={turn.open ? hint : undefined} commands={commands} />}
    </>
  );
}

function waitingText({ game }: GameRecord): string {
  if (isMyTurn(game)) return online.value ? t.game.sending : t.game.sendingLater;
  return mySide(game) === undefined ? t.game.watching : t.game.opponentThinks;
}
