"""Tournaments, against FIDE's checker and with bots that are not the server's own."""

import json
import random
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest
from programs import SERVER
from venue import Venue

from crownhead.client import Client, Refusal, settings
from crownhead.v1 import board_pb2, game_pb2
from crownhead.v1 import game_service_pb2 as games
from crownhead.v1 import tournament_service_pb2 as calls
from crownhead.v1.player_service_pb2 import DeletePlayerRequest

ROUND_ROBIN, SWISS = calls.TOURNAMENT_FORMAT_ROUND_ROBIN, calls.TOURNAMENT_FORMAT_SWISS


class Club:
    """A tournament whose rounds are started by hand, and whose games are decided by dice."""

    def __init__(self, venue: Venue, clients: ExitStack, seed: int, **fields) -> None:
        self.venue, self.clients, self.dice = venue, clients, random.Random(seed)
        self.organizer = self.guest("Organizer")[1]
        self.entrants: dict[str, Client] = {}
        request = calls.CreateTournamentRequest()
        request.settings.MergeFrom(
            calls.TournamentSettings(
                name="Club", game=settings("checkers"), manual_rounds=True, **fields
            )
        )
        request.settings.game.time_control.initial.FromSeconds(600)
        self.id = self.call("CreateTournament", request).tournament.id

    def guest(self, name: str) -> tuple[str, Client]:
        client = self.clients.enter_context(Client(self.venue.address))
        return client.identify(name).id, client

    def call(self, method: str, request):
        return self.organizer.call(getattr(self.organizer.tournaments, method), request)

    def enter(self) -> None:
        player_id, client = self.guest(f"Émile, Пётр {len(self.entrants)}")
        client.join_tournament(self.id)
        self.entrants[player_id] = client

    def table(self) -> calls.GetTournamentResponse:
        return self.call("GetTournament", calls.GetTournamentRequest(tournament_id=self.id))

    def play(self, has_mishaps: bool, takes_late_entries: bool) -> None:
        while (tournament := self.table().tournament).status <= calls.TOURNAMENT_STATUS_RUNNING:
            start = calls.StartTournamentRequest(tournament_id=self.id, round=tournament.round + 1)
            try:
                self.call("StartTournament", start)
            except Refusal:
                # The last game was forfeited a moment ago, and with that the tournament is over.
                assert self.table().tournament.status == calls.TOURNAMENT_STATUS_FINISHED
                return
            if takes_late_entries and tournament.round < 2:
                self.enter()
            in_play = games.ListGamesRequest(
                tournament_id=self.id, status=game_pb2.GAME_STATUS_PLAYING
            )
            for game in self.organizer.call(self.organizer.games.ListGames, in_play).games:
                self.decide(game, has_mishaps)
            if has_mishaps and self.dice.random() < 0.4 and self.entrants:
                self.leave_or_return(self.dice.choice(sorted(self.entrants)))

    def decide(self, game: game_pb2.Game, has_mishaps: bool) -> None:
        roll = self.dice.random()
        if has_mishaps and roll < 0.08:
            # A player who is deleted before its first move loses by forfeit.
            loser = self.entrants.pop(self.dice.choice([game.white.id, game.black.id]))
            loser.call(loser.players.DeletePlayer, DeletePlayerRequest())
            return
        outcome, winner = self.dice.choice(
            [
                (board_pb2.OUTCOME_WIN, board_pb2.SIDE_WHITE),
                (board_pb2.OUTCOME_WIN, board_pb2.SIDE_BLACK),
                (board_pb2.OUTCOME_DRAW, board_pb2.SIDE_UNSPECIFIED),
            ]
        )
        if has_mishaps and roll < 0.14:
            outcome, winner = board_pb2.OUTCOME_VOID, board_pb2.SIDE_UNSPECIFIED
        self.call(
            "RuleOnGame", calls.RuleOnGameRequest(game_id=game.id, outcome=outcome, winner=winner)
        )

    def leave_or_return(self, player_id: str) -> None:
        line = next(line for line in self.table().standings if line.player.id == player_id)
        if line.withdrawn:
            with suppress(Refusal):
                self.entrants[player_id].join_tournament(self.id)
        else:
            leave = calls.LeaveTournamentRequest(tournament_id=self.id, player_id=player_id)
            self.call("LeaveTournament", leave)

    def check(self, program: str, *options: str) -> dict:
        """What gacrux finds in the TRF. It exits with 0 whatever that is."""
        request = calls.ExportTournamentRequest(
            tournament_id=self.id, format=calls.TOURNAMENT_EXPORT_TRF
        )
        pieces = self.organizer.tournaments.ExportTournament(request)
        file = self.venue.folder / "club.trf"
        file.write_bytes("".join(piece.text for piece in pieces).encode("ascii"))
        command = [sys.executable, "-m", f"gacrux.{program}", "-i", str(file), *options]
        report = json.loads(subprocess.run(command, capture_output=True).stdout)
        assert report["status"]["code"] == 0, (report["status"], file.read_text())
        return report

    def assert_tie_breaks_agree(self, system: str, tie_break: str) -> None:
        found = self.check("tiebreakchecker", system, "-t", "PTS", tie_break)["tiebreakResult"][
            "competitors"
        ]
        lines = (self.venue.folder / "club.trf").read_text().splitlines()
        ranks = {int(line[4:8]): int(line[85:89]) for line in lines if line.startswith("001")}
        theirs = {ranks[it["cid"]]: [float(score) for score in it["tiebreakScore"]] for it in found}
        ours = {line.rank: [line.points, line.tie_break] for line in self.table().standings}
        assert theirs == ours, "\n".join(lines)


@pytest.mark.parametrize(
    ("entrants", "has_mishaps"), [(4, False), (7, False), (10, False), (9, True)]
)
def test_gacrux_agrees_with_the_berger_tables_and_sonneborn_berger(venue, entrants, has_mishaps):
    with ExitStack() as clients:
        club = Club(venue, clients, entrants, format=ROUND_ROBIN)
        for _ in range(entrants):
            club.enter()
        club.play(has_mishaps, takes_late_entries=False)
        club.assert_tie_breaks_agree("-p", "SB")
        for round_number in range(1, entrants + entrants % 2):
            report = club.check("pairingchecker", "-m", "berger", "-p", "-n", str(round_number))
            lines = (venue.folder / "club.trf").read_text().splitlines()
            cells = {
                int(it[4:8]): it[81 + 10 * round_number :][:6]
                for it in lines
                if it.startswith("001")
            }
            ours = {(own, int(cell[:4])) for own, cell in cells.items() if cell[5] != "b"}
            assert {tuple(pair) for pair in report["pairingResult"]["pairs"]} == ours


@pytest.mark.parametrize("seed", range(4))
def test_gacrux_agrees_with_buchholz_despite_byes_forfeits_and_withdrawals(venue, seed):
    with ExitStack() as clients:
        club = Club(venue, clients, seed, format=SWISS, rounds=6)
        for _ in range(11 + seed):
            club.enter()
        club.play(has_mishaps=True, takes_late_entries=True)
        club.assert_tie_breaks_agree("-s", "BH")


def test_the_runner_and_the_first_releases_bot_play_a_round_robin(venue: Venue, first_release):
    def organize(*arguments: str):
        return venue.run([SERVER[0], "tournament", *arguments, "--server", venue.address])

    code = organize("create", "--games-per-pairing=2", "--levels=1").finish()[-1].split()[-1]
    first_release("bot.py", "--token-file=old.token").expect("invite ")
    with Client(venue.address, (venue.folder / "old.token").read_text()) as old:
        old.join_tournament(code)
    runner = venue.starter("--tournament", code.lower())
    runner.expect("entered ")

    assert "Tournament: finished; games: 6" in organize("start", code).finish()
    for game_id in venue.game_ids():
        venue.played_out(game_id)
    printed = runner.finish()
    assert sum(line.startswith(("won", "drew", "lost")) for line in printed) == 4
    assert any(line.startswith("placed ") and " of 3," in line for line in printed)
