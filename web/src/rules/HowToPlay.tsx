import type { VNode } from "preact";
import { Side, type Variant } from "#proto/board";
import { link } from "../route";
import { infoOf, isImpasse } from "../server/variants";
import { t } from "../words";
import { topicsOf } from "./topics";

export function aimOf(variant: Variant): string {
  const info = infoOf(variant);
  const aim = isImpasse(variant) ? t.rules.impasseAim : t.rules.draughtsAim;
  const opener = t.rules.movesFirst(info?.start?.turn ?? Side.WHITE);
  return `${topicsOf(variant).length > 0 ? aim : (info?.summary ?? "")} ${opener}`;
}

/** The rules in words alone, to fold away beside a game. */
export function HowToPlay({ variant }: { variant: Variant }): VNode {
  return (
    <details class="card">
      <summary>{t.rules.title}</summary>
      <div class="prose">
        <p>{aimOf(variant)}</p>
        <ul>
          {topicsOf(variant).map((topic) => (
            <li key={topic}>
              <b>{t.rules.topics[topic].title}.</b> {t.rules.topics[topic].text}
            </li>
          ))}
        </ul>
        <p>
          <a href={link("rules", infoOf(variant)?.key ?? "")}>{t.rules.withDiagrams}</a>
        </p>
      </div>
    </details>
  );
}
