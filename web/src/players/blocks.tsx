import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Player } from "#proto/player";
import { Listed } from "../lists/Listed";
import { call, type Send } from "../server/call";
import { players } from "../server/clients";
import { myId } from "../server/guest";
import { useAnswer } from "../server/useAnswer";
import { Button } from "../ui/Button";
import { ConfirmButton } from "../ui/DialogButton";
import { PlayerLink } from "../ui/PlayerName";
import { useTask } from "../ui/useTask";
import { t } from "../words";

const PAGE_SIZE = 200;

const listBlocked: Send<Player[]> = async (options) => {
  const blocked = [];
  let pageToken = "";
  do {
    const reply = await players.listBlockedPlayers({ pageSize: PAGE_SIZE, pageToken }, options);
    blocked.push(...reply.players);
    pageToken = reply.nextPageToken;
  } while (pageToken);
  return blocked;
};

interface Blocks {
  /** Unset until the server has said. */
  blocked: Player[] | undefined;
  block: (player: Player, signal: AbortSignal) => Promise<void>;
  unblock: (player: Player) => void;
}

function useBlocks(): Blocks {
  const [changed, setChanged] = useState<Player[]>();
  const { reply } = useAnswer(`blocked by ${myId.value ?? ""}`, listBlocked);
  const blocked = changed ?? reply;
  const task = useTask();
  return {
    blocked,
    async block(player, signal) {
      await call(signal, (options) => players.blockPlayer({ playerId: player.id }, options));
      setChanged([...(blocked ?? []), player]);
    },
    unblock: (player) =>
      task.start(async (signal) => {
        await call(signal, (options) => players.unblockPlayer({ playerId: player.id }, options));
        setChanged(blocked?.filter(({ id }) => id !== player.id));
      }),
  };
}

export function BlockButton({ player }: { player: Player }): VNode {
  const words = t.profile;
  const { blocked, block, unblock } = useBlocks();
  if (blocked?.some(({ id }) => id === player.id)) {
    return <Button onClick={() => unblock(player)}>{words.unblock}</Button>;
  }
  return (
    <ConfirmButton
      words={words.block}
      disabled={!blocked}
      onConfirm={(signal) => block(player, signal)}
    />
  );
}

export function BlockedPlayers(): VNode {
  const { blocked, unblock } = useBlocks();
  return (
    <Listed title={t.profile.blocked} listing={{ items: blocked }}>
      {(items) => (
        <ul class="card people">
          {items.map((player) => (
            <li key={player.id}>
              <PlayerLink player={player} />
              <Button onClick={() => unblock(player)}>{t.profile.unblock}</Button>
            </li>
          ))}
        </ul>
      )}
    </Listed>
  );
}
