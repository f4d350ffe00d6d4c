import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { PreferencesButton } from "../shell/Preferences";
import { Button } from "../ui/Button";
import type { IconName } from "../ui/Icon";
import { t } from "../words";
import type { Stepping } from "./useStepping";

interface Props {
  stepping: Stepping;
  onFlip: () => void;
  children?: ComponentChildren;
}

/** The tools for looking at a game, which spectators have too. */
export function Stepper({ stepping: { ply, last, show }, onFlip, children }: Props): VNode {
  useLayoutEffect(() => {
    const step = (event: KeyboardEvent): void => {
      const isTaken =
        event.target instanceof Element && event.target.closest("input, select, dialog");
      if (isTaken || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey)
        return;
      if (event.key === "ArrowLeft") show(ply - 1);
      if (event.key === "ArrowRight") show(ply + 1);
    };
    addEventListener("keydown", step);
    return () => removeEventListener("keydown", step);
  }, [ply, show]);

  const go = (icon: IconName & keyof typeof t.history, to: number): VNode => (
    <Button
      icon={icon}
      label={t.history[icon]}
      disabled={to === ply || to < 0 || to > last}
      onClick={() => show(to)}
    />
  );
  return (
    <div class="stepper">
      <Button icon="flip" label={t.history.flip} onClick={onFlip} />
      {go("first", 0)}
      {go("previous", ply - 1)}
      {go("next", ply + 1)}
      {go("last", last)}
      {children}
      <PreferencesButton />
    </div>
  );
}
