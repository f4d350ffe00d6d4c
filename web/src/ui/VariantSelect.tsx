import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Variant } from "#proto/board";
import { variants } from "../server/variants";
import { t } from "../words";
import { variantName } from "../words/names";
import { Select } from "./Choice";

export function VariantSelect(props: { chosen: Signal<Variant>; legend?: string }): VNode {
  const options = variants.value.map(({ variant }) => ({
    value: variant,
    label: variantName(variant),
  }));
  return <Select legend={t.setup.game} options={options} {...props} />;
}
