import type { ComponentChildren, VNode } from "preact";
import { ErrorReason } from "#proto/errors";
import { Button } from "./Button";
import { NameField } from "./NameField";
import { useForm } from "./useTask";

interface Props {
  action: string;
  onSubmit: (signal: AbortSignal) => Promise<unknown>;
  /** Stands beside the button. */
  children?: ComponentChildren;
}

/** A button for something that makes a visitor a guest, with the field for a name above it. */
export function PlayerForm({ action, onSubmit, children }: Props): VNode {
  const form = useForm([ErrorReason.NAME_REFUSED], onSubmit);
  return (
    <form class="stack" onSubmit={form.onSubmit}>
      <NameField problem={form.problem()} />
      <div class="buttons">
        {children}
        <Button primary disabled={form.busy}>
          {action}
        </Button>
      </div>
    </form>
  );
}
