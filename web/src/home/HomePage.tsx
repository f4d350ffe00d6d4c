import type { VNode } from "preact";
import { Diagram } from "../board/Diagram";
import { link } from "../route";
import type { Send } from "../server/call";
import { games } from "../server/clients";
import { isPrivate } from "../server/refusal";
import { infoOf, isImpasse } from "../server/variants";
import { CodeEntry } from "../ui/CodeEntry";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { Lobby } from "./Lobby";
import { NewGame } from "./NewGame";
import { setup } from "./setup";

export function HomePage(): VNode {
  const words = t.home;
  useTitle(words.title);
  const variant = setup.variant.value;
  const info = infoOf(variant);
  return (
    <div class="page">
      <section class="hero">
        <header>
          <h1>{words.welcome}</h1>
          <p>
            {isImpasse(variant) ? words.aboutImpasse : words.aboutDraughts}{" "}
            <a href={link("rules", info?.key ?? "")}>{t.rules.title}</a>
          </p>
          <p>
            <a href={link("learn", "impasse")}>{words.learnImpasse}</a>
          </p>
        </header>
        <div class="frame">
          <Diagram position={info?.start} variant={variant} />
        </div>
        <div class="stack">
          <NewGame />
          <CodeEntry find={findGame} />
        </div>
      </section>
      <Lobby />
    </div>
  );
}

function findGame(code: string): Send<string> {
  return (options) =>
    games.getGame({ gameId: code }, options).then(
      ({ game }) => link("game", game?.id ?? code),
      (error: unknown) => {
        if (isPrivate(error)) return link("game", code);
        throw error;
      },
    );
}
