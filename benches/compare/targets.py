"""The targets, and whether a row's figures meet them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from .figures import Figures, number
from .rows import AUDIENCES, HIGH_RATE, LOW_RATE, SOAK_MINUTES, STORES

LOADS = {
    "peak": "at peak",
    "low": f"at {LOW_RATE:,} moves a second",
    "high": f"at {HIGH_RATE:,} moves a second",
}
WAYS = {"stream": "`PlayGames`", "unary": "`PlayMove`"}
# On a processor where the floor costs more than this share of Colyseus at peak, the targets for
# `PlayGames` are set against the floor.
CHEAP_FLOOR = 0.65


class Verdict(NamedTuple):
    what: str
    target: str
    measured: str
    met: bool


def _within(what: str, ratio: float, most: float, of: str) -> Verdict:
    return Verdict(what, f"at most {most:.3g}× {of}", f"{ratio:.2f}×", ratio <= most)


def _moves(figures: Figures) -> Iterator[Verdict]:
    is_cheap = figures.ratio("floor_stream.peak.cpu_us", "colyseus.peak.cpu_us") <= CHEAP_FLOOR
    base, name = ("colyseus", "Colyseus") if is_cheap else ("floor_stream", "the floor")
    at_peak, below_peak = (0.85, 1.0) if is_cheap else (1.3, 1.5)
    for load, words in LOADS.items():
        ratio = figures.ratio(f"stream.{load}.cpu_us", f"{base}.{load}.cpu_us")
        most = at_peak if load == "peak" else below_peak
        yield _within(f"CPU for a move on `PlayGames`, {words}", ratio, most, name)
    ratio = figures.ratio("unary.peak.cpu_us", "floor_unary.peak.cpu_us")
    yield _within("CPU for a `PlayMove` seen by two, at peak", ratio, 1.25, "the floor")
    ratio = figures.ratio("stream.low.p50_ms", "colyseus.low.p50_ms")
    yield _within(f"Move to opponent {LOADS['low']}, p50", ratio, 1, "Colyseus")
    for way, call in WAYS.items():
        p99, floor = (figures.median(f"{side}.half.p99_ms") for side in (way, f"floor_{way}"))
        most = 2 * floor + figures.median(f"{way}.low.commit_ms")
        what = f"Move to opponent with {call} at half of peak, p99"
        target = f"at most 2× the floor plus a commit: {number(most)} ms"
        yield Verdict(what, target, f"{number(p99)} ms", p99 <= most)


def _cores(figures: Figures) -> Iterator[Verdict]:
    ratio = figures.ratio("two.cpu_us", "one.cpu_us")
    yield _within("CPU for a move with two cores", ratio, 1.2, "one core")


def _games(figures: Figures) -> Iterator[Verdict]:
    kib = figures.median("crownhead.kib")
    what = "Memory for a cached game of 40 plies"
    yield Verdict(what, "at most 1 KiB", f"{figures.spread('crownhead.kib')} KiB", kib <= 1)


def _players(figures: Figures) -> Iterator[Verdict]:
    for way, call in (("unary", "`WatchPlayer`"), ("stream", "`PlayGames`")):
        ratio = figures.ratio(f"{way}.kib", f"floor_{way}.kib")
        yield _within(f"Memory for a player connected with {call}", ratio, 1.15, "the floor")


def _stores(figures: Figures) -> Iterator[Verdict]:
    worst = max(figures.ratio(f"{name}.cpu_us", "alone.cpu_us") for name in list(STORES)[1:])
    yield _within("CPU for a move in a large store, at worst", worst, 1.2, "a new store")


def _spectators(figures: Figures) -> Iterator[Verdict]:
    few, many = AUDIENCES
    ratio = figures.ratio(f"{many}.cpu_us", f"{few}.cpu_us")
    yield _within(f"CPU for each of {many:,} spectators", ratio, 1.25, f"each of {few:,}")


def _perft(figures: Figures) -> Iterator[Verdict]:
    ratio = figures.ratio("checkers.million_leaves", "first.million_leaves")
    target = "at least 1.5× the first release"
    yield Verdict("Checkers `perft 12`, leaves a second", target, f"{ratio:.2f}×", ratio >= 1.5)
    ratio = figures.ratio("checkers.million_leaves", "international.million_leaves")
    yield _within("International `perft 11`, time for a leaf", ratio, 1, "checkers")
    ratio = figures.ratio("checkers.million_leaves", "impasse.million_leaves")
    yield _within("Impasse `perft 6`, time for a leaf", ratio, 2, "checkers")


def _bots(figures: Figures) -> Iterator[Verdict]:
    ratio = figures.ratio("busy.p99_ms", "quiet.p99_ms")
    yield _within("People's p99 while bots fill the search pool", ratio, 2, "normal")


def _cluster(figures: Figures) -> Iterator[Verdict]:
    ratio = figures.ratio("1.peak.database_cpu_us", "first.peak.database_cpu_us")
    yield _within("PostgreSQL's own CPU for a move, at peak", ratio, 0.5, "the first release")
    p99 = figures.median("2.half.p99_ms")
    what = "Move to an opponent on another node, p99 at half of peak"
    yield Verdict(what, "under 20 ms", f"{number(p99)} ms", p99 < 20)


def _soak(figures: Figures) -> Iterator[Verdict]:
    samples = figures.samples["server.resident_mib"]
    ratio = max(samples[15:20]) / max(samples[10:15])
    what = "Memory after 20 minutes of coming and going"
    yield _within(what, ratio, 1.05, "that after 15")
    # A slow leak would pass the first check.
    ratio = max(samples) / max(samples[:-20])
    what = f"Memory after {SOAK_MINUTES} minutes of it"
    yield _within(what, ratio, 1.02, f"that after {SOAK_MINUTES - 20}")


def _build(figures: Figures) -> Iterator[Verdict]:
    ratio = figures.ratio("crownhead.seconds", "first.seconds")
    yield _within("A release build from nothing", ratio, 2, "the first release")


VERDICTS: dict[str, Callable[[Figures], Iterator[Verdict]]] = {
    "moves": _moves,
    "cores": _cores,
    "games": _games,
    "players": _players,
    "stores": _stores,
    "spectators": _spectators,
    "perft": _perft,
    "bots": _bots,
    "cluster": _cluster,
    "soak": _soak,
    "build": _build,
}
