import { useEffect, useRef } from "preact/hooks";
import { type Game, GameStatus } from "#proto/game";
import { sound } from "../ui/sound";

export function useSounds(game: Game): void {
  const heard = useRef(game);
  useEffect(() => {
    const before = heard.current;
    heard.current = game;
    if (game.status !== before.status) sound(game.status === GameStatus.PLAYING ? "start" : "end");
    else if (game.ply > before.ply) sound(game.lastMove?.captured.length ? "capture" : "move");
  }, [game]);
}
