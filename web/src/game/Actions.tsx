import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Side } from "#proto/board";
import { type Game, OfferKind } from "#proto/game";
import { opposite } from "../board/square";
import { type ClockName, clockOptions, CLOCKS, isLive, timeControlOf } from "../clocks";
import { infoOf } from "../server/variants";
import { Button } from "../ui/Button";
import { Choice } from "../ui/Choice";
import { DialogButton } from "../ui/DialogButton";
import type { IconName } from "../ui/Icon";
import { t } from "../words";
import { timeControlName } from "../words/names";
import { SayButton } from "./phrases";
import { variantOf } from "./record";
import { facesSomebody, holdsBothSeats, mySide } from "./seat";
import type { Commands } from "./useCommands";
import type { Hint } from "./useHint";

interface Props {
  game: Game;
  /** Unset unless the player is choosing a move. */
  hint: Hint | undefined;
  commands: Commands;
}

/** The buttons are the same from a game's start to its end, so that none moves under a finger. */
export function Actions({ game, hint, commands }: Props): VNode {
  const words = t.actions;
  const side = mySide(game) ?? Side.UNSPECIFIED;
  const { strict, flexibleClock } = game.settings ?? {};
  const isBarred = (kind: OfferKind): boolean =>
    commands.busy || !game.allowedOffers.some((it) => it.kind === kind && it.side === side);
  const stands = (kind: OfferKind): boolean =>
    game.offers.some((it) => it.kind === kind && it.side === side);

  const withdraw = (kind: OfferKind, icon: IconName, label: string): VNode => (
    <Button
      icon={icon}
      label={`${t.offers.withdraw}: ${label}`}
      disabled={commands.busy}
      onClick={() => commands.withdraw(kind)}
    >
      {t.offers.withdraw}
    </Button>
  );
  const offer = (kind: OfferKind, icon: IconName, { name, label }: typeof words.draw): VNode => {
    if (stands(kind)) return withdraw(kind, icon, label);
    const button = { icon, label, disabled: isBarred(kind), children: name };
    const send = (): void => commands.offer(kind);
    // With both seats nobody is asked, and the game would end on one stray tap.
    return holdsBothSeats(game) && kind !== OfferKind.TAKEBACK ? (
      <DialogButton button={button} title={words.sure(name)} action={name} onConfirm={send}>
        <p>{words.endsAtOnce}</p>
      </DialogButton>
    ) : (
      <Button {...button} onClick={send} />
    );
  };

  return (
    <div class="actions" role="group" aria-label={t.game.actions}>
      {facesSomebody(game) && <SayButton gameId={game.id} />}
      {!facesSomebody(game) && !strict && (
        <Button icon="hint" disabled={!hint || hint.thinking} onClick={() => hint?.ask()}>
          {words.hint}
        </Button>
      )}
      {!strict && offer(OfferKind.TAKEBACK, "undo", words.takeback)}
      {infoOf(variantOf(game))?.hasDraws && offer(OfferKind.DRAW, "equal", words.draw)}
      {stands(OfferKind.CHANGE_CLOCK) &&
        withdraw(OfferKind.CHANGE_CLOCK, "clock", words.clock.label)}
      {flexibleClock && !stands(OfferKind.CHANGE_CLOCK) && (
        <ClockChange game={game} disabled={isBarred(OfferKind.CHANGE_CLOCK)} commands={commands} />
      )}
      {game.abortable || strict ? (
        <Button icon="cross" disabled={commands.busy || !game.abortable} onClick={commands.abort}>
          {words.abort}
        </Button>
      ) : (
        offer(OfferKind.ABANDON, "cross", words.abandon)
      )}
      <DialogButton
        button={{ icon: "flag", children: words.resign }}
        title={words.sure(words.resign)}
        action={words.resign}
        onConfirm={commands.resign}
      >
        <p>{words.otherWins(opposite(side))}</p>
      </DialogButton>
    </div>
  );
}

function ClockChange({
  game,
  disabled,
  commands,
}: Omit<Props, "hint"> & { disabled: boolean }): VNode {
  const words = t.actions;
  const chosen = useSignal<ClockName>("None");
  const suggest = (): void => {
    const first = game.settings?.timeControl;
    const isFirst = (name: ClockName): boolean =>
      timeControlName(CLOCKS[name]) === timeControlName(first);
    const back = isLive(first) ? clockOptions().find(({ value }) => isFirst(value)) : undefined;
    chosen.value = isLive(timeControlOf(game)) ? "1 day/move" : (back?.value ?? "10+5");
  };
  return (
    <DialogButton
      button={{ icon: "clock", label: words.clock.label, disabled, children: words.clock.name }}
      title={words.clock.label}
      action={words.propose}
      onOpen={suggest}
      onConfirm={() => commands.offer(OfferKind.CHANGE_CLOCK, CLOCKS[chosen.value])}
    >
      <p>{words.aboutClocks}</p>
      <Choice legend={t.setup.clock} options={clockOptions()} chosen={chosen} />
    </DialogButton>
  );
}
