import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { Player } from "#proto/player";
import { ReportKind } from "#proto/player_service";
import { callWithToken } from "../server/call";
import { players } from "../server/clients";
import { Select } from "../ui/Choice";
import { DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { notify } from "../ui/notice";
import { t } from "../words";

const KINDS = [
  ReportKind.NAME,
  ReportKind.CHEATING,
  ReportKind.STALLING,
  ReportKind.OTHER,
] as const;

export function ReportButton({ player }: { player: Player }): VNode {
  const words = t.profile.report;
  const kind = useSignal<ReportKind>(ReportKind.NAME);
  const note = useSignal("");
  const report = async (signal: AbortSignal): Promise<void> => {
    const request = { playerId: player.id, kind: kind.value, note: note.value };
    await callWithToken(signal, (options) => players.reportPlayer(request, options));
    notify({ text: words.sent });
  };
  const kinds = KINDS.map((value) => ({ value, label: words.kinds[value] }));
  return (
    <DialogButton
      button={{ children: words.button }}
      title={words.title}
      action={words.button}
      onConfirm={report}
    >
      <Select legend={words.kind} options={kinds} chosen={kind} />
      <Field label={words.note} placeholder={t.site.optional} maxLength={1000} text={note} />
    </DialogButton>
  );
}
