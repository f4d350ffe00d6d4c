import { timestampMs } from "@bufbuild/protobuf/wkt";
import type { VNode } from "preact";
import { type Game, GameStatus } from "#proto/game";
import { Diagram } from "../board/Diagram";
import { timeControlOf } from "../clocks";
import { hasOwnStart, variantOf } from "../game/record";
import { holdsBothSeats, isMyTurn, mySide, nearSide, opponentOf, playerAt } from "../game/seat";
import { verdictOf } from "../game/verdict";
import { link } from "../route";
import { myId } from "../server/guest";
import { PlayerName } from "../ui/PlayerName";
import { useNow } from "../ui/useNow";
import { t } from "../words";
import { clockFace, dateName, playerName, termsName, variantName } from "../words/names";

export function GameCard({ game }: { game: Game }): VNode {
  const variant = variantOf(game);
  const joinable = game.status === GameStatus.WAITING && mySide(game) === undefined;
  const date = game.result ? game.updateTime : game.createTime;
  const terms = [variantName(variant), termsName(timeControlOf(game), game.settings?.rated)];
  if (hasOwnStart(game)) terms.push(t.cards.ownStart);
  return (
    <li>
      <a class="card game-card" href={link("game", game.id)}>
        <Diagram position={game.position} variant={variant} bottom={nearSide(game)} />
        <div>
          <strong class="name">{players(game)}</strong>
          <small>{terms.join(" · ")}</small>
          <small>{date && dateName(timestampMs(date))}</small>
          <span class={joinable || isMyTurn(game) ? "badge urgent" : "badge"}>{badge(game)}</span>
          {game.status === GameStatus.PLAYING && game.clock && game.deadline && (
            <TimeLeft untilMs={timestampMs(game.deadline)} />
          )}
        </div>
      </a>
    </li>
  );
}

function TimeLeft({ untilMs }: { untilMs: number }): VNode {
  const left = Math.max(untilMs - useNow(true, 1000), 0);
  return <span class="time-left">{t.cards.timeLeft(clockFace(left))}</span>;
}

function players(game: Game): VNode | string {
  if (holdsBothSeats(game)) return t.cards.oneScreen;
  const { white, black } = game;
  if (mySide(game) !== undefined || !white || !black)
    return <PlayerName player={opponentOf(game)} />;
  return (
    <>
      <PlayerName player={white} /> – <PlayerName player={black} />
    </>
  );
}

function badge(game: Game): string {
  const words = t.cards;
  const seated = mySide(game) !== undefined;
  if (game.result?.winner && !seated)
    return words.won(playerName(playerAt(game, game.result.winner)));
  if (game.result) return verdictOf(game, game.result);
  if (game.status === GameStatus.WAITING) {
    if (seated) return words.waiting;
    return game.invitedPlayerId === myId.value ? words.invitesYou : words.join;
  }
  if (!seated) return words.watch;
  return isMyTurn(game) ? t.game.yourMove : words.theirMove;
}
