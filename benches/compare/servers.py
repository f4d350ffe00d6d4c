"""Each kind of server, with the program that puts a load on it."""

import re
import tempfile
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from . import ROOT, machine
from .process import Process
from .programs import Programs, output

LOOPBACK = "127.0.0.1:0"


@dataclass(frozen=True)
class Server:
    pids: list[int]
    load_command: list[str]
    metrics_url: str = ""
    # PostgreSQL's first process.
    database_pid: int | None = None

    def database_cpu_seconds(self) -> float:
        return machine.family_cpu_seconds(self.database_pid) if self.database_pid else 0

    def cpu_seconds(self) -> float:
        return sum(map(machine.cpu_seconds, self.pids))

    def resident_kib(self) -> int:
        return sum(map(machine.resident_kib, self.pids))

    def commits(self) -> tuple[float, float]:
        """How many changes it has stored, and the seconds that they waited for that in all."""
        if not self.metrics_url:
            return 0, 0
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(self.metrics_url, timeout=30) as page:
            pattern = r"^crownhead_commit_duration_seconds_(count|sum) (\S+)$"
            found = dict(re.findall(pattern, page.read().decode(), re.MULTILINE))
        return float(found["count"]), float(found["sum"])


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Not the system's temporary folder, which may be kept in memory."""
    (ROOT / "target").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=ROOT / "target") as folder:
        yield Path(folder)


@contextmanager
def crownhead(
    programs: Programs,
    store: str = "",
    *,
    build: str = "crownhead",
    nodes: int = 1,
    cores: list[int] | None = machine.SERVER_CORES,
    flags: Sequence[str] = (),
) -> Iterator[Server]:
    """With every default but the rate limits. Without a `store`, on a new SQLite file."""
    with ExitStack() as stack:
        store = store or f"sqlite:{stack.enter_context(scratch_folder())}/games.db"
        serve = [programs.path(build), "serve", "--store", store, "--no-rate-limits", *flags]
        serve += ["--listen", LOOPBACK, "--metrics-listen", LOOPBACK]
        serve = machine.on_cores(cores, serve) if cores else serve
        started = [stack.enter_context(Process(serve)) for _ in range(nodes)]
        load = [programs.path("crownhead"), "bench", "--json", *map(_address, started)]
        load = machine.on_cores(machine.LOAD_CORES, load) if cores else load
        metrics_url = started[0].line("metrics at ").split()[-1]
        database_pid = _postmaster(store) if store.startswith("postgres:") else None
        yield Server([node.pid for node in started], load, metrics_url, database_pid)


@contextmanager
def floor(programs: Programs, game_bytes: float = 0) -> Iterator[Server]:
    serve = [programs.path("floor"), "--listen", LOOPBACK, "--game-bytes", f"{game_bytes:.0f}"]
    with _pinned(serve, [programs.path("crownhead"), "bench", "--json"]) as server:
        yield server


@contextmanager
def peer(programs: Programs, name: str) -> Iterator[Server]:
    folder = programs.path("peers")
    serve = ["node", f"{folder}/{name}/server.js"]
    with _pinned(serve, ["node", f"{folder}/load.js", name]) as server:
        yield server


@contextmanager
def postgres() -> Iterator[str]:
    """A throwaway database with PostgreSQL's default durability, and its URL."""
    with Process([str(ROOT / "scripts" / "postgres")]) as database:
        yield database.line("postgres://")


@contextmanager
def _pinned(serve: list[str], load: list[str]) -> Iterator[Server]:
    with Process(machine.on_cores(machine.SERVER_CORES, serve)) as server:
        yield Server([server.pid], machine.on_cores(machine.LOAD_CORES, [*load, _address(server)]))


def _address(server: Process) -> str:
    return server.line("listening on ").split()[-1]


def _postmaster(url: str) -> int:
    return int(output(["psql", url, "-XAtc", "select pg_read_file('postmaster.pid')"]).split()[0])
