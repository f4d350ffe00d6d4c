import { render } from "preact";
import { keepSendingMoves } from "./game/outbox";
import { followOwnGames } from "./server/ownGames";
import { keepTokensFresh } from "./server/token";
import { loadVariants } from "./server/variants";
import { announce } from "./shell/announce";
import { App } from "./shell/App";
import { guardDoubleClicks } from "./shell/doubleClicks";
import { keepFocus } from "./shell/focus";
import "./styles/index.css";
import { loadWords } from "./words";

loadVariants();
void loadWords().then(() => {
  render(<App />, document.body);
  keepFocus();
  guardDoubleClicks();
  keepTokensFresh();
  keepSendingMoves();
  followOwnGames(announce);
});
