import type { VNode } from "preact";
import { Variant } from "#proto/board";
import type { VariantInfo } from "#proto/rules_service";
import { Diagram } from "../board/Diagram";
import { Rows } from "../board/Rows";
import { fileName } from "../board/square";
import { setup } from "../home/setup";
import { HOME, link } from "../route";
import { rules } from "../server/clients";
import { useAnswer } from "../server/useAnswer";
import { isImpasse, variants } from "../server/variants";
import type { PageProps } from "../shell/lazy";
import { Button, LinkButton } from "../ui/Button";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { variantName } from "../words/names";
import { aimOf } from "./HowToPlay";
import { EXAMPLES, type Topic, topicsOf } from "./topics";

export function RulesPage({ details: [key] }: PageProps): VNode {
  const info = variants.value.find((it) => it.key === key);
  useTitle(info ? `${variantName(info.variant)} · ${t.rules.title}` : t.rules.title);
  return info ? <Rules info={info} /> : <Overview />;
}

function Overview(): VNode {
  const words = t.rules;
  return (
    <div class="page">
      <h1>{words.title}</h1>
      <ul class="cards wide">
        {(["impasse", "checkers"] as const).map((key) => (
          <li key={key}>
            <a class="card urgent stack course" href={link("learn", key)}>
              <h2>{t.tutorial[key].title}</h2>
              <p>{t.tutorial[key].about}</p>
            </a>
          </li>
        ))}
      </ul>
      <section class="listed">
        <h2>{words.ofEachGame}</h2>
        <ul class="cards">
          {variants.value.map(({ variant, key, start }) => (
            <li key={key}>
              <a class="card game-card" href={link("rules", key)}>
                <Diagram position={start} variant={variant} />
                <div>
                  <strong>{variantName(variant)}</strong>
                  <small>{`${start?.boardSize ?? 0}×${start?.boardSize ?? 0}`}</small>
                </div>
              </a>
            </li>
          ))}
        </ul>
      </section>
      <section class="card prose">
        <h2>{words.makingAMove}</h2>
        <p>{words.byPointer}</p>
        <p>{words.byKeyboard}</p>
      </section>
    </div>
  );
}

function Rules({ info }: { info: VariantInfo }): VNode {
  const { variant, start, hasDraws } = info;
  const words = t.rules;
  const course = isImpasse(variant) ? "impasse" : variant === Variant.CHECKERS && "checkers";
  const play = (): void => {
    setup.variant.value = variant;
    location.hash = HOME;
  };
  return (
    <div class="page">
      <section class="card rules">
        <div class="prose">
          <h1>{variantName(variant)}</h1>
          <p>{aimOf(variant)}</p>
          {hasDraws && <p>{words.draws}</p>}
          {isImpasse(variant) && <p class="empty">{words.credit}</p>}
          {variant === Variant.IMPASSE_10X10 && <p class="empty">{words.largeBoard}</p>}
          <div class="row">
            {course && (
              <LinkButton to={link("learn", course)}>{t.tutorial[course].title}</LinkButton>
            )}
            <Button primary onClick={play}>
              {t.site.play}
            </Button>
          </div>
        </div>
        <div class="frame" role="img" aria-label={t.history.first}>
          <Diagram position={start} variant={variant} />
        </div>
      </section>
      <div class="cards examples">
        {topicsOf(variant).map((topic) => (
          <Example key={topic} info={info} topic={topic} />
        ))}
      </div>
    </div>
  );
}

function Example({ info, topic }: { info: VariantInfo; topic: Topic }): VNode {
  const request = exampleFor(info, topic);
  const { reply, problem } = useAnswer(`example ${info.key} ${topic}`, (options) =>
    rules.listLegalMoves(request, options),
  );
  const arrows = topic === "pieces" || topic === "rows" ? [] : (reply?.legalMoves ?? []);
  const { title, text } = t.rules.topics[topic];
  const label = [title, ...arrows.map(({ notation }) => notation)].join(", ");
  return (
    <figure class="card">
      <div role="img" aria-label={label}>
        <Diagram position={reply?.position} variant={info.variant} arrows={arrows}>
          {topic === "rows" && <Rows />}
        </Diagram>
      </div>
      <figcaption>
        <h2>{title}</h2>
        <p>{problem ?? text}</p>
      </figcaption>
    </figure>
  );
}

/** Moves an example to the top of a larger draughts board, and mirrors it if a1 is light. */
function exampleFor(
  { variant, start }: VariantInfo,
  topic: Topic,
): { variant: Variant; fen: string } {
  if (isImpasse(variant)) return { variant: Variant.IMPASSE, fen: EXAMPLES[topic] };
  const size = start?.boardSize ?? 8;
  const fen = EXAMPLES[topic].replace(/([a-h])(\d)/g, (_, letter: string, rank: string) => {
    const file = "abcdefgh".indexOf(letter) + 1;
    return `${fileName(start?.a1Light ? size + 1 - file : file)}${Number(rank) + size - 8}`;
  });
  return { variant, fen };
}
