import type { ComponentChildren, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../words";
import { Button } from "./Button";
import { Problem } from "./Field";
import { useForm } from "./useTask";

interface Props {
  title: string;
  /** What the button that goes ahead says. Without one, the dialog can only be closed. */
  action?: string;
  /** The dialog stays until this is done, and shows why if it fails. */
  onConfirm?: (signal: AbortSignal) => unknown;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, action, onConfirm, onClose, children }: Props): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const close = (): void => dialog.current?.close();
  const form = useForm("all", async (signal) => {
    await onConfirm?.(signal);
    close();
  });

  return (
    <dialog ref={dialog} class="card" aria-labelledby={heading} onClose={onClose}>
      <form class="stack" onSubmit={form.onSubmit}>
        <h2 id={heading}>{title}</h2>
        {children}
        <Problem text={form.problem()} />
        <div class="buttons">
          <Button onClick={close}>{action ? t.site.cancel : t.site.close}</Button>
          {action && (
            <Button primary disabled={form.busy}>
              {action}
            </Button>
          )}
        </div>
      </form>
    </dialog>
  );
}
