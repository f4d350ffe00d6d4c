import type { VNode } from "preact";
import { type Game, GameStatus } from "#proto/game";
import { isMyTurn, mySide } from "../game/seat";
import { GameCards, Games } from "../lists/Games";
import { myId } from "../server/guest";
import { ownGames } from "../server/ownGames";
import { t } from "../words";

export function Lobby(): VNode {
  const words = t.home;
  const me = myId.value;
  const items = [...ownGames.value].sort((a, b) => Number(isMyTurn(b)) - Number(isMyTurn(a)));
  const isOthers = (game: Game): boolean =>
    mySide(game) === undefined && game.invitedPlayerId !== me;
  return (
    <>
      <GameCards title={words.yourGames} listing={{ items }} />
      <Games
        title={words.openGames}
        empty={words.nobodyWaits}
        filter={{ status: GameStatus.WAITING }}
        isShown={isOthers}
      />
      <Games
        title={words.beingPlayed}
        empty={words.nothingToWatch}
        filter={{ status: GameStatus.PLAYING }}
        isShown={isOthers}
      />
      {me && (
        <Games title={words.finishedGames} filter={{ status: GameStatus.FINISHED, playerId: me }} />
      )}
    </>
  );
}
