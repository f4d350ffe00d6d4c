import { signal } from "@preact/signals";
import type { Variant } from "#proto/board";
import type { VariantInfo } from "#proto/rules_service";
import { call, FOREVER } from "./call";
import { rules } from "./clients";
import { pause } from "./time";

const RETRY_MS = 2000;

/** The games that the server plays. No page is drawn until they are known. */
export const variants = signal<VariantInfo[]>([]);

export function loadVariants(): void {
  // Without the token, which could only get the call refused.
  call(FOREVER, ({ timeoutMs }) => rules.listVariants({}, { timeoutMs })).then(
    (reply) => (variants.value = reply.variants),
    () => pause(RETRY_MS, FOREVER).then(loadVariants),
  );
}

export function infoOf(variant: Variant): VariantInfo | undefined {
  return variants.value.find((info) => info.variant === variant);
}

export function isImpasse(variant: Variant): boolean {
  return infoOf(variant)?.key.startsWith("impasse") ?? false;
}
