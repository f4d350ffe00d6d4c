"""A connection to a server that outlasts restarts and bad networks."""

import tempfile
import uuid
from collections.abc import Iterator
from pathlib import Path
from typing import Self, TypeVar

import grpc
from google.protobuf.message import Message

from crownhead._connection import Pauses, Refusal, follow, open_channel
from crownhead._native import VARIANTS, Board
from crownhead.v1 import board_pb2
from crownhead.v1.admin_service_pb2_grpc import AdminServiceStub
from crownhead.v1.game_pb2 import Game, GameSettings, Phrase, TimeControl
from crownhead.v1.game_service_pb2 import (
    GetGameRequest,
    JoinGameRequest,
    SayRequest,
    SeekRequest,
    SeekResponse,
    WatchGameRequest,
    WatchGameResponse,
    WatchPlayerRequest,
    WatchPlayerResponse,
)
from crownhead.v1.game_service_pb2_grpc import GameServiceStub
from crownhead.v1.player_pb2 import Player
from crownhead.v1.player_service_pb2 import (
    CreateGuestRequest,
    GetCurrentPlayerRequest,
    RefreshTokenRequest,
)
from crownhead.v1.player_service_pb2_grpc import PlayerServiceStub
from crownhead.v1.rules_service_pb2_grpc import RulesServiceStub
from crownhead.v1.tournament_service_pb2 import (
    JoinTournamentRequest,
    Tournament,
    WatchTournamentRequest,
    WatchTournamentResponse,
)
from crownhead.v1.tournament_service_pb2_grpc import TournamentServiceStub

__all__ = ["DEFAULT_ADDRESS", "Client", "Refusal", "settings", "time_control_of", "variant_of"]

DEFAULT_ADDRESS = "127.0.0.1:50051"

_Request = TypeVar("_Request", bound=Message)
_Reply = TypeVar("_Reply")

_CALL_SECONDS = 5
# A player's stream is opened again this often, and its token renewed.
_STREAM_SECONDS = 24 * 60 * 60


class Client:
    """The stubs, and the token that goes with every call. Threads may share it."""

    def __init__(self, address: str = DEFAULT_ADDRESS, token: str = "") -> None:
        """`address` is HOST:PORT, http://HOST:PORT or https://HOST."""
        self._channel = open_channel(address.strip())
        self._token_file: Path | None = None
        self.token = token
        self.is_closed = False
        self.admin = AdminServiceStub(self._channel)
        self.games = GameServiceStub(self._channel)
        self.players = PlayerServiceStub(self._channel)
        self.rules = RulesServiceStub(self._channel)
        self.tournaments = TournamentServiceStub(self._channel)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.is_closed = True
        self._channel.close()

    def metadata(self) -> tuple[tuple[str, str], ...]:
        """What to give a stub that is called directly."""
        token = self.token.strip()
        # gRPC would fail such a call in a way that looks like a broken connection.
        if not (token.isascii() and token.isprintable()):
            raise Refusal("a token is one line of ASCII", "TOKEN_INVALID")
        return (("authorization", f"Bearer {token}"),) if token else ()

    def call(
        self,
        method: "grpc.UnaryUnaryMultiCallable[_Request, _Reply]",
        request: _Request,
        timeout: float = _CALL_SECONDS,
    ) -> _Reply:
        """Sends a request until it is answered, or raises `Refusal`. `timeout` is for each try.

        It fills in a `request_id`. A move or an offer needs its `seen_revision` to be safe.
        """
        same = type(request)()
        same.CopyFrom(request)
        if getattr(same, "request_id", None) == "":
            setattr(same, "request_id", str(uuid.uuid4()))  # noqa: B010
        pauses = Pauses()
        while True:
            try:
                return method(same, metadata=self.metadata(), timeout=timeout)
            except grpc.RpcError as error:
                pauses.wait_or_raise(error)

    def identify(self, name: str, token_file: Path | str | None = None) -> Player:
        """Becomes the player of `token` or `token_file`, or else a new guest with this name.

        The file keeps a guest's token, renewed. Any other token in it is used as it is.
        """
        self._token_file = Path(token_file) if token_file else None
        if not self.token and self._token_file and self._token_file.exists():
            self.token = self._token_file.read_text(encoding="utf-8-sig").strip()
        if not self.token:
            guest = self.call(self.players.CreateGuest, CreateGuestRequest(display_name=name))
            self._keep(guest.token)
            return guest.player
        player = self.call(self.players.GetCurrentPlayer, GetCurrentPlayerRequest()).player
        self._renew()
        return player

    def watch_game(self, game: Game) -> Iterator[Game]:
        """This revision of a game, then each later one, to its end."""
        yield game

        def resume() -> "grpc._CallIterator[WatchGameResponse]":
            after = game.revision
            request = WatchGameRequest(game_id=game.id, after_revision=after, heartbeats=True)
            return self.games.WatchGame(request, metadata=self.metadata())

        for update in follow(resume):
            if update.HasField("game"):
                game = update.game
                yield game

    def join(self, id_or_code: str, accept_claims: bool = False) -> Game:
        """Takes the empty seat of a game."""
        request = JoinGameRequest(game_id=id_or_code, accept_claims=accept_claims)
        return self.call(self.games.JoinGame, request).game

    def say(self, game_id: str, phrase: Phrase) -> bool:
        """Says a phrase now or not at all, since a retry might say it late or twice."""
        try:
            self.games.Say(
                SayRequest(game_id=game_id, phrase=phrase), _CALL_SECONDS, self.metadata()
            )
        except grpc.RpcError:
            return False
        return True

    def watch_player(self, remarks: bool = False) -> Iterator[WatchPlayerResponse]:
        """The player's games and invitations, for ever. Each new connection sends all again."""

        def begin() -> "grpc._CallIterator[WatchPlayerResponse]":
            self._renew()
            request = WatchPlayerRequest(heartbeats=True, all_variants=True, remarks=remarks)
            return self.games.WatchPlayer(request, _STREAM_SECONDS, self.metadata())

        return follow(begin)

    def seek(self, request: SeekRequest) -> Iterator[SeekResponse]:
        """News of the wait for an opponent. The last message has the game."""
        same = SeekRequest()
        same.CopyFrom(request)
        same.request_id = same.request_id or str(uuid.uuid4())
        return follow(lambda: self.games.Seek(same, metadata=self.metadata()))

    def join_tournament(self, id_or_code: str) -> Tournament:
        """Enters it, or comes back to it. Its games then come on `watch_player`."""
        request = JoinTournamentRequest(tournament_id=id_or_code)
        return self.call(self.tournaments.JoinTournament, request).tournament

    def watch_tournament(self, tournament_id: str) -> Iterator[WatchTournamentResponse]:
        """Its table as it stands and then as it changes, to its end."""
        request = WatchTournamentRequest(tournament_id=tournament_id, heartbeats=True)
        updates = follow(
            lambda: self.tournaments.WatchTournament(request, metadata=self.metadata())
        )
        return (update for update in updates if update.HasField("tournament"))

    def board(self, game_id: str) -> Board:
        """A game as it stands, with its moves."""
        request = GetGameRequest(game_id=game_id, view=board_pb2.GAME_VIEW_COMPACT)
        record = self.call(self.games.GetGame, request)
        board = Board(variant_of(record.game), record.game.settings.start_fen)
        for move in record.moves:
            board.push(move.notation)
        return board

    def _renew(self) -> None:
        try:
            self._keep(self.call(self.players.RefreshToken, RefreshTokenRequest()).token)
        except Refusal as refusal:
            # That is the answer to a token from an app's own sign-in, which also renews it.
            if refusal.reason != "INVALID_REQUEST":
                raise

    def _keep(self, token: str) -> None:
        self.token = token
        if self._token_file:
            # A temporary file is private to its owner, and renaming it cannot leave half a token.
            with tempfile.NamedTemporaryFile("w", dir=self._token_file.parent, delete=False) as new:
                new.write(token)
            Path(new.name).replace(self._token_file)


def settings(variant: str) -> GameSettings:
    """Those of an untimed game of a variant such as "checkers"."""
    return GameSettings(variant=_name_in_contract(Board(variant).variant))


def time_control_of(game: Game) -> TimeControl | None:
    """The one in force, which the players may have changed."""
    if not game.HasField("clock"):
        return None
    return (
        game.clock.time_control
        if game.clock.HasField("time_control")
        else game.settings.time_control
    )


def variant_of(game: Game) -> str:
    """Its key, or "" for a variant that is newer than this package."""
    numbers = {board_pb2.Variant.Value(_name_in_contract(key)): key for key in VARIANTS}
    return numbers.get(game.settings.variant, "")


def _name_in_contract(variant: str) -> str:
    return "VARIANT_" + variant.upper().replace("-", "_")
