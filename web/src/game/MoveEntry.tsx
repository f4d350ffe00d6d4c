import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Field } from "../ui/Field";
import { useForm } from "../ui/useTask";
import { t } from "../words";
import type { Turn } from "./useTurn";

/** A move in notation. The server reads it, and says what is wrong with it. */
export function MoveEntry({ turn }: { turn: Turn }): VNode {
  const text = useSignal("");
  const example = turn.open ? turn.draft.legal[0]?.notation : undefined;
  const form = useForm("all", async () => {
    const typed = text.value;
    if (!turn.open || typed.trim() === "") return;
    await turn.playTyped(typed);
    // A refused move stays to be corrected, and so does whatever has been typed since.
    if (text.value === typed) text.value = "";
  });
  return (
    <form onSubmit={form.onSubmit}>
      <Field
        label={t.game.typeMove}
        placeholder={example ? t.game.typeMoveSuchAs(example) : t.game.typeMove}
        bare
        verbatim
        text={text}
        problem={text.value && turn.open ? form.problem() : undefined}
      />
    </form>
  );
}
