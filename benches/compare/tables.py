"""Each row's figures in full, in Markdown."""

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
        "two_cores": "`PlayGames` on two cores",
        "two_threads": "The same with `--threads 2`",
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


def _stores(figures: Figures) -> str:
    subjects = {
        name: f"{unfinished + 1_000:,} unfinished, {finished:,} finished"
        for name, (unfinished, finished) in STORES.items()
    }
    columns = {"CPU for a move (µs)": "cpu_us", "Resident (MiB)": "resident_mib"}
    return _grid(figures, "Games in the store", subjects, columns)


def _spectators(figures: Figures) -> str:
    subjects = {str(audience): f"{audience:,}" for audience in AUDIENCES}
    return _grid(figures, "Spectators", subjects, {"CPU for each, for a move (µs)": "cpu_us"})


def _perft(figures: Figures) -> str:
    subjects = {
        "checkers": "`perft checkers 12`",
        "first": "The same in the first release",
        "international": "`perft international 11`",
        "impasse": "`perft impasse 6`",
    }
    return _grid(figures, "Command", subjects, {"Million leaves a second": "million_leaves"})


def _bots(figures: Figures) -> str:
    subjects = {"quiet": "No bots", "busy": "The pool is full"}
    return _grid(figures, "People's moves", subjects, DELAYS)


def _cluster(figures: Figures) -> str:
    columns = {
        "Peak (moves a second)": "peak.rate",
        "Nodes' CPU for a move (µs)": "peak.cpu_us",
        "PostgreSQL's (µs)": "peak.database_cpu_us",
    }
    columns |= {f"Half of peak, {title}": f"half.{name}" for title, name in DELAYS.items()}
    return _grid(figures, "Nodes", {"1": "1", "2": "2", "first": "1 of the first release"}, columns)


def _soak(figures: Figures) -> str:
    samples = figures.samples["server.resident_mib"]
    minutes = [1, *range(2, len(samples) + 1, 2)]
    resident = ["Resident (MiB)", *(number(samples[minute - 1]) for minute in minutes)]
    moves, games, sought, tournaments = (
        f"{sum(figures.samples[f'load.{count}']):,.0f}"
        for count in ("moves", "finished_games", "seekers_moves", "finished_tournaments")
    )
    return (
        f"{markdown(['Minute', *map(str, minutes)], [resident])}\n\nIt played {moves} moves in"
        f" {games} games, {sought} more in games from seeks, and {tournaments} tournaments."
    )


def _build(figures: Figures) -> str:
    ours, first = (figures.spread(f"{subject}.seconds") for subject in ("crownhead", "first"))
    return (
        f"`cargo build --release` took {ours} s from nothing, and {first} s for the first release."
    )


TABLES: dict[str, Callable[[Figures], str]] = {
    "moves": _moves,
    "players": _players,
    "stores": _stores,
    "spectators": _spectators,
    "perft": _perft,
    "bots": _bots,
    "cluster": _cluster,
    "soak": _soak,
    "build": _build,
}
