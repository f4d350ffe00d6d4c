import type { VNode } from "preact";
import { Side } from "#proto/board";
import type { Game } from "#proto/game";
import { Judgement, type ReviewGameResponse } from "#proto/rules_service";
import type { History } from "../board/useScene";
import { variantOf } from "../game/record";
import { holdsBothSeats, nearSide, playerAt } from "../game/seat";
import { type Message, Status } from "../game/Status";
import { link } from "../route";
import { games } from "../server/clients";
import { useAnswer } from "../server/useAnswer";
import type { PageProps } from "../shell/lazy";
import { Loading, Unavailable } from "../ui/Placeholders";
import { PlayerLink } from "../ui/PlayerName";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { spokenMove } from "../words/names";
import { ScoreGraph } from "./ScoreGraph";
import { useBranching } from "./useBranching";
import { classOf, MARKS, useReview, whiteChances } from "./useReview";
import { Viewer } from "./Viewer";

export function ReviewPage({ details: [gameId = ""] }: PageProps): VNode {
  const { reply, problem } = useAnswer(`game ${gameId}`, (options) =>
    games.getGame({ gameId, includePositions: true }, options),
  );
  if (problem) return <Unavailable title={t.site.cannotShow} text={problem} />;
  return reply?.game ? <Review game={reply.game} played={reply} /> : <Loading />;
}

function Review({ game, played }: { game: Game; played: History }): VNode {
  const words = t.review;
  useTitle(words.title);
  const variant = variantOf(game);
  const { turns, problem, retry } = useReview(game.id);
  const { inGame, history, stepping, fork, branchOff } = useBranching(variant, played);
  const detour = fork !== undefined;

  const turn = turns[inGame.ply - 1];
  const marked = turns.filter(({ judgement }) => MARKS[judgement]);
  const next = marked.find(({ ply }) => ply > inGame.ply) ?? marked[0];
  const better = turn && MARKS[turn.judgement] ? turn.betterLine : [];
  const notations = better.map(({ notation }) => notation);

  const message: Message = detour
    ? {
        text: words.inPlaceOf(turn?.played?.notation ?? ""),
        no: { label: t.game.backToGame, act: () => inGame.show(inGame.ply) },
      }
    : {
        text: problem ?? describe(turn, notations[0], inGame.ply),
        yes: better[0] && { label: words.showLine, act: () => branchOff(notations) },
        no: problem
          ? { label: words.retry, act: retry }
          : next && { label: words.nextMistake, act: () => inGame.show(next.ply) },
      };
  const judged = turn && `${turn.played?.notation ?? ""}: ${words.judgements[turn.judgement]}`;

  const mark = (ply: number): VNode | undefined => {
    const judgement =
      (detour && ply > fork ? undefined : turns[ply - 1]?.judgement) ?? Judgement.GOOD;
    const name = words.judgements[judgement];
    return MARKS[judgement] ? (
      <b class={`mark ${classOf(judgement)}`} role="img" aria-label={name} title={name}>
        {MARKS[judgement]}
      </b>
    ) : undefined;
  };
  const tally = (side: Side): string => {
    const own = marked.filter(({ ply }) => played.positions[ply - 1]?.turn === side);
    return `${t.names.side(side)}: ${own.length}`;
  };

  return (
    <Viewer
      {...{ variant, history, stepping }}
      near={nearSide(game)}
      nameOf={(side) => !holdsBothSeats(game) && <PlayerLink player={playerAt(game, side)} />}
      arrow={detour ? undefined : better[0]}
      note={mark}
    >
      <header>
        <h1>{words.title}</h1>
        <a href={link("game", game.id)}>{words.toGame}</a>
      </header>
      <Status
        title={detour ? words.betterLine : (judged ?? words.title)}
        message={message}
        urgent={detour}
        spoken={spokenMove(history, stepping.ply)}
      />
      <figure hidden={problem !== undefined && turns.length === 0}>
        <ScoreGraph turns={turns} stepping={inGame} />
        <figcaption>
          {turns.length < game.ply
            ? words.progress(turns.length, game.ply)
            : `${words.marked} ${tally(Side.WHITE)} · ${tally(Side.BLACK)}`}
        </figcaption>
      </figure>
    </Viewer>
  );
}

function describe(
  turn: ReviewGameResponse | undefined,
  better: string | undefined,
  ply: number,
): string {
  if (!turn) return ply === 0 ? t.history.first : t.review.notYet;
  const chances = t.review.chances(Math.round(100 * whiteChances(turn)));
  return better ? `${t.review.better(better)} ${chances}` : chances;
}
