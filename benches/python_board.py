"""A loop of `legal_moves`, `push` and `pop` in Python, beside two other libraries.

Both of them are imported as `draughts`, so each is installed in a folder of its own. Run this
where a release build of the wheel is installed.
"""

import importlib
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeAlias

AnyBoard: TypeAlias = Any

FOLDER = Path(__file__).parents[1] / "target/benches/python"
PEERS = {"pydraughts": "0.6.7", "py-draughts": "1.10.1"}
RUNS = 5
# Slower libraries get a shallower search.
DEPTHS = {"crownhead": 7, "py-draughts": 6, "pydraughts": 3}


def pushes(board: AnyBoard, legal_moves: Callable[[AnyBoard], Iterable[object]], depth: int) -> int:
    """Plays every line of this length, and counts the moves played."""
    count = 0
    for move in legal_moves(board):
        board.push(move)
        count += 1 + (pushes(board, legal_moves, depth - 1) if depth > 1 else 0)
        board.pop()
    return count


def microseconds_for_a_move(library: str) -> float:
    sys.path.insert(0, str(FOLDER / library))
    module = importlib.import_module("crownhead" if library == "crownhead" else "draughts")
    boards: dict[str, Callable[[], Any]] = {
        "crownhead": lambda: module.Board("checkers"),
        "py-draughts": lambda: module.AmericanBoard(),
        "pydraughts": lambda: module.Board(variant="english"),
    }
    board, began = boards[library](), time.process_time()
    if library == "pydraughts":
        count = pushes(board, lambda board: board.legal_moves(), DEPTHS[library])
    else:
        count = pushes(board, lambda board: board.legal_moves, DEPTHS[library])
    return (time.process_time() - began) * 1e6 / count


def main() -> None:
    for name, version in PEERS.items():
        if not (FOLDER / name).exists():
            install = ["pip", "install", "--quiet", "--target", str(FOLDER / name)]
            subprocess.run([sys.executable, "-m", *install, f"{name}=={version}"], check=True)
    samples: dict[str, list[float]] = {library: [] for library in DEPTHS}
    for _ in range(RUNS):
        for library, own in samples.items():
            own.append(float(subprocess.check_output([sys.executable, __file__, library])))
    print("| Library | µs for a move | ÷ Crownhead |\n|---|---|---|")
    for library, own in samples.items():
        median = statistics.median(own)
        ratio = median / statistics.median(samples["crownhead"])
        name = f"{library} {PEERS.get(library, '')}".strip()
        print(f"| {name} | {median:.3g} ({min(own):.3g}–{max(own):.3g}) | {ratio:.1f} |")  # noqa: RUF001


if __name__ == "__main__":
    print(microseconds_for_a_move(sys.argv[1])) if sys.argv[1:] else main()
