import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../words";
import { Button } from "./Button";

/** The page's address to copy, and its code to read out. */
export function Share({ code }: { code: string }): VNode {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  const copy = (): void => {
    field.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- plain HTTP has no navigator.clipboard
    setCopied(document.execCommand("copy"));
  };

  return (
    <>
      <div class="row">
        <input ref={field} type="text" readOnly aria-label={t.share.link} value={location.href} />
        <Button onClick={copy}>
          <span aria-live="polite">{copied ? t.share.copied : t.share.copy}</span>
        </Button>
      </div>
      {code && (
        <p>
          {t.share.orCode} <b class="code">{`${code.slice(0, 4)}-${code.slice(4)}`}</b>
        </p>
      )}
    </>
  );
}
