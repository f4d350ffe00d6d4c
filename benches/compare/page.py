"""The parts of docs/performance.md that hold figures, each between two comments with its name."""

import re
import statistics

from . import ROOT, chart
from .figures import Figures
from .tables import LINES, TABLES, markdown
from .targets import VERDICTS

PAGE = ROOT / "docs" / "performance.md"
CHART = ROOT / "docs" / "images" / "performance.svg"
# With more of the machine than this taken by other work, times mean little.
QUIET = 0.2
MOST_MISSED = 0.05
UNTIMED_ROWS = ("games", "players", "soak")


def text(rows: dict[str, Figures]) -> str:
    return "\n\n".join(_parts(rows).values())


def rewrite(rows: dict[str, Figures]) -> None:
    parts = _parts(rows)

    def fill(found: re.Match[str]) -> str:
        name = found[1]
        return f"<!-- {name} -->\n\n{parts.get(name, 'Not measured.')}\n\n<!-- /{name} -->"

    PAGE.write_text(re.sub(r"(?s)<!-- (\w+) -->.*?<!-- /\1 -->", fill, PAGE.read_text()))
    CHART.write_text(chart.draw(rows))


def _parts(rows: dict[str, Figures]) -> dict[str, str]:
    tables = {name: table(rows[name]) for name, table in TABLES.items() if name in rows}
    if lines := [line(rows[name]) for name, line in LINES.items() if name in rows]:
        tables["others"] = markdown(["What", "Measured"], lines)
    machines = "; ".join(sorted({row.machine for row in rows.values()}))
    return tables | {"targets": _targets(rows), "machine": f"Measured on {machines}."}


def _targets(rows: dict[str, Figures]) -> str:
    verdicts = (
        each for name, judge in VERDICTS.items() if name in rows for each in judge(rows[name])
    )
    lines = ([*each[:3], "met" if each.met else "**missed**"] for each in verdicts)
    table = markdown(["What", "Target", "Measured", "Result"], lines)
    timed = {name: row for name, row in rows.items() if name not in UNTIMED_ROWS}
    if disturbed := [name for name, row in timed.items() if statistics.median(row.busy) > QUIET]:
        table += f"\n\n**Other work on the machine disturbed these rows: {', '.join(disturbed)}.**"
    if behind := [
        name.removesuffix(".missed_share")
        for row in rows.values()
        for name in row.samples
        if name.endswith(".missed_share") and row.median(name) > MOST_MISSED
    ]:
        table += f"\n\n**These fell behind their fixed rate: {', '.join(behind)}.**"
    return table
