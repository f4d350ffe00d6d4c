import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { call, type Send } from "../server/call";
import { t } from "../words";
import { Button } from "./Button";
import { Field } from "./Field";
import { useForm } from "./useTask";

/** Opens what a code stands for. `find` gives its address. */
export function CodeEntry({ find }: { find: (code: string) => Send<string> }): VNode {
  const code = useSignal("");
  const form = useForm("all", async (signal) => {
    location.hash = await call(signal, find(code.value));
  });
  return (
    <form class="row code-entry" onSubmit={form.onSubmit}>
      <Field
        label={t.share.haveCode}
        placeholder="ABCD-1234"
        required
        verbatim
        text={code}
        problem={form.problem()}
      />
      <Button disabled={form.busy}>{t.site.open}</Button>
    </form>
  );
}
