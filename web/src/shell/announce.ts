// What becomes of the guest's games while another page is open.

import { EndReason } from "#proto/board";
import { type Game, GameStatus } from "#proto/game";
import { isRematchOf } from "../game/rematch";
import { facesSomebody, isMyTurn, mySide, needsMeNow, opponentOf } from "../game/seat";
import { shownGame } from "../game/useGame";
import { causeOf } from "../game/verdict";
import { link, openGame } from "../route";
import { notify } from "../ui/notice";
import { soundStart } from "../ui/sound";
import { t } from "../words";
import { playerName } from "../words/names";

export function announce(game: Game, before: Game | undefined, sinceLoad: boolean): void {
  const about = link("game", game.id);
  if (game.status === before?.status || location.hash === about) return;
  const shown = shownGame.value;
  const followsShown = shown?.result !== undefined && isRematchOf(shown, game);
  const opponent = playerName(opponentOf(game));
  const side = mySide(game);

  if (game.result) {
    const isOwnDoing = side
      ? side === game.result.causedBy
      : game.result.reason === EndReason.DECLINED;
    if (before?.status === GameStatus.WAITING && !isOwnDoing)
      notify({ text: causeOf(game.result) });
  } else if (game.status === GameStatus.WAITING) {
    if (sinceLoad && !side && !followsShown) notify({ text: t.announce.invited(opponent), about });
  } else if (sinceLoad ? facesSomebody(game) || game.tournamentId : awaitsFirstMove(game)) {
    soundStart(game.id);
    const isAwaited = followsShown || location.hash === link("tournament", game.tournamentId);
    const isDue = isAwaited || (game.tournamentId !== "" && needsMeNow(game));
    if (isDue && !(shown && needsMeNow(shown))) openGame(game);
    else notify({ text: t.announce.started(opponent), about });
  }
}

/** Whether a game that began before the page was loaded is about to be forfeited. */
function awaitsFirstMove(game: Game): boolean {
  const isDue = game.ply === 0 || (game.ply === 1 && isMyTurn(game));
  return game.tournamentId !== "" && needsMeNow(game) && isDue;
}
