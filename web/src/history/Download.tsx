import type { VNode } from "preact";
import { call } from "../server/call";
import { games } from "../server/clients";
import { Button } from "../ui/Button";
import { save } from "../ui/save";
import { useTask } from "../ui/useTask";
import { t } from "../words";

export function Download({ gameId }: { gameId: string }): VNode {
  const task = useTask();
  const download = (): void =>
    task.start(async (signal) => {
      const { pdn } = await call(signal, (options) => games.exportGame({ gameId }, options));
      save(`crownhead-${gameId.slice(-8)}.pdn`, [pdn]);
    });
  return (
    <Button icon="download" label={t.history.download} disabled={task.busy} onClick={download} />
  );
}
