import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useId } from "preact/hooks";
import { Icon, type IconName } from "./Icon";

export interface Option<T> {
  value: T;
  label: string;
  icon?: IconName;
}

interface Props<T> {
  legend: string;
  options: readonly Option<T>[];
  chosen: Signal<T>;
}

/** Radio buttons drawn as one strip. */
export function Choice<T>({ legend, options, chosen }: Props<T>): VNode {
  const group = useId();
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div>
        {options.map(({ value, label, icon }) => (
          <label key={label} class={value === chosen.value ? "chosen" : undefined}>
            <input
              type="radio"
              name={group}
              checked={value === chosen.value}
              onChange={() => (chosen.value = value)}
            />
            {icon && <Icon name={icon} />}
            {label}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

/** A drop-down list, for more options than a strip has room for. */
export function Select<T>({ legend, options, chosen }: Props<T>): VNode {
  const id = useId();
  const choose = (index: number): void => {
    const option = options[index];
    if (option) chosen.value = option.value;
  };
  return (
    <div class="field">
      <label for={id}>{legend}</label>
      <select id={id} onChange={(event) => choose(event.currentTarget.selectedIndex)}>
        {options.map(({ value, label }, index) => (
          <option key={index} selected={value === chosen.value}>
            {label}
          </option>
        ))}
      </select>
    </div>
  );
}

export function Check({ label, checked }: { label: string; checked: Signal<boolean> }): VNode {
  return (
    <label class="check">
      <input
        type="checkbox"
        checked={checked.value}
        onChange={(event) => (checked.value = event.currentTarget.checked)}
      />
      {label}
    </label>
  );
}
