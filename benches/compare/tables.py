"""Each row's figures, in Markdown."""

from collections.abc import Callable, Iterable, Sequence

from .figures import Figures, number
from .rows import AUDIENCES, HIGH_RATE, LOW_RATE, STORES

SUBJECTS = {
    "stream": "Crownhead, PlayGames",
    "floor_stream": "Floor, PlayGames",
    "unary": "Crownhead, PlayMove",
    "floor_unary": "Floor, PlayMove",
    "colyseus": "Colyseus, tuned",
    "boardgame": "boardgame.io",
}
IDLE_SUBJECTS = {name: title.replace("PlayMove", "WatchPlayer") for name, title in SUBJECTS.items()}
DELAYS = {"p50 (ms)": "p50_ms", "p99 (ms)": "p99_ms"}


def markdown(head: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head_line, *lines = (f"| {' | '.join(cells)} |" for cells in (head, *rows))
    return "\n".join([head_line, "|---" * len(head) + "|", *lines])


def _grid(figures: Figures, corner: str, subjects: dict[str, str], columns: dict[str, str]) -> str:
    def cell(name: str) -> str:
        return figures.spread(name) if name in figures.samples else ""

    return markdown(
        [corner, *columns],
        (
            [title, *(cell(f"{subject}.{name}") for name in columns.values())]
            for subject, title in subjects.items()
        ),
    )


def _moves(figures: Figures) -> str:
    others = {
        "memory": "`PlayGames` with `--store memory`",
        "first_stream": "The first release, PlayGames",
        "first_unary": "The first release, PlayMove",
    }
    costs = {
        "At peak": "peak.cpu_us",
        f"At {LOW_RATE:,} a second": "low.cpu_us",
        f"At {HIGH_RATE:,} a second": "high.cpu_us",
    }
    delays = {
        f"At {LOW_RATE:,} a second, p50": "low.p50_ms",
        "At half of peak, p50": "half.p50_ms",
        "At half of peak, p99": "half.p99_ms",
    }
    return "\n\n".join(
        [
            _grid(figures, "CPU for a move (µs)", SUBJECTS | others, costs),
            _grid(figures, "Move to opponent (ms)", SUBJECTS, delays),
            f"Crownhead's peak was {figures.spread('stream.peak.rate')} moves a second on"
            f" `PlayGames`, and {figures.spread('unary.peak.rate')} with `PlayMove`. At"
            f" {LOW_RATE:,} a second, a move waited {figures.spread('stream.low.commit_ms')} ms"
            " for its commit.",
        ]
    )


def _players(figures: Figures) -> str:
    return _grid(figures, "A connected player", IDLE_SUBJECTS, {"Resident (KiB)": "kib"})


def _cluster(figures: Figures) -> str:
    columns = {
        "Peak (moves a second)": "peak.rate",
        "Nodes' CPU for a move (µs)": "peak.cpu_us",
        "PostgreSQL's (µs)": "peak.database_cpu_us",
    }
    columns |= {f"Half of peak, {title}": f"half.{name}" for title, name in DELAYS.items()}
    return _grid(figures, "Nodes", {"1": "1", "2": "2", "first": "1 of the first release"}, columns)


def _cores(figures: Figures) -> tuple[str, str]:
    one, two, threads = (figures.spread(f"{name}.cpu_us") for name in ("one", "two", "two_threads"))
    what = "CPU for a move on `PlayGames` at peak, on one core, on two, and with `--threads 2`"
    return what, f"{one}, {two} and {threads} µs"


def _stores(figures: Figures) -> tuple[str, str]:
    others = sum(STORES["with_history"])
    alone, among = (figures.spread(f"{name}.cpu_us") for name in ("alone", "with_history"))
    what = f"CPU for a `PlayMove` in 1,000 games at peak, alone and among {others:,} stored games"
    return what, f"{alone} and {among} µs"


def _spectators(figures: Figures) -> tuple[str, str]:
    audiences = " and ".join(f"{audience:,}" for audience in AUDIENCES)
    costs = " and ".join(figures.spread(f"{audience}.cpu_us") for audience in AUDIENCES)
    return (
        f"CPU for each spectator of a move, among {audiences}, at 3 moves a second",
        f"{costs} µs",
    )


def _bots(figures: Figures) -> tuple[str, str]:
    quiet, busy = (figures.spread(f"{subject}.p99_ms") for subject in ("quiet", "busy"))
    what = f"People's p99 at {LOW_RATE:,} a second, alone and beside 8 level-8 games for each core"
    return what, f"{quiet} and {busy} ms"


def _perft(figures: Figures) -> tuple[str, str]:
    checkers, international, impasse = (
        figures.spread(f"{game}.million_leaves")
        for game in ("checkers", "international", "impasse")
    )
    what = "`perft` of checkers, international and Impasse, on one thread with no hashing"
    return what, f"{checkers}, {international} and {impasse} million leaves a second"


def _soak(figures: Figures) -> tuple[str, str]:
    samples = figures.samples["server.resident_mib"]
    moves, sought, tournaments = (
        sum(figures.samples[f"load.{count}"])
        for count in ("moves", "seekers_moves", "finished_tournaments")
    )
    what = (
        f"Memory every 10 minutes, over {moves + sought:,.0f} moves, rated seeks and"
        f" {tournaments:,.0f} tournaments, with new guests and connections for each game"
    )
    return what, f"{', '.join(map(number, samples[9::10]))} MiB"


def _build(figures: Figures) -> tuple[str, str]:
    return "`cargo build --release` from nothing", f"{figures.spread('crownhead.seconds')} s"


# These rows have tables of their own.
TABLES: dict[str, Callable[[Figures], str]] = {
    "moves": _moves,
    "players": _players,
    "cluster": _cluster,
}
# These share one, each with a line that says what was measured and what came of it.
LINES: dict[str, Callable[[Figures], tuple[str, str]]] = {
    "cores": _cores,
    "stores": _stores,
    "spectators": _spectators,
    "bots": _bots,
    "perft": _perft,
    "soak": _soak,
    "build": _build,
}
