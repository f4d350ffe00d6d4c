"""A client that uses all that there is between friends, against older and simpler ones."""

from datetime import timedelta

import pytest
from venue import Venue

from crownhead.client import Client, settings, time_control_of
from crownhead.v1 import board_pb2, game_pb2
from crownhead.v1 import game_service_pb2 as calls
from crownhead.v1.game_pb2 import OFFER_KIND_CHANGE_CLOCK, Game, TimeControl

DAILY = TimeControl(per_move=timedelta(days=1))


def create(client: Client, **fields) -> Game:
    request = calls.CreateGameRequest(settings=settings("checkers"), with_code=True, **fields)
    request.settings.time_control.initial.FromSeconds(300)
    request.settings.first_move_time.FromSeconds(3_600)
    request.settings.flexible_clock = True
    return client.call(client.games.CreateGame, request).game


def offer_clock(client: Client, game: Game, control: TimeControl | None) -> Game:
    offer = calls.MakeOfferRequest(
        game_id=game.id,
        kind=OFFER_KIND_CHANGE_CLOCK,
        time_control=control,
        seen_revision=game.revision,
    )
    return client.call(client.games.MakeOffer, offer).game


@pytest.mark.parametrize("store", ["sqlite", "postgres"])
@pytest.mark.parametrize("options", [[], ["--unary"]])
def test_the_first_releases_bot_plays_a_whole_game(venue: Venue, first_release, store, options):
    venue.move_to(store)
    old = first_release("bot.py", *options)
    with Client(venue.address) as client:
        me = client.identify("Ada").id
        game = create(client, opponent_id=old.expect("invite "))
        assert len(game.code) == 8
        plies, heard = set(), 0
        for update in client.watch_player(remarks=True):
            game, heard = update.game, heard + update.HasField("remark")
            if game.HasField("result"):
                break
            if game.player_to_move_id != me or game.ply in plies:
                continue
            plies.add(game.ply)
            assert client.say(game.id, game_pb2.PHRASE_NICE_MOVE)
            offered = offer_clock(client, game, None if len(plies) % 4 == 2 else DAILY)
            if len(plies) in (2, 4):
                # The old bot answers no offer, so its player does, as if on another device.
                answer = calls.AnswerOfferRequest(
                    game_id=game.id,
                    kind=OFFER_KIND_CHANGE_CLOCK,
                    accept=True,
                    seen_revision=offered.revision,
                )
                with Client(venue.address, (venue.folder / "bot.token").read_text()) as other:
                    other.call(other.games.AnswerOffer, answer)
            elif len(plies) in (1, 3):
                withdraw = calls.WithdrawOfferRequest(game_id=game.id, kind=OFFER_KIND_CHANGE_CLOCK)
                client.call(client.games.WithdrawOffer, withdraw)
            play = calls.PlayMoveRequest(
                game_id=game.id,
                move=game.legal_moves[0],
                offer_draw=True,
                seen_revision=game.revision,
            )
            client.call(client.games.PlayMove, play)

    record = venue.played_out(game.id)
    assert heard and len(record.move_times) == game.ply
    assert time_control_of(game) == DAILY
    # It may have chosen one move twice, since each offer is a revision. The second is refused.
    assert all("refused in" in line for line in old.log)
    assert old.process.poll() is None


def test_the_runner_joins_by_a_code_and_accepts_a_clock(venue: Venue):
    with Client(venue.address) as client:
        client.identify("Ada")
        game = create(client, side=board_pb2.SIDE_BLACK)
        typed = f"{game.code[:4]}-{game.code[4:]}".lower()
        runner = venue.starter("--join", typed, "--accept", "clock", "--games", "1")
        revisions = client.watch_game(game)
        game = next(game for game in revisions if game.player_to_move_id)
        assert time_control_of(game) == game.settings.time_control
        offer_clock(client, game, DAILY)
        assert any(time_control_of(game) == DAILY for game in revisions)
        client.call(client.games.ResignGame, calls.ResignGameRequest(game_id=game.id))
        assert runner.finish()[-1] == f"won {game.id}: resignation"
        assert not client.say("no such game", game_pb2.PHRASE_HELLO)
