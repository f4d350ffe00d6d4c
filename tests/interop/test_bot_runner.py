"""The package's bot runner, with bots whose every step the test sees."""

import queue
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from datetime import timedelta

import pytest
from venue import Venue

from crownhead import Board, bot, level
from crownhead.client import Client, Refusal, settings
from crownhead.v1 import board_pb2, game_pb2
from crownhead.v1 import game_service_pb2 as calls
from crownhead.v1.game_pb2 import Game
from crownhead.v1.player_service_pb2 import DeletePlayerRequest


@pytest.fixture
def start(venue: Venue):
    """Runs a bot, by default for one game. Gives its id, and the future of its finished games."""
    tokens: list[str] = []

    def start(strategy, **options) -> tuple[str, Future]:
        file = venue.folder / f"{len(tokens)}.token"
        with Client(venue.address) as client:
            player_id = client.identify("Bot", file).id
            tokens.append(client.token)
        options = bot.Options(server=venue.address, token_file=file, **{"games": 1, **options})
        return player_id, threads.submit(bot.run, strategy, options)

    with ThreadPoolExecutor() as threads:
        yield start
        # This ends those that still run.
        for token in tokens:
            with Client(venue.address, token) as client:
                client.call(client.players.DeletePlayer, DeletePlayerRequest())


class Person:
    """Plays Black against a bot."""

    def __init__(self, venue: Venue, bot_id: str, variant="checkers", clock=None) -> None:
        self.client = Client(venue.address)
        self.client.identify("Person")
        request = calls.CreateGameRequest(
            settings=settings(variant), opponent_id=bot_id, side=board_pb2.SIDE_BLACK
        )
        if clock:
            request.settings.time_control.CopyFrom(clock)
        self.game = self.client.call(self.client.games.CreateGame, request).game
        self.revisions: Iterator[Game] = self.client.watch_game(self.game)

    def wait_for(self, condition) -> Game:
        self.game = next(game for game in self.revisions if condition(game))
        return self.game

    def move_at(self, ply: int) -> None:
        game = self.wait_for(lambda game: game.ply == ply and game.player_to_move_id)
        request = calls.PlayMoveRequest(game_id=game.id, move=game.legal_moves[0])
        self.client.call(self.client.games.PlayMove, request)

    def offer(self, kind) -> None:
        request = calls.MakeOfferRequest(game_id=self.game.id, kind=kind)
        self.client.call(self.client.games.MakeOffer, request)

    def end(self) -> board_pb2.GameResult:
        return self.wait_for(lambda game: game.HasField("result")).result


class Puppet:
    """A strategy that waits to be told what to do."""

    def __init__(self) -> None:
        self.asked: queue.SimpleQueue[tuple[Board, float]] = queue.SimpleQueue()
        self.orders: queue.SimpleQueue = queue.SimpleQueue()

    def __call__(self, board: Board, seconds: float):
        self.asked.put((board, seconds))
        return self.orders.get()(board)

    def moves(self) -> tuple[Board, float]:
        self.orders.put(lambda board: board.legal_moves[0])
        return self.asked.get()


def test_neither_offers_nor_a_takeback_make_it_search_a_position_again(venue: Venue, start) -> None:
    puppet = Puppet()
    person = Person(venue, start(puppet, accept=["takeback"])[0])
    person.move_at(0)
    puppet.moves()
    person.move_at(2)
    board, _ = puppet.asked.get()
    assert len(board.move_stack) == 3
    person.offer(game_pb2.OFFER_KIND_DRAW)
    person.offer(game_pb2.OFFER_KIND_ABANDON)
    puppet.orders.put(lambda board: board.legal_moves[0])
    assert not person.wait_for(lambda game: game.ply == 4).offers

    person.offer(game_pb2.OFFER_KIND_TAKEBACK)
    person.move_at(2)
    person.move_at(4)
    assert puppet.moves()[0].ply() == 5


def test_it_accepts_the_offers_that_it_is_told_to(venue: Venue, start) -> None:
    bot_id, finished = start(level(1), accept=["draw"])
    person = Person(venue, bot_id)
    person.move_at(0)
    person.wait_for(lambda game: game.ply == 2)
    person.offer(game_pb2.OFFER_KIND_ABANDON)
    person.wait_for(lambda game: not game.offers)
    person.offer(game_pb2.OFFER_KIND_DRAW)
    assert person.end().reason == finished.result()[0].result.reason
    assert person.game.result.reason == board_pb2.END_REASON_AGREEMENT


def test_after_a_failure_it_tries_again_and_then_resigns(venue: Venue, start, caplog) -> None:
    puppet = Puppet()
    person = Person(venue, start(puppet)[0])
    for order in [
        lambda board: board.pop() / 0,
        lambda board: str(board.legal_moves[0]),
        lambda board: "1-32",
        lambda board: None,
    ]:
        puppet.orders.put(order)
    person.move_at(0)
    person.move_at(2)
    assert person.end().reason == board_pb2.END_REASON_RESIGNATION
    assert caplog.text.count("the bot failed at Board('checkers'") == 3


def test_its_time_is_a_share_of_its_clock(venue: Venue, start) -> None:
    puppet = Puppet()
    clock = game_pb2.TimeControl(initial=timedelta(seconds=500), increment=timedelta(seconds=10))
    person = Person(venue, start(puppet, seconds=1000)[0], clock=clock)
    person.move_at(0)
    puppet.moves()
    person.move_at(2)
    assert 8 < puppet.moves()[1] <= 28


def test_it_declines_another_variant(venue: Venue, start) -> None:
    bot_id, _ = start(level(1), variant="russian")
    assert Person(venue, bot_id, "spanish").end().reason == board_pb2.END_REASON_DECLINED
    assert Person(venue, bot_id, "russian").wait_for(lambda game: game.ply == 1)


def test_two_bots_find_each_other_for_as_many_games_as_they_want(venue: Venue, start) -> None:
    options = {"opponent": "anyone", "variant": "international", "games": 2, "clock": (300, 1)}
    first, second = (start(level(n), **options)[1] for n in (1, 2))
    assert {game.id for game in first.result()} == {game.id for game in second.result()}
    for game in first.result():
        assert game.white.bot and game.settings.time_control.increment.seconds == 1
        venue.played_out(game.id)
    assert len(first.result()) == 2


def test_two_bots_that_seek_play_rated_games(venue: Venue, start) -> None:
    options = {"opponent": "seek", "rated": True, "clock": (60, 1), "games": 2}
    runs = [start(level(1), **options) for _ in range(2)]
    ours, theirs = ([game.id for game in finished.result()] for _, finished in runs)
    assert ours == theirs
    assert len(set(ours)) == 2
    with Client(venue.address) as client:
        client.identify("Spectator")
        record = client.call(client.games.GetGame, calls.GetGameRequest(game_id=ours[1]))
    assert {change.player_id for change in record.rating_changes} == {id for id, _ in runs}


def test_a_lonely_seek_ends_against_a_built_in_level(start) -> None:
    _, finished = start(level(1), opponent="seek", bot_after=0.1, variant="checkers")
    (game,) = finished.result()
    assert any(player.id.startswith("bot:") for player in (game.white, game.black))


def test_a_seek_that_cannot_be_rated_is_refused_at_once(start) -> None:
    with pytest.raises(Refusal, match=r"time[ _]control"):
        start(level(1), opponent="seek", rated=True)[1].result()


def test_it_stops_inviting_a_player_who_declines(venue: Venue, start) -> None:
    unwilling, _ = start(level(1), invitations=False)
    with pytest.raises(Refusal, match="declined"):
        start(level(1), opponent=unwilling)[1].result()


def test_it_learns_of_a_game_that_ended_while_it_was_away(venue: Venue, start) -> None:
    bot_id, finished = start(level(1))
    person = Person(venue, bot_id)
    person.move_at(0)
    person.wait_for(lambda game: game.ply == 2)
    usual_address, venue.address = venue.address, "127.0.0.1:0"
    for address in (venue.address, usual_address):
        venue.server.kill()
        venue.address = address
        venue.start_server()
        resign = calls.ResignGameRequest(game_id=person.game.id)
        venue.games.ResignGame(resign, metadata=person.client.metadata())
    assert [game.id for game in finished.result()] == [person.game.id]


def test_it_finishes_its_games_before_it_gives_up_on_a_player_who_declines(
    venue: Venue, start
) -> None:
    unwilling_id, token = venue.guest()
    bot_id, finished = start(level(1), opponent=unwilling_id, games=2)
    person = Person(venue, bot_id)
    person.move_at(0)
    invitations = venue.games.WatchPlayer(calls.WatchPlayerRequest(), metadata=token)
    invitation = next(update.game for update in invitations if update.HasField("game"))
    venue.games.AbortGame(calls.AbortGameRequest(game_id=invitation.id), metadata=token)
    person.move_at(2)
    person.wait_for(lambda game: game.ply == 4)
    assert not finished.done()
    resign = calls.ResignGameRequest(game_id=person.game.id)
    person.client.call(person.client.games.ResignGame, resign)
    with pytest.raises(Refusal, match="declined"):
        finished.result()


def test_a_token_may_end_with_a_line_break_but_not_hold_one(venue: Venue) -> None:
    player_id, ((_, header),) = venue.guest()
    token = header.removeprefix("Bearer ")
    assert Client(venue.address, f"{token}\r\n").identify("").id == player_id
    with pytest.raises(Refusal, match="one line"):
        Client(venue.address, f"{token}\n{token}").identify("")
