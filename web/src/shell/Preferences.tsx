import type { VNode } from "preact";
import { preferences } from "../preferences";
import { formerGuests, switchTo } from "../server/guest";
import { Button } from "../ui/Button";
import { Check } from "../ui/Choice";
import { DialogButton } from "../ui/DialogButton";
import { t } from "../words";
import { playerName } from "../words/names";

export function PreferencesButton({ named }: { named?: boolean }): VNode {
  const words = t.preferences;
  const button = named
    ? { children: words.title }
    : { icon: "sliders" as const, label: words.title };
  return (
    <DialogButton button={button} title={words.title}>
      <Check label={words.coordinates} checked={preferences.coordinates} />
      <Check label={words.moveHints} checked={preferences.moveHints} />
      <Check label={words.sound} checked={preferences.sound} />
      {formerGuests.value.length > 0 && (
        <ul class="people" aria-label={words.formerGuests}>
          {formerGuests.value.map((former) => (
            <li key={former.id}>
              <div>
                <bdi class="name">{playerName(former)}</bdi>
                <small hidden={!former.displayName}>{t.names.guest(former.id.slice(-4))}</small>
              </div>
              <Button onClick={() => switchTo(former)}>{words.switchBack}</Button>
            </li>
          ))}
        </ul>
      )}
    </DialogButton>
  );
}
