import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { ErrorReason } from "#proto/errors";
import { link } from "../route";
import { explain, isPrivate, reasonOf } from "../server/refusal";
import type { PageProps } from "../shell/lazy";
import { Loading, Unavailable } from "../ui/Placeholders";
import { t } from "../words";
import { Join } from "./Invitation";
import { Table } from "./Table";
import { type Accept, useGame } from "./useGame";

export function GamePage({ details: [id = ""] }: PageProps): VNode {
  const [attempt, setAttempt] = useState(0);
  const onJoined: Accept = ({ game }) => {
    // The address may hold the game's code, which does not last.
    if (game) location.replace(link("game", game.id));
    setAttempt(attempt + 1);
  };
  return <Visit key={attempt} id={id} onJoined={onJoined} />;
}

function Visit({ id, onJoined }: { id: string; onJoined: Accept }): VNode {
  const { record, presence, refusal, accept } = useGame(id);
  if (refusal === undefined) {
    return record ? <Table record={record} presence={presence} accept={accept} /> : <Loading />;
  }
  // A server without spectators hides a game even from the friend who was sent its link.
  if (isPrivate(refusal)) {
    return (
      <Unavailable title={t.game.isPrivate} text={t.game.aboutPrivate}>
        <Join gameId={id} onJoined={onJoined} />
      </Unavailable>
    );
  }
  const missing = reasonOf(refusal) === ErrorReason.GAME_NOT_FOUND;
  return (
    <Unavailable title={missing ? t.game.noSuchGame : t.site.cannotShow} text={explain(refusal)} />
  );
}
