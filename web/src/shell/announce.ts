// What becomes of the guest's games while another page is open.

import { type Game, GameStatus } from "#proto/game";
import { isRematchBetweenThePlayersOf } from "../game/rematch";
import { mySide, needsMeNow, opponentOf } from "../game/seat";
import { shownGame } from "../game/useGame";
import { causeOf } from "../game/verdict";
import { link, openGame } from "../route";
import { notify } from "../ui/notice";
import { sound } from "../ui/sound";
import { t } from "../words";
import { playerName } from "../words/names";

export function announce(game: Game, before: Game | undefined, sinceLoad: boolean): void {
  const about = link("game", game.id);
  if (game.status === before?.status || location.hash === about) return;
  const shown = shownGame.value;
  const followsShown = shown?.result !== undefined && isRematchBetweenThePlayersOf(shown, game);
  const opponent = playerName(opponentOf(game));
  const side = mySide(game);

  if (game.result) {
    const waitedInVain =
      before?.status === GameStatus.WAITING && side && side !== game.result.causedBy;
    if (waitedInVain) notify({ text: causeOf(game.result) });
  } else if (game.status === GameStatus.WAITING) {
    if (sinceLoad && !side && !followsShown) notify({ text: t.announce.invited(opponent), about });
  } else if (before || (game.tournamentId && game.ply < 2)) {
    sound("start");
    const isAwaited = location.hash === link("tournament", game.tournamentId);
    const isDue = followsShown || isAwaited || (game.tournamentId !== "" && needsMeNow(game));
    if (isDue && !(shown && needsMeNow(shown))) openGame(game);
    else notify({ text: t.announce.started(opponent), about });
  }
}
