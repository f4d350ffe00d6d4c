import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Side } from "#proto/board";
import { GameStatus, type Presence } from "#proto/game";
import { Board } from "../board/Board";
import { opposite, viewOf } from "../board/square";
import { useScene } from "../board/useScene";
import { timeControlOf } from "../clocks";
import { Download } from "../history/Download";
import { MoveList } from "../history/MoveList";
import { Stepper } from "../history/Stepper";
import { useStepping } from "../history/useStepping";
import { stopSeekingToPlay } from "../home/seek";
import { HowToPlay } from "../rules/HowToPlay";
import { t } from "../words";
import { moveTime, termsName, variantName } from "../words/names";
import { Finished } from "./Finished";
import { Invitation } from "./Invitation";
import { MoveEntry } from "./MoveEntry";
import { PlayerBar } from "./PlayerBar";
import { Playing } from "./Playing";
import { type GameRecord, variantOf } from "./record";
import { mySide, nearSide, needsMeNow } from "./seat";
import { useCommands } from "./useCommands";
import type { Accept } from "./useGame";
import { useHint } from "./useHint";
import { useSounds } from "./useSounds";
import { useTurn } from "./useTurn";

interface Props {
  record: GameRecord;
  presence: Presence | undefined;
  accept: Accept;
}

/** A game as its players and spectators see it: the board, and everything around it. */
export function Table({ record, presence, accept }: Props): VNode {
  const { game, positions, moveTimesMs } = record;
  const variant = variantOf(game);
  const waiting = game.status === GameStatus.WAITING;
  const playing = game.status === GameStatus.PLAYING;

  const stepping = useStepping(game.ply);
  const { ply } = stepping;
  const [flipped, setFlipped] = useState(false);
  const bottom = flipped ? opposite(nearSide(game)) : nearSide(game);

  const turn = useTurn(game, ply === game.ply, accept);
  const hint = useHint(record);
  const commands = useCommands(game, accept);
  const scene = useScene(record, ply, turn.draft);
  useSounds(game);
  const isLive = needsMeNow(game);
  useEffect(() => (isLive ? stopSeekingToPlay() : undefined), [isLive]);

  const bar = (side: Side): VNode => (
    <PlayerBar record={record} presence={presence} side={side} position={positions[ply]} />
  );
  return (
    <div class={waiting ? "table not-started" : "table"}>
      {bar(opposite(bottom))}
      <Board
        variant={variant}
        view={viewOf(game.position, bottom)}
        scene={scene}
        draft={turn.draft}
        arrow={turn.open ? hint.move : undefined}
        onPick={turn.pick}
        onCancel={turn.cancel}
      />
      {bar(bottom)}

      <div class="panel">
        <header>
          <h1>{variantName(variant)}</h1>
          <span>{termsName(timeControlOf(game), game.settings?.rated)}</span>
        </header>
        {waiting && <Invitation game={game} accept={accept} commands={commands} />}
        {playing && <Playing {...{ record, presence, stepping, turn, hint, commands }} />}
        {game.result && <Finished record={record} result={game.result} ply={ply} />}
        {!waiting && (
          <section class="card history" aria-label={t.history.moves}>
            <MoveList
              variant={variant}
              history={record}
              stepping={stepping}
              note={(at) => <small>{moveTime(moveTimesMs[at - 1])}</small>}
            />
            {playing && mySide(game) !== undefined && <MoveEntry turn={turn} />}
            <Stepper stepping={stepping} onFlip={() => setFlipped(!flipped)}>
              <Download gameId={game.id} />
            </Stepper>
          </section>
        )}
        <HowToPlay variant={variant} />
      </div>
    </div>
  );
}
