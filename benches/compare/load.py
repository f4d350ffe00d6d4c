"""One run of a load generator, and what it cost the server."""

import json
import operator
from dataclasses import dataclass

from . import Failure
from .process import Process
from .servers import Server

Flags = dict[str, float | str | bool]


@dataclass(frozen=True)
class Outcome:
    report: dict[str, float]
    cpu_seconds: float
    database_cpu_seconds: float
    resident_kib: int
    commit_ms: float
    # The moves a second that were asked for, or 0 for the peak.
    rate: float

    def cpu_us_for_each(self, count: str) -> float:
        if not self.report[count]:
            raise Failure(f"there were no {count.replace('_', ' ')} to measure")
        return self.cpu_seconds * 1e6 / self.report[count]

    def summary(self) -> dict[str, float]:
        return {
            "cpu_us": self.cpu_us_for_each("moves"),
            "database_cpu_us": self.database_cpu_seconds * 1e6 / self.report["moves"],
            "rate": self.report["moves_per_second"],
            "missed_share": 1 - self.report["moves_per_second"] / self.rate if self.rate else 0,
            "commit_ms": self.commit_ms,
            "p50_ms": self.report["p50_ms"],
            "p99_ms": self.report["p99_ms"],
            "resident_mib": self.resident_kib / 1024,
        }


def start(server: Server, flags: Flags) -> Process:
    """Times are in seconds, and a switch is `True` or `False`."""
    command = list(server.load_command)
    for name, value in flags.items():
        flag = "--" + name.replace("_", "-")
        if isinstance(value, bool):
            command += [flag] * value
        elif isinstance(value, str):
            command += [flag, value]
        elif name in ("warmup", "duration"):
            command += [flag, f"{value:.3f}s"]
        else:
            command += [flag, str(max(1, round(value)))]
    return Process(command)


def measure(server: Server, **flags: float | str | bool) -> Outcome:
    with start(server, flags) as load:
        load.line('{"measuring"')
        commits_before = server.commits()
        cpu_before, database_before = server.cpu_seconds(), server.database_cpu_seconds()
        report = json.loads(load.line("{"))
        cpu, database = server.cpu_seconds(), server.database_cpu_seconds()
        kib = server.resident_kib()
        count, seconds = map(operator.sub, server.commits(), commits_before)
        load.finish()
    commit_ms, rate = 1e3 * seconds / max(1, count), float(flags.get("rate", 0))
    return Outcome(report, cpu - cpu_before, database - database_before, kib, commit_ms, rate)
