import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Move, Position } from "#proto/board";
import { Board } from "../board/Board";
import { Diagram } from "../board/Diagram";
import { Rows } from "../board/Rows";
import { viewOf } from "../board/square";
import { useScene } from "../board/useScene";
import { promptFor } from "../game/prompt";
import { link, openGame } from "../route";
import { callAsPlayer, newRequestId } from "../server/call";
import { games, rules } from "../server/clients";
import { useAnswer } from "../server/useAnswer";
import { infoOf } from "../server/variants";
import type { PageProps } from "../shell/lazy";
import { Button, LinkButton } from "../ui/Button";
import { Loading, Unavailable } from "../ui/Placeholders";
import { PlayerForm } from "../ui/PlayerForm";
import { useTitle } from "../ui/useTitle";
import { t } from "../words";
import { type Course, courseOf } from "./courses";
import { useAttempt } from "./useAttempt";

interface Place {
  course: Course;
  /** From 1. The number after the last step's is the first game. */
  number: number;
  linkTo: (number: number) => string;
}

export function TutorialPage({ details: [key = "impasse", wanted] }: PageProps): VNode {
  const course = courseOf(key);
  const number = Math.min(Math.max(Math.floor(Number(wanted)) || 1, 1), course.steps.length + 1);
  const place = { course, number, linkTo: (to: number) => link("learn", key, to) };
  const step = course.steps[number - 1];
  useTitle(`${step?.title ?? t.tutorial.firstGame} · ${course.title}`);

  const { reply, problem } = useAnswer(`lesson ${key} ${number}`, (options) =>
    rules.listLegalMoves({ variant: course.variant, fen: step?.fen }, options),
  );
  if (!step) return <FirstGame {...place} />;
  if (problem) return <Unavailable title={t.site.cannotShow} text={problem} />;
  if (!reply?.position) return <Loading />;
  return <Lesson {...place} step={step} position={reply.position} legal={reply.legalMoves} />;
}

interface LessonProps extends Place {
  step: Course["steps"][number];
  position: Position;
  legal: Move[];
}

function Lesson({ step, position, legal, ...place }: LessonProps): VNode {
  const { course, number, linkTo } = place;
  const { draft, isDone, mistake, pick, cancel } = useAttempt(
    course.variant,
    step,
    position,
    legal,
  );
  const scene = useScene({ moves: [], positions: [position] }, 0, draft);
  const [shown, setShown] = useState(false);
  const isMidway = draft.picks.length > 1;

  return (
    <div class="lesson">
      <header>
        <Progress {...place} />
        <h1>{step.title}</h1>
        <p>{step.text}</p>
      </header>
      <Board
        teaches
        variant={course.variant}
        view={viewOf(position, position.turn)}
        scene={scene}
        draft={draft}
        arrow={shown && !isDone ? legal.find(step.isGoal ?? (() => true)) : undefined}
        onPick={pick}
        onCancel={cancel}
      >
        {step.showsRows && <Rows />}
      </Board>
      <div class="stack">
        <div class={`card task ${isDone ? "done" : "urgent"}`} role="status">
          {mistake && <p class="wrong">{mistake}</p>}
          <p>{isDone ? step.done : step.task}</p>
          {isMidway && !isDone && !mistake && <small>{promptFor(draft).text}</small>}
        </div>
        <div class="buttons">
          {number > 1 && <LinkButton to={linkTo(number - 1)}>{t.tutorial.back}</LinkButton>}
          <Button disabled={isDone} onClick={() => setShown(true)}>
            {t.tutorial.showMe}
          </Button>
          <LinkButton primary={isDone} to={linkTo(number + 1)}>
            {isDone ? t.tutorial.next : t.tutorial.skip}
          </LinkButton>
        </div>
      </div>
    </div>
  );
}

function Progress({ course, number }: Place): VNode {
  const steps = course.steps.length + 1;
  const label = `${course.title} · ${t.tutorial.stepOf(number, steps)}`;
  return (
    <label class="progress">
      <small>{label}</small>
      <progress value={number} max={steps} />
    </label>
  );
}

function FirstGame(place: Place): VNode {
  const { course, number, linkTo } = place;
  const { variant } = course;
  const { start, key = "" } = infoOf(variant) ?? {};
  const play = async (signal: AbortSignal): Promise<void> => {
    const opponent = { case: "botLevel", value: 1 } as const;
    const request = {
      settings: { variant },
      side: start?.turn,
      opponent,
      requestId: newRequestId(),
    };
    openGame((await callAsPlayer(signal, (options) => games.createGame(request, options))).game);
  };
  return (
    <div class="lesson">
      <header>
        <Progress {...place} />
        <h1>{t.tutorial.firstGame}</h1>
        <p>
          {t.tutorial.aboutFirstGame} <a href={link("rules", key)}>{t.rules.withDiagrams}</a>
        </p>
      </header>
      <div class="frame">
        <Diagram position={start} variant={variant} />
      </div>
      <PlayerForm action={t.tutorial.playLevelOne} onSubmit={play}>
        <LinkButton to={linkTo(number - 1)}>{t.tutorial.back}</LinkButton>
      </PlayerForm>
    </div>
  );
}
