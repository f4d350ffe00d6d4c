"""What is measured. A row measures each of its subjects once, and is run several times."""

import json
import re
import time
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cached_property

from . import ROOT, Failure, load, machine, servers
from .figures import Figures
from .load import Outcome, measure
from .process import Process
from .programs import Programs, output, unpack_first_release
from .servers import Server

# Low enough for the slowest peer to keep up with.
LOW_RATE = 1_000
HIGH_RATE = 5_000
PEERS = ("colyseus", "boardgame")
# After this, the server has packed every game that nobody uses.
IDLE_SECONDS = 22
# The unfinished and finished games that are in the store beside the active ones.
STORES = {
    "alone": (0, 0),
    "among_10k": (9_000, 0),
    "among_100k": (99_000, 0),
    "with_history": (99_000, 1_000_000),
}
AUDIENCES = (1_000, 10_000)
CORES_ROUNDS = 5
# Well past the hour for which a node remembers the end of a player's stream.
SOAK_MINUTES = 90


@dataclass
class Lab:
    programs: Programs
    # Holds what lasts for all runs.
    resources: ExitStack
    # Multiplies every time and count; 1 except in a smoke test.
    scale: float

    def timed(self, server: Server, warmup: float, **flags: float | str | bool) -> Outcome:
        return measure(server, warmup=warmup * self.scale, duration=3 * self.scale, **flags)

    @cached_property
    def stores(self) -> dict[str, str]:
        folder = self.resources.enter_context(servers.scratch_folder())
        for name, counts in STORES.items():
            unfinished, finished = (str(round(count * self.scale**2)) for count in counts)
            fill = ["--fill", str(folder / name), "--unfinished", unfinished]
            output([self.programs.path("startup"), *fill, "--finished", finished])
        return {name: f"sqlite:{folder / name}" for name in STORES}


def moves(lab: Lab, figures: Figures) -> None:
    """CPU for a move and its delay, beside the floor, the peers and the first release"""
    for way, stream in (("stream", True), ("unary", False)):
        with servers.crownhead(lab.programs) as server:
            peak = lab.timed(server, 0.5, stream=stream)
            figures.add(f"{way}.peak", **peak.summary())
            rates = {"low": LOW_RATE, "half": peak.report["moves_per_second"] / 2}
            rates |= {"high": HIGH_RATE} if stream else {}
            _at_rates(lab, figures, way, server, rates, stream=stream)
        with servers.floor(lab.programs, peak.report["game_bytes"]) as server:
            _at_rates(lab, figures, f"floor_{way}", server, {"peak": 0} | rates, stream=stream)
        with servers.crownhead(lab.programs, build="first") as server:
            rates = {"peak": 0, "low": LOW_RATE}
            _at_rates(lab, figures, f"first_{way}", server, rates, stream=stream)
    with servers.crownhead(lab.programs, "memory") as server:
        _at_rates(lab, figures, "memory", server, {"peak": 0}, stream=True)
    for name in PEERS:
        with servers.peer(lab.programs, name) as server:
            # The first warm-up is long enough for the compilers of both Node processes.
            figures.add(f"{name}.peak", **lab.timed(server, 3).summary())
            figures.add(f"{name}.low", **lab.timed(server, 1, rate=LOW_RATE).summary())
            if name == "colyseus":
                figures.add(f"{name}.high", **lab.timed(server, 1, rate=HIGH_RATE).summary())


def _at_rates(
    lab: Lab, figures: Figures, subject: str, server: Server, rates: dict[str, float], stream: bool
) -> None:
    """A rate of 0 is the peak."""
    for name, rate in rates.items():
        outcome = lab.timed(server, 0.5, stream=stream, **({"rate": rate} if rate else {}))
        figures.add(f"{subject}.{name}", **outcome.summary())


def cores(lab: Lab, figures: Figures) -> None:
    """CPU for a move on one core and on two"""
    one, two = machine.SERVER_CORES, machine.ALL_CORES[:2]
    subjects = (("one", one, ()), ("two", two, ()), ("two_threads", two, ("--threads", "2")))
    # They differ by less than a machine's speed wanders in a minute, so they take quick turns.
    for subject, allowed, flags in subjects * CORES_ROUNDS:
        with servers.crownhead(lab.programs, cores=allowed, flags=flags) as server:
            figures.add(subject, cpu_us=lab.timed(server, 0.5, stream=True).summary()["cpu_us"])


def games(lab: Lab, figures: Figures) -> None:
    """Memory for an unfinished game"""
    count = round(5_000 * lab.scale)

    def kib_after_more_games(server: Server) -> int:
        _resident_kib(server, idle_games=count)
        time.sleep(IDLE_SECONDS * lab.scale)
        return server.resident_kib()

    with servers.crownhead(lab.programs) as server:
        # The first games also fill caches and buffers that do not grow with the later ones.
        before, *_, after = (kib_after_more_games(server) for _ in range(3))
        figures.add("crownhead", kib=(after - before) / (2 * count))


def players(lab: Lab, figures: Figures) -> None:
    """Memory for a connected player"""

    def add(subject: str, server: Server, count: float, **flags: bool) -> None:
        before = _resident_kib(server, idle_players=2, **flags)
        after = _resident_kib(server, idle_players=count, **flags)
        figures.add(subject, kib=(after - before) / count)

    for way, stream in (("unary", False), ("stream", True)):
        with servers.crownhead(lab.programs) as server:
            add(way, server, 4_000 * lab.scale, stream=stream)
        with servers.floor(lab.programs) as server:
            add(f"floor_{way}", server, 4_000 * lab.scale, stream=stream)
    for name in PEERS:
        with servers.peer(lab.programs, name) as server:
            add(name, server, 2_000 * lab.scale)


def _resident_kib(server: Server, **flags: float | bool) -> int:
    return measure(server, games=1, rate=10, warmup=0, duration=0.2, **flags).resident_kib


def stores(lab: Lab, figures: Figures) -> None:
    """CPU for a move as the store grows"""
    for name, store in lab.stores.items():
        with servers.crownhead(lab.programs, store) as server:
            # Long enough for games to end and start, which is what touches the history.
            games, warmup, duration = (amount * lab.scale for amount in (1_000, 5, 10))
            outcome = measure(server, games=games, warmup=warmup, duration=duration)
            figures.add(name, **outcome.summary())


def spectators(lab: Lab, figures: Figures) -> None:
    """CPU for an update to a large audience"""
    for audience in AUDIENCES:
        with servers.crownhead(lab.programs) as server:
            flags = {"games": 1, "rate": 3 / lab.scale, "spectators": audience * lab.scale**2}
            outcome = lab.timed(server, 0.3, **flags)
            figures.add(str(audience), cpu_us=outcome.cpu_us_for_each("spectator_updates"))


def perft(lab: Lab, figures: Figures) -> None:
    """Move generation"""
    for subject, build, variant, depth in (
        ("checkers", "crownhead", "checkers", 12),
        ("first", "first", "checkers", 12),
        ("international", "crownhead", "international", 11),
        ("impasse", "crownhead", "impasse", 6),
    ):
        depth = depth if lab.scale >= 1 else depth // 2
        command = [lab.programs.path(build), "perft", variant, str(depth)]
        with Process(machine.on_cores(machine.SERVER_CORES, command)) as counting:
            counting.finish()
            rate = re.search(r"([\d.]+) million leaves", counting.log())
        if not rate:
            raise Failure("crownhead perft reported no rate")
        figures.add(subject, million_leaves=float(rate[1]))


def bots(lab: Lab, figures: Figures) -> None:
    """People's moves while bots keep the search pool full"""
    with servers.crownhead(lab.programs, cores=None) as server:
        figures.add("quiet", **lab.timed(server, 0.5, rate=LOW_RATE).summary())
        busy = lab.timed(server, 1, rate=LOW_RATE, bots=8 * len(machine.ALL_CORES))
        figures.add("busy", **busy.summary())


def cluster(lab: Lab, figures: Figures) -> None:
    """One and two nodes on PostgreSQL, beside the first release"""
    for subject, build, nodes in (
        ("1", "crownhead", 1),
        ("2", "crownhead", 2),
        ("first", "first", 1),
    ):
        with (
            servers.postgres() as url,
            servers.crownhead(lab.programs, url, build=build, nodes=nodes, cores=None) as server,
        ):
            peak = lab.timed(server, 1, stream=True)
            half = lab.timed(server, 0.3, stream=True, rate=peak.report["moves_per_second"] / 2)
        figures.add(f"{subject}.peak", **peak.summary())
        figures.add(f"{subject}.half", **half.summary())


def soak(lab: Lab, figures: Figures) -> None:
    """Memory over 90 minutes of games, seeks, tournaments and connections that come and go"""
    minute = 60 * lab.scale
    flags: load.Flags = {"games": 20, "rate": 100, "spectators": 10, "churn": True}
    flags |= {"warmup": 0, "duration": SOAK_MINUTES * minute, "timeout": "2m"}
    ways: list[load.Flags] = [{"view": "full"}, {"stream": True, "seekers": 6, "tournaments": 2}]
    with servers.crownhead(lab.programs, cores=None) as server, ExitStack() as stack:
        loads = [stack.enter_context(load.start(server, flags | way)) for way in ways]
        for each in loads:
            each.line('{"measuring"')
        start = time.monotonic()
        for passed in range(1, SOAK_MINUTES + 1):
            # Just before the minute, so that the last sample is taken under load too.
            time.sleep(max(0, start + (passed - 0.05) * minute - time.monotonic()))
            figures.add("server", resident_mib=server.resident_kib() / 1024)
            for stopped in (each for each in loads if not each.is_running()):
                stopped.finish()
        for each in loads:
            report = json.loads(each.line("{"))
            counts = ("moves", "seekers_moves", "finished_tournaments")
            figures.add("load", **{count: report[count] for count in counts})
            each.finish()


def build(lab: Lab, figures: Figures) -> None:
    """The time of a release build from nothing, beside that of the first release"""
    with servers.scratch_folder() as scratch:
        unpack_first_release(scratch / "first")
        for subject, source in (("crownhead", ROOT), ("first", scratch / "first")):
            output(["cargo", "fetch", "--locked"], source)
            started, target = time.monotonic(), str(scratch / f"{subject}-target")
            output(["cargo", "build", "--quiet", "--release", "--target-dir", target], source)
            figures.add(subject, seconds=time.monotonic() - started)


@dataclass(frozen=True)
class Row:
    measure: Callable[[Lab, Figures], None]
    # What must be built for it.
    needs: tuple[str, ...] = ("crownhead",)
    # A long row is measured once, and only if it is asked for.
    is_long: bool = False


ROWS = {
    "moves": Row(moves, ("crownhead", "floor", "first", "peers")),
    "cores": Row(cores),
    "games": Row(games),
    "players": Row(players, ("crownhead", "floor", "peers")),
    "stores": Row(stores, ("crownhead", "startup")),
    "spectators": Row(spectators),
    "perft": Row(perft, ("crownhead", "first")),
    "bots": Row(bots),
    "cluster": Row(cluster, ("crownhead", "first")),
    "soak": Row(soak, is_long=True),
    "build": Row(build, (), is_long=True),
}
