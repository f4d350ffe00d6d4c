import type { ComponentChildren, VNode } from "preact";
import { Icon, type IconName } from "./Icon";

interface Props {
  /** Without this, it submits its form. */
  onClick?: () => void;
  icon?: IconName;
  /** The name of a button that shows only its icon, or a longer one than it shows. */
  label?: string;
  primary?: boolean;
  disabled?: boolean;
  children?: ComponentChildren;
}

export function Button({ onClick, icon, label, primary, disabled, children }: Props): VNode {
  return (
    <button
      type={onClick ? "button" : "submit"}
      class={primary ? "button primary" : "button"}
      aria-label={label}
      title={label}
      // Unlike `disabled`, this leaves the keyboard's focus where it is.
      aria-disabled={disabled}
      onClick={disabled ? (event) => event.preventDefault() : onClick}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface LinkProps extends Pick<Props, "icon" | "primary" | "children"> {
  to: string;
}

export function LinkButton({ to, icon, primary, children }: LinkProps): VNode {
  return (
    <a class={primary ? "button primary" : "button"} href={to}>
      {icon && <Icon name={icon} />}
      {children}
    </a>
  );
}
