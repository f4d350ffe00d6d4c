import type { ComponentProps, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "./Button";
import { Dialog } from "./Dialog";

interface Props extends Omit<ComponentProps<typeof Dialog>, "onClose"> {
  button: Omit<ComponentProps<typeof Button>, "onClick">;
  onOpen?: () => void;
}

/** A button, and the dialog that it opens. */
export function DialogButton({ button, onOpen, ...dialog }: Props): VNode {
  const [isOpen, setOpen] = useState(false);
  const open = (): void => {
    onOpen?.();
    setOpen(true);
  };
  return (
    <>
      <Button {...button} onClick={open} />
      {isOpen && <Dialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}

interface ConfirmProps {
  words: { button: string; title: string; text: string };
  disabled?: boolean;
  onConfirm: (signal: AbortSignal) => unknown;
}

/** A button that asks before it acts. */
export function ConfirmButton({ words, disabled, onConfirm }: ConfirmProps): VNode {
  return (
    <DialogButton
      button={{ children: words.button, disabled }}
      title={words.title}
      action={words.button}
      onConfirm={onConfirm}
    >
      <p>{words.text}</p>
    </DialogButton>
  );
}
