import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { HOME } from "../route";
import { call, whole } from "../server/call";
import { players } from "../server/clients";
import {
  chosenName,
  forgetGuest,
  type Guest,
  guest,
  refusedGuest,
  switchTo,
  updateGuest,
} from "../server/guest";
import { Button } from "../ui/Button";
import { ConfirmButton, DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { save } from "../ui/save";
import { useTask } from "../ui/useTask";
import { t } from "../words";

/** The buttons on one's own profile. */
export function OwnAccount({ me }: { me: Guest }): VNode {
  const words = t.profile;
  const name = useSignal(me.displayName);
  const exporting = useTask();

  const rename = async (signal: AbortSignal): Promise<void> => {
    const request = { displayName: name.value };
    const { player } = await call(signal, (options) => players.updatePlayer(request, options));
    chosenName.value = player?.displayName ?? "";
    updateGuest(me.id, { displayName: chosenName.value });
  };
  const download = async (signal: AbortSignal): Promise<void> => {
    const parts = await call(
      signal,
      whole((options) => players.exportPlayer({}, options)),
    );
    save(
      "crownhead-player.json",
      parts.map(({ json }) => json.slice()),
    );
  };
  const leave = (): void => {
    chosenName.value = "";
    switchTo(null);
    location.hash = HOME;
  };
  const erase = async (signal: AbortSignal): Promise<void> => {
    // If the answer is lost, the repeated call finds the guest deleted, and forgets it.
    await call(signal, async (options) => {
      if (guest.value ?? refusedGuest.value) await players.deletePlayer({}, options);
    });
    forgetGuest(me.id);
    leave();
  };

  return (
    <>
      <DialogButton
        button={{ children: words.rename }}
        title={words.rename}
        action={words.save}
        onConfirm={rename}
      >
        <Field label={t.site.yourName} autocomplete="nickname" maxLength={64} text={name} />
      </DialogButton>
      <Button disabled={exporting.busy} onClick={() => exporting.start(download)}>
        {words.export}
      </Button>
      <ConfirmButton words={words.leave} onConfirm={leave} />
      <ConfirmButton words={words.erase} onConfirm={erase} />
    </>
  );
}
