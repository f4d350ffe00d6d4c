import { durationMs } from "@bufbuild/protobuf/wkt";
import type { VNode } from "preact";
import type { Game } from "#proto/game";
import { callAsPlayer } from "../server/call";
import { games } from "../server/clients";
import { myId } from "../server/guest";
import { Button } from "../ui/Button";
import { PlayerForm } from "../ui/PlayerForm";
import { PlayerName } from "../ui/PlayerName";
import { Share } from "../ui/Share";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { span } from "../words/names";
import { hasOwnStart } from "./record";
import { mySide, nearSide, opponentOf } from "./seat";
import type { Commands } from "./useCommands";
import type { Accept } from "./useGame";

interface Props {
  game: Game;
  accept: Accept;
  commands: Commands;
}

/** The panel of a game that has an empty seat. */
export function Invitation({ game, accept, commands }: Props): VNode {
  const words = t.invitation;
  const reserved = game.invitedPlayerId !== "";
  const invited = game.invitedPlayerId === myId.value;
  const hosting = mySide(game) !== undefined;
  const title = reserved ? words.waitingForAnswer : words.waitingForOpponent;
  useTitle(hosting ? title : words.title);

  const ownStart = hasOwnStart(game) && <p class="caution">{words.ownStart}</p>;
  const callOff = (label: string): VNode => (
    <Button disabled={commands.busy} onClick={commands.abort}>
      {label}
    </Button>
  );

  if (hosting) {
    return (
      <section class="card stack invitation">
        <h2 class="waiting">{title}</h2>
        {!reserved && <p>{game.settings?.unlisted ? words.sendLink : words.inLobby}</p>}
        {!reserved && <Share code={game.code} />}
        {ownStart}
        {callOff(words.cancel)}
      </section>
    );
  }
  const claimAfter = game.settings?.claimAfter;
  return (
    <section class="card stack invitation urgent">
      <h2>
        <span class="name">
          <PlayerName player={opponentOf(game)} />
        </span>{" "}
        {words.wantsToPlay}
      </h2>
      {reserved && !invited ? (
        <p>{words.reserved}</p>
      ) : (
        <>
          <p>{words.youWouldPlay(nearSide(game))}</p>
          {ownStart}
          {claimAfter && <p class="caution">{words.claims(span(durationMs(claimAfter)))}</p>}
          <Join gameId={game.id} onJoined={accept} />
        </>
      )}
      {invited && callOff(t.offers.decline)}
    </section>
  );
}

/** Whoever shows this has to say first if leaving can lose the game. */
export function Join({ gameId, onJoined }: { gameId: string; onJoined: Accept }): VNode {
  const request = { gameId, acceptClaims: true };
  const join = (signal: AbortSignal): Promise<void> =>
    callAsPlayer(signal, (options) => games.joinGame(request, options)).then(onJoined);
  return <PlayerForm action={t.invitation.join} onSubmit={join} />;
}
