"""The command line."""

import argparse
import resource
import signal
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from . import Failure, figures, machine, page
from .figures import Figures
from .programs import RUST, Programs
from .rows import ROWS, Lab


def main() -> None:
    args = _parse_args()
    # As an exception, so that the servers are stopped on the way out.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    try:
        measured = _measure(args)
    except (Failure, OSError) as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped")
    print(page.text(measured))
    if args.write:
        kept = figures.load() | measured
        figures.save(kept)
        page.rewrite(kept)


def _parse_args() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="benches/run",
        description="Builds and measures Crownhead beside a bare relay, Colyseus and boardgame.io.",
        epilog="rows:\n" + "".join(f"  {n:12}{row.measure.__doc__}\n" for n, row in ROWS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("rows", nargs="*", metavar="ROW", help="what to measure (default: all but soak and build)")
    add("--all", action="store_true", help="measure soak and build as well, once each")
    add("--runs", type=int, default=3, metavar="N", help="times to measure each row (default: 3)")
    use = parser.add_mutually_exclusive_group().add_argument
    use("--write", action="store_true", help="put the figures and the chart in docs/performance.md")
    use("--smoke", action="store_true", help="one tiny run, which only shows that all this works")
    for name in RUST:
        add(f"--{name}", type=Path, metavar="FILE", help=f"use this {name} instead of building it")
    args = parser.parse_args()
    if unknown := [name for name in args.rows if name not in ROWS]:
        parser.error(f"there is no row {unknown[0]}; the rows are {', '.join(ROWS)}")
    if args.runs < 1:
        parser.error("--runs must be at least 1")
    return args


def _measure(args: argparse.Namespace) -> dict[str, Figures]:
    wanted = args.rows or [name for name, row in ROWS.items() if args.all or not row.is_long]
    rows = {name: row for name, row in ROWS.items() if name in wanted}
    programs = Programs({name: path for name in RUST if (path := getattr(args, name))})
    for row in rows.values():
        for name in row.needs:
            programs.path(name)

    started = time.monotonic()
    runs = 1 if args.smoke else args.runs
    measured = {name: Figures(machine.description()) for name in rows}
    with ExitStack() as resources:
        lab = Lab(programs, resources, scale=0.05 if args.smoke else 1)
        # Run by run rather than row by row, so that a slow minute spoils one sample of each.
        for run in range(1, runs + 1):
            for name, row in rows.items():
                if not row.is_long or run == runs:
                    elapsed = time.monotonic() - started
                    print(f"{elapsed:4.0f} s: {name}, run {run} of {runs}", file=sys.stderr)
                    measured[name].busy.append(round(machine.busy_share(), 2))
                    row.measure(lab, measured[name])
    return measured
