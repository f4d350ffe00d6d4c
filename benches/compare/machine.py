"""What Linux knows of this machine and its processes."""

import os
import platform
import re
import time
from contextlib import suppress
from pathlib import Path

ALL_CORES = sorted(os.sched_getaffinity(0))
# One core for the server, as Node uses no more for a game, and the others for its load.
SERVER_CORES = ALL_CORES[:1]
LOAD_CORES = ALL_CORES[1:] or ALL_CORES


def on_cores(cores: list[int], command: list[str]) -> list[str]:
    return ["taskset", "--cpu-list", ",".join(map(str, cores)), *command]


def cpu_seconds(pid: int) -> float:
    """User and system time of all threads. The clock's id is that of clock_getcpuclockid(3)."""
    return time.clock_gettime((~pid << 3) | 2)


def family_cpu_seconds(parent: int) -> float:
    """That of a process and its children, with those that have ended. It counts in ticks."""
    ticks = 0
    for file in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = file.read_text().rpartition(")")[2].split()
            if str(parent) in (file.parent.name, fields[1]):
                ticks += sum(map(int, fields[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")


def resident_kib(pid: int) -> int:
    """Without the pages of the program's file, which the kernel drops and reloads at will."""
    fields = (_field(f"/proc/{pid}/status", name) for name in ("RssAnon", "VmSwap"))
    return sum(int(field.split()[0]) for field in fields)


def busy_share() -> float:
    """How much of the machine is in use over the next half second."""

    def ticks() -> tuple[int, int]:
        counts = [int(count) for count in Path("/proc/stat").read_text().split()[1:9]]
        return sum(counts), counts[3] + counts[4]

    total, idle = ticks()
    time.sleep(0.5)
    later_total, later_idle = ticks()
    return 1 - (later_idle - idle) / max(1, later_total - total)


def description() -> str:
    model = _field("/proc/cpuinfo", "model name") or platform.machine()
    if family := _field("/proc/cpuinfo", "cpu family"):
        model += f" (family {family}, model {_field('/proc/cpuinfo', 'model')})"
    gib = int(_field("/proc/meminfo", "MemTotal").split()[0]) / 2**20
    kernel = ".".join(platform.release().split(".")[:2])
    return f"{len(ALL_CORES)} cores of {model}, {gib:.0f} GiB, Linux {kernel}"


def _field(file: str, name: str) -> str:
    found = re.search(rf"^{name}\s*:\s*(.*)$", Path(file).read_text(), re.MULTILINE)
    return found[1] if found else ""
