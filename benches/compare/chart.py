"""Bars for the medians and whiskers for the spread, as SVG."""

from collections.abc import Iterator
from html import escape

from .figures import Figures, number
from .rows import LOW_RATE
from .tables import IDLE_SUBJECTS, SUBJECTS

# The row, the subjects, the figure and the title of each panel.
PANELS = [
    ("moves", SUBJECTS, "peak.cpu_us", "Server CPU for a move at peak load (µs)"),
    (
        "moves",
        SUBJECTS,
        "low.cpu_us",
        f"Server CPU for a move at {LOW_RATE:,} moves a second (µs)",
    ),
    ("players", IDLE_SUBJECTS, "kib", "Memory for a connected player (KiB)"),
]
WIDTH, LABELS, BARS, LINE = 760, 250, 440, 22
INK = "#24292f"
COLOURS = {"Crownhead": "#b3402e", "Floor": "#b8bec6"}
PEER_COLOUR = "#55799e"


def draw(rows: dict[str, Figures]) -> str:
    lines: list[str] = []
    for row, subjects, name, title in PANELS:
        if row in rows:
            lines += [f'<text x="16" font-weight="bold">{escape(title)}</text>']
            lines += [*_bars(rows[row], subjects, name), ""]
    height = LINE * (len(lines) + 1)
    placed = (
        f'<g transform="translate(0 {LINE * place + 6})">{line}</g>\n'
        for place, line in enumerate(lines, 1)
        if line
    )
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" width="{WIDTH}"'
        f' font-family="system-ui, sans-serif" font-size="13" fill="{INK}">\n'
        "<title>What a move and a player cost. Less is better.</title>\n"
        f'<rect width="{WIDTH}" height="{height}" rx="6" fill="#fff"/>\n{"".join(placed)}</svg>\n'
    )


def _bars(figures: Figures, subjects: dict[str, str], name: str) -> Iterator[str]:
    keys = {title: f"{subject}.{name}" for subject, title in subjects.items()}
    scale = BARS / max(max(figures.samples[key]) for key in keys.values())
    for title, key in keys.items():
        median, samples = figures.median(key), figures.samples[key]
        least, most = (LABELS + scale * value for value in (min(samples), max(samples)))
        colour = COLOURS.get(title.split(",")[0], PEER_COLOUR)
        yield (
            f'<text x="{LABELS - 8}" text-anchor="end">{escape(title)}</text>'
            f'<rect x="{LABELS}" y="-13" width="{scale * median:.1f}" height="17" fill="{colour}"/>'
            f'<path d="M{least:.1f} -4.5H{most:.1f}" stroke="{INK}"/>'
            f'<text x="{most + 6:.1f}">{number(median)}</text>'
        )
