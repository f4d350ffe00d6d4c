"""Runs a bot on a server."""

import argparse
import logging
import sys
import threading
from collections.abc import Collection, Iterator
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

import grpc

from crownhead import _arguments
from crownhead._merge import merged
from crownhead._native import VARIANTS
from crownhead._seat import OFFERS, Seat
from crownhead._seek import start_seek
from crownhead._strategy import Strategy, log
from crownhead.client import DEFAULT_ADDRESS, Client, Refusal, settings, variant_of
from crownhead.v1 import board_pb2
from crownhead.v1.game_pb2 import GAME_STATUS_FINISHED, GAME_STATUS_PLAYING, Game, TimeControl
from crownhead.v1.game_service_pb2 import (
    AbortGameRequest,
    CreateGameRequest,
    GetGameRequest,
    QuickMatchRequest,
    SeekRequest,
    WatchPlayerResponse,
)
from crownhead.v1.player_service_pb2 import UpdatePlayerRequest
from crownhead.v1.tournament_service_pb2 import (
    TOURNAMENT_STATUS_CANCELLED,
    TOURNAMENT_STATUS_FINISHED,
    WatchTournamentResponse,
)

__all__ = ["Options", "main", "run"]


@dataclass(frozen=True, kw_only=True)
class Options:
    """As the flags of the same names, which `--help` explains."""

    server: str = DEFAULT_ADDRESS
    name: str = "Python bot"
    token_file: Path | str | None = "bot.token"
    variant: str | None = None
    opponent: str | None = None
    join: str | None = None
    tournament: str | None = None
    clock: tuple[float, float] | None = None
    rated: bool = False
    bot_after: float | None = None
    games: int | None = None
    seconds: float = 1.0
    accept: Collection[str] = ()
    invitations: bool = True
    max_games: int = 32


def run(strategy: Strategy, options: Options | None = None) -> list[Game]:
    """Plays for ever, or until it can return `options.games` finished games or its tournament's."""
    options = options or Options()
    if unknown := set(options.accept) - OFFERS.keys():
        raise ValueError(f"the offers are {', '.join(OFFERS)}, not {unknown.pop()}")
    if options.bot_after is not None and options.opponent != "seek":
        raise ValueError("--bot-after needs --opponent seek")
    if options.tournament and options.games:
        raise ValueError("--games cannot go with --tournament, which is played to its end")
    with Client(options.server) as client:
        return _Runner(client, strategy, options).run()


class _Runner:
    """Reads the player's stream, finds and accepts games, and gives each to a `Seat`."""

    def __init__(self, client: Client, strategy: Strategy, options: Options) -> None:
        self.client, self.strategy, self.options = client, strategy, options
        self.settings = settings(options.variant or "checkers")
        self.settings.rated = options.rated
        if options.clock:
            initial, increment = (timedelta(seconds=part) for part in options.clock)
            self.settings.time_control.CopyFrom(TimeControl(initial=initial, increment=increment))
        self.player_id = client.identify(options.name, options.token_file).id
        # The latest revision of each unfinished game and invitation.
        self.unfinished: dict[str, Game] = {}
        self.seats: dict[str, Seat] = {}
        # The game that was asked for by `opponent`, until it ends.
        self.sought = ""
        # Gives the id of the game that an open seek finds.
        self.open_seek: Future[str] | None = None
        # Why it has stopped asking. It is raised once the games in play are over.
        self.refusal: Refusal | None = None
        self.finished: list[Game] = []
        self.is_tournament_over = False
        self.is_withdrawn = False
        # Games whose end was learnt by a call, and of which the stream may still bring old news.
        self.ended_unseen: set[str] = set()

    def run(self) -> list[Game]:
        # Only this tells others that they play a program: a person may have any name.
        self.client.call(self.client.players.UpdatePlayer, UpdatePlayerRequest(bot=True))
        if self.options.join:
            self.expect(self.client.join(self.options.join, accept_claims=True))
        try:
            self.follow_stream()
        finally:
            self.withdraw()
        if self.refusal:
            raise self.refusal
        return self.finished

    def follow_stream(self) -> None:
        has_caught_up = False
        for update in self.updates():
            if isinstance(update, WatchTournamentResponse):
                self.take_table(update)
            elif update.HasField("game"):
                self.take(update.game, update.server_time.ToNanoseconds())
            elif update.caught_up:
                has_caught_up = True
                print("invite", self.player_id, flush=True)
                self.look_for_missed_endings()
            if has_caught_up:
                self.find_games()
                if not self.seats and not self.wants_more():
                    return

    def updates(self) -> Iterator[WatchPlayerResponse | WatchTournamentResponse]:
        if not self.options.tournament:
            return self.client.watch_player()
        tournament = self.client.join_tournament(self.options.tournament)
        print(f"entered {tournament.settings.name!r}", flush=True)
        return merged(self.client.watch_player(), self.client.watch_tournament(tournament.id))

    def take_table(self, table: WatchTournamentResponse) -> None:
        own, tournament = table.own_standing, table.tournament
        # Whoever is withdrawn before the start has no line at all.
        is_withdrawn = own.withdrawn or not own.rank
        if tournament.status == TOURNAMENT_STATUS_FINISHED and own.rank:
            print(f"placed {own.rank} of {tournament.entrants}, with points: {own.points:g}")
        elif tournament.status == TOURNAMENT_STATUS_CANCELLED:
            print("the tournament was cancelled")
        elif is_withdrawn and not self.is_withdrawn:
            log.warning("withdrawn from the tournament; start the bot again to come back")
        self.is_withdrawn = is_withdrawn
        self.is_tournament_over = tournament.status >= TOURNAMENT_STATUS_FINISHED

    def find_games(self) -> None:
        try:
            self.take_what_the_seek_found()
            self.answer_invitations()
            self.ask_for_game()
        except Refusal as refusal:
            self.refusal = refusal

    def wants_more(self) -> bool:
        is_done = self.refusal or self.is_tournament_over
        return not is_done and len(self.finished) < (self.options.games or sys.maxsize)

    def withdraw(self) -> None:
        """So that nobody is paired with a bot that has gone. It tries once."""
        if (game := self.unfinished.get(self.sought)) and game.status < GAME_STATUS_PLAYING:
            with suppress(grpc.RpcError):
                self.client.games.AbortGame(
                    AbortGameRequest(game_id=game.id), 2, self.client.metadata()
                )

    def take(self, game: Game, server_time_ns: int) -> None:
        known = self.unfinished.get(game.id)
        if game.revision < (known.revision if known else 0) or game.id in self.ended_unseen:
            return
        self.unfinished[game.id] = game
        if game.status == GAME_STATUS_PLAYING and game.id not in self.seats and variant_of(game):
            options = self.options
            seat = Seat(self.client, self.player_id, self.strategy, options.seconds, options.accept)
            self.seats[game.id] = seat
            threading.Thread(target=seat.play, daemon=True).start()
        if game.status < GAME_STATUS_PLAYING and not (known or self.is_invitation(game)):
            # It may be left from the last run.
            self.sought = game.id
            print(f"waiting for {game.invited_player_id or 'an opponent'}", flush=True)
        if game.id in self.seats:
            self.seats[game.id].tell(game, server_time_ns)
        if game.status == GAME_STATUS_FINISHED:
            del self.unfinished[game.id]
            self.seats.pop(game.id, None)
            if known:
                self.report(game)

    def report(self, game: Game) -> None:
        result = game.result
        reason = board_pb2.EndReason.Name(result.reason).removeprefix("END_REASON_")
        if result.outcome == board_pb2.OUTCOME_VOID:
            if game.id == self.sought and result.reason == board_pb2.END_REASON_DECLINED:
                self.refusal = Refusal(f"{self.options.opponent} has declined the game", "DECLINED")
            verdict = "void"
        elif result.outcome == board_pb2.OUTCOME_DRAW:
            verdict = "drew"
        else:
            winner = game.white if result.winner == board_pb2.SIDE_WHITE else game.black
            verdict = "won" if winner.id == self.player_id else "lost"
        print(f"{verdict} {game.id}: {reason.lower().replace('_', ' ')}", flush=True)
        if verdict != "void" and (self.options.games or self.options.tournament):
            self.finished.append(game)

    def look_for_missed_endings(self) -> None:
        """A new stream says nothing of the games that finished before it."""
        for game_id in list(self.unfinished):
            reply = self.client.call(self.client.games.GetGame, GetGameRequest(game_id=game_id))
            if reply.game.status == GAME_STATUS_FINISHED:
                self.take(reply.game, reply.server_time.ToNanoseconds())
                self.ended_unseen.add(game_id)

    def is_invitation(self, game: Game) -> bool:
        return game.invited_player_id == self.player_id and game.status < GAME_STATUS_PLAYING

    def has_room(self) -> bool:
        seated = sum(not self.is_invitation(game) for game in self.unfinished.values())
        seated += self.open_seek is not None
        wanted = self.options.games or sys.maxsize
        return self.wants_more() and seated < min(
            self.options.max_games, wanted - len(self.finished)
        )

    def answer_invitations(self) -> None:
        """One that there is no room for waits."""
        client, options = self.client, self.options
        for game in [game for game in self.unfinished.values() if self.is_invitation(game)]:
            variants = [options.variant] if options.variant else VARIANTS
            try:
                if not (options.invitations and variant_of(game) in variants):
                    client.call(client.games.AbortGame, AbortGameRequest(game_id=game.id))
                    del self.unfinished[game.id]
                elif self.has_room():
                    self.expect(client.join(game.id, accept_claims=True))
            except Refusal as refusal:
                log.warning("refused in %s: %s", game.id, refusal)
                del self.unfinished[game.id]

    def ask_for_game(self) -> None:
        opponent = self.options.opponent
        if not opponent or self.open_seek or self.sought in self.unfinished or not self.has_room():
            return
        if opponent == "seek":
            request = SeekRequest(settings=self.settings)
            if self.options.bot_after is not None:
                request.bot_after.FromTimedelta(timedelta(seconds=self.options.bot_after))
            self.open_seek = start_seek(self.client, request)
            print("seeking an opponent", flush=True)
        else:
            game = self.game_against(opponent)
            self.sought = game.id
            self.expect(game)

    def take_what_the_seek_found(self) -> None:
        if (seek := self.open_seek) and seek.done():
            self.open_seek = None
            self.sought = seek.result()
            # The player's stream may be ahead of the seek's, or behind it.
            reply = self.client.call(self.client.games.GetGame, GetGameRequest(game_id=self.sought))
            if reply.game.status != GAME_STATUS_FINISHED:
                self.take(reply.game, reply.server_time.ToNanoseconds())

    def game_against(self, opponent: str) -> Game:
        client = self.client
        if opponent == "anyone":
            match = QuickMatchRequest(settings=self.settings)
            return client.call(client.games.QuickMatch, match).game
        request = CreateGameRequest(settings=self.settings, opponent_id=opponent)
        if (level := _arguments.level_in(opponent)) is not None:
            request.bot_level = level
        return client.call(client.games.CreateGame, request).game

    def expect(self, game: Game) -> None:
        """Takes a game from a reply, which has no `server_time` but is fresh."""
        self.take(game, game.update_time.ToNanoseconds())


def _clock(text: str) -> tuple[float, float]:
    initial, _, increment = text.partition("+")
    try:
        return _arguments.seconds(initial), _arguments.seconds(increment) if float(
            increment or 0
        ) else 0
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected seconds such as 300+3, not {text}") from None


def main(strategy: Strategy) -> None:
    """Runs the bot with the options on the command line."""
    parser = argparse.ArgumentParser(description=__doc__, argument_default=argparse.SUPPRESS)
    add, count = parser.add_argument, _arguments.count
    add("--server", metavar="ADDRESS", help=f"HOST:PORT or https://HOST ({DEFAULT_ADDRESS})")
    add("--name", help="shown to opponents; set at the first run")
    add("--token-file", metavar="FILE", help="keeps the bot's identity (bot.token)")
    add("--variant", choices=VARIANTS, help="play only this (accept all, and ask for checkers)")
    add("--opponent", metavar="WHO", help="ask for games: level:1 to 8, anyone, seek, or an id")
    add("--join", metavar="CODE", help="first take the empty seat of this game")
    add("--tournament", metavar="CODE", help="enter it, and stop when it is over")
    add("--clock", type=_clock, metavar="SECONDS+N", help="for those games (untimed)")
    add("--rated", action="store_true", help="for those games; needs --clock")
    add("--bot-after", type=_arguments.seconds, metavar="SECONDS", help="ends a seek (never)")
    add("--games", type=count, metavar="N", help="stop after so many (never)")
    add("--seconds", type=_arguments.seconds, help="the most to think about a move (1)")
    add("--accept", nargs="+", choices=OFFERS, help="offers to accept (none)")
    add("--no-invitations", dest="invitations", action="store_false", help="decline them all")
    add("--max-games", type=count, metavar="N", help="at once; other invitations wait (32)")
    # Scripts written for the first release may pass this. Moves are always sent as calls.
    add("--unary", action="store_true", help=argparse.SUPPRESS)
    flags = vars(parser.parse_args())
    flags.pop("unary", None)
    options = Options(**flags)
    logging.basicConfig(format="%(message)s")
    try:
        run(strategy, options)
    except Refusal as refusal:
        advice = f"\nTo become a new guest, delete {options.token_file}."
        is_a_stranger = refusal.reason.startswith(("TOKEN_", "PLAYER_DELETED"))
        sys.exit(f"{refusal}{advice if is_a_stranger else ''}")
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(130)
