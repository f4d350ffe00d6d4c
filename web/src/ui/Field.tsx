import type { Signal } from "@preact/signals";
import type { InputHTMLAttributes, VNode } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";

type Kind = "text" | "number" | "datetime-local";

interface Props extends Pick<
  InputHTMLAttributes,
  "placeholder" | "maxLength" | "autocomplete" | "required" | "min" | "max"
> {
  label: string;
  text: Signal<string>;
  type?: Kind;
  /** Why the server refused the text. */
  problem?: string | undefined;
  /** For notation and codes, which a keyboard must not correct. */
  verbatim?: boolean;
  /** Leaves the label to screen readers. */
  bare?: boolean;
}

export function Field({
  label,
  text,
  type = "text",
  problem,
  verbatim,
  bare,
  ...rest
}: Props): VNode {
  // Preact's types take each kind of input apart.
  const kind: { [T in Kind]: { type: T } }[Kind] = { type };
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (!problem) return;
    input.current?.closest("details")?.setAttribute("open", "");
    input.current?.focus();
  }, [problem]);

  return (
    <div class="field">
      <label for={id} class={bare ? "unseen" : undefined}>
        {label}
      </label>
      <input
        ref={input}
        id={id}
        {...kind}
        autocomplete="off"
        autocapitalize={verbatim ? "off" : undefined}
        spellcheck={!verbatim}
        aria-invalid={problem !== undefined}
        aria-describedby={problem && `${id}-problem`}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
        {...rest}
      />
      <Problem id={`${id}-problem`} text={problem} />
    </div>
  );
}

export function Problem({ id, text }: { id?: string; text: string | undefined }): VNode {
  return (
    <p id={id} class="problem" aria-live="polite">
      {text}
    </p>
  );
}
