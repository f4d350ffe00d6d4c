import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { ErrorReason } from "#proto/errors";
import { clockOptions, CLOCKS, isLive } from "../clocks";
import { openGame } from "../route";
import { infoOf } from "../server/variants";
import { Button } from "../ui/Button";
import { Check, Choice } from "../ui/Choice";
import { Field } from "../ui/Field";
import type { IconName } from "../ui/Icon";
import { NameField } from "../ui/NameField";
import { useForm } from "../ui/useTask";
import { VariantSelect } from "../ui/VariantSelect";
import { t } from "../words";
import { span } from "../words/names";
import { CLAIM_AFTER_SECONDS, seek } from "./seek";
import { createGame, LEVELS, type Opponent, OPPONENTS, setup, SIDES } from "./setup";

const ICONS: Record<Opponent, IconName> = {
  bot: "bot",
  friend: "link",
  quick: "bolt",
  screen: "screen",
};

export function NewGame(): VNode {
  const words = t.setup;
  const startFen = useSignal("");
  const listed = useSignal(false);
  const against = setup.opponent.value;
  const timeControl = CLOCKS[setup.clock.value];

  const { NAME_REFUSED, INVALID_POSITION } = ErrorReason;
  const form = useForm([NAME_REFUSED, INVALID_POSITION], async (signal) => {
    if (against === "quick") return seek(signal);
    openGame(await createGame(against, { startFen: startFen.value, listed: listed.value }, signal));
  });

  const opponents = OPPONENTS.map((value) => ({
    value,
    label: words.opponents[value],
    icon: ICONS[value],
  }));
  const levels = LEVELS.map((value) => ({ value, label: String(value) }));
  const sides = SIDES.map((value) => ({
    value,
    label: value ? t.names.side(value) : words.randomSide,
  }));
  return (
    <form class="card stack new-game" aria-label={words.title} onSubmit={form.onSubmit}>
      <VariantSelect chosen={setup.variant} />
      <Choice legend={words.opponent} options={opponents} chosen={setup.opponent} />
      {against === "bot" && <Choice legend={words.level} options={levels} chosen={setup.level} />}
      {(against === "bot" || against === "friend") && (
        <Choice legend={words.side} options={sides} chosen={setup.side} />
      )}
      <Choice legend={words.clock} options={clockOptions()} chosen={setup.clock} />
      <NameField problem={form.problem(NAME_REFUSED)} />
      {against === "friend" && <Check label={words.listed} checked={listed} />}
      {against === "quick" && timeControl && <Check label={words.rated} checked={setup.rated} />}
      {against === "quick" && isLive(timeControl) && (
        <small>{t.invitation.claims(span(1000 * CLAIM_AFTER_SECONDS))}</small>
      )}
      {against !== "quick" && (
        <details>
          <summary>{words.fromPosition}</summary>
          <Field
            label={words.fen}
            placeholder={infoOf(setup.variant.value)?.start?.fen}
            verbatim
            text={startFen}
            problem={form.problem(INVALID_POSITION)}
          />
        </details>
      )}
      <Button primary disabled={form.busy}>
        {words.start[against]}
      </Button>
    </form>
  );
}
