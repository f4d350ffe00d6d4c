import type { VNode } from "preact";
import { chosenName, guest } from "../server/guest";
import { t } from "../words";
import { Field } from "./Field";

/** Asks a visitor who is not yet a guest for a name. */
export function NameField({ problem }: { problem: string | undefined }): VNode | null {
  if (guest.value) return null;
  return (
    <Field
      label={t.site.yourName}
      placeholder={t.site.optional}
      autocomplete="nickname"
      maxLength={64}
      text={chosenName}
      problem={problem}
    />
  );
}
