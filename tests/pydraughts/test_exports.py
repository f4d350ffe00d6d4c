"""An independent program, pydraughts, reads our exports to the same final position.

It misreads FEN starts, so these games begin from the usual one. `.ci/libraries` runs it.
"""

import random
import subprocess
import unittest

import grpc
from draughts import Board, Move
from draughts.PDN import PDNReader

from crownhead.v1 import board_pb2, game_pb2
from crownhead.v1.game_service_pb2 import (
    CreateGameRequest,
    ExportGameRequest,
    PlayMoveRequest,
)
from crownhead.v1.game_service_pb2_grpc import GameServiceStub
from crownhead.v1.player_service_pb2 import CreateGuestRequest
from crownhead.v1.player_service_pb2_grpc import PlayerServiceStub

SERVE = "target/debug/crownhead serve --listen 127.0.0.1:0 --store memory --no-rate-limits"
# Our variants that it has, its names for them, and how many whole games of each to play.
VARIANTS = [
    (board_pb2.VARIANT_CHECKERS, "english", 20),
    (board_pb2.VARIANT_INTERNATIONAL, "standard", 4),
    (board_pb2.VARIANT_RUSSIAN, "russian", 8),
    (board_pb2.VARIANT_BRAZILIAN, "brazilian", 8),
    (board_pb2.VARIANT_ITALIAN, "italian", 8),
]


def turn_and_pieces(fen: str) -> tuple[str, set[str]]:
    turn, *sides = fen.split(":")
    return turn, {side[0] + piece for side in sides for piece in side[1:].split(",") if piece}


class Exports(unittest.TestCase):
    def setUp(self) -> None:
        server = self.enterContext(
            subprocess.Popen(SERVE.split(), stdout=subprocess.PIPE, text=True)
        )
        self.addCleanup(server.terminate)
        assert server.stdout
        address = server.stdout.readline().removeprefix("listening on ").strip()
        channel = self.enterContext(grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]))
        name = 'Zoë "1-0" [x] {y} \\'
        guest = PlayerServiceStub(channel).CreateGuest(CreateGuestRequest(display_name=name))
        self.games = GameServiceStub(channel)
        self.player_id = guest.player.id
        self.token = [("authorization", f"Bearer {guest.token}")]

    def play(self, variant: board_pb2.Variant, seed: int, plies: int) -> game_pb2.Game:
        """Plays both sides at random, to the end of the game or for so many plies."""
        chance = random.Random(seed)
        settings = game_pb2.GameSettings(variant=variant)
        create = CreateGameRequest(settings=settings, opponent_id=self.player_id)
        game = self.games.CreateGame(create, metadata=self.token).game
        while game.legal_moves and game.ply < plies:
            move = PlayMoveRequest(game_id=game.id, move=chance.choice(game.legal_moves))
            game = self.games.PlayMove(move, metadata=self.token).game
        return game

    def export(self, game: game_pb2.Game) -> str:
        return self.games.ExportGame(ExportGameRequest(game_id=game.id)).pdn

    def test_a_file_of_exports_replays_to_the_same_positions(self) -> None:
        for variant, name, whole_games in VARIANTS:
            with self.subTest(variant=name):
                self.check(variant, name, [1, 2, 21] + [1000] * whole_games)

    def check(self, variant: board_pb2.Variant, name: str, lengths: list[int]) -> None:
        games = [self.play(variant, seed, plies) for seed, plies in enumerate(lengths)]
        records = PDNReader(pdn_text="\n".join(map(self.export, games))).games

        for game, record in zip(games, records, strict=True):
            with self.subTest(moves=record.moves):
                self.assertEqual((record.variant, len(record.moves)), (name, game.ply))
                board = Board(record.variant)
                for notation in record.moves:
                    # It keeps the standard's colon in Russian captures, and then cannot read it.
                    board.push(Move(board, pdn_move=notation.replace(":", "x")))
                self.assertEqual(turn_and_pieces(board.fen), turn_and_pieces(game.position.fen))
        moves = [move.replace(":", "x") for record in records for move in record.moves]
        self.assertTrue(any(move.count("x") > 1 for move in moves))


if __name__ == "__main__":
    unittest.main()
