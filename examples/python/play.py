"""Plays one game as a new guest, with random moves."""

import argparse
import random
import sys

from crownhead import VARIANTS
from crownhead.client import DEFAULT_ADDRESS, Client, Refusal, settings
from crownhead.v1 import board_pb2
from crownhead.v1.game_pb2 import Game
from crownhead.v1.game_service_pb2 import CreateGameRequest, PlayMoveRequest, QuickMatchRequest

VERDICTS = {board_pb2.SIDE_WHITE: "White wins", board_pb2.SIDE_BLACK: "Black wins"}


def find_game(client: Client, variant: str, bot_level: int, invited: str) -> Game:
    if bot_level:
        create = CreateGameRequest(settings=settings(variant), bot_level=bot_level)
    elif invited:
        create = CreateGameRequest(settings=settings(variant), opponent_id=invited)
    else:
        match = QuickMatchRequest(settings=settings(variant))
        return client.call(client.games.QuickMatch, match).game
    return client.call(client.games.CreateGame, create).game


def move(client: Client, game: Game) -> None:
    chosen = random.choice(game.legal_moves)
    request = PlayMoveRequest(game_id=game.id, move=chosen, seen_revision=game.revision)
    try:
        client.call(client.games.PlayMove, request)
    except Refusal as refusal:
        # The game went on without this move, and the stream will say how.
        if refusal.reason not in ("STALE_REVISION", "GAME_FINISHED"):
            raise


def play(client: Client, variant: str, bot_level: int, invited: str) -> None:
    me = client.identify("Python example")
    first = find_game(client, variant, bot_level, invited)
    print("game", first.id, flush=True)
    ply = 0
    for game in client.watch_game(first):
        if game.ply > ply:
            print(f"{game.ply}. {game.last_move.notation}", flush=True)
        ply = game.ply
        if game.player_to_move_id == me.id:
            move(client, game)
    verdict = VERDICTS.get(game.result.winner, "No winner")
    print(f"{verdict}: {board_pb2.EndReason.Name(game.result.reason)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default=DEFAULT_ADDRESS, metavar="ADDRESS")
    parser.add_argument("--variant", default="checkers", choices=VARIANTS)
    opponent = parser.add_argument_group("opponent (by default, a quick match)")
    either = opponent.add_mutually_exclusive_group()
    either.add_argument("--bot", type=int, default=0, choices=range(1, 9), help="a built-in level")
    either.add_argument("--invite", default="", metavar="PLAYER", help="the id that bot.py prints")
    args = parser.parse_args()
    try:
        with Client(args.server) as client:
            play(client, args.variant, args.bot, args.invite)
    except (Refusal, ValueError) as error:
        sys.exit(str(error))
