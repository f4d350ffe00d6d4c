import sys
from typing import ClassVar, Literal, Self, TypeAlias, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

__all__ = ["VARIANTS", "Analysis", "Board", "Move", "Outcome", "run"]

_Side: TypeAlias = Literal["white", "black"]

VARIANTS: list[str]
"""The key of each game, such as "checkers" or "impasse-10x10"."""

@disjoint_base
class Board:
    """One game: its position, and the moves that led there.

    It prints as a diagram, and shows as a picture in a notebook. Whatever it refuses raises a
    `ValueError` that says why. Boards are equal if their positions are.
    """

    def __new__(cls, variant: str = "checkers", fen: str | None = None) -> Self: ...
    def __eq__(self, other: object, /) -> bool: ...
    __hash__: ClassVar[None]  # type: ignore[assignment]
    @staticmethod
    def from_pdn(pdn: str | bytes, variant: str | None = None) -> Board:
        """Plays a record of one game. It warns of whatever it has to assume or pass over."""
    @property
    def variant(self) -> str: ...
    @property
    def size(self) -> int:
        """The squares along one edge."""
    @property
    def turn(self) -> _Side: ...
    @property
    def legal_moves(self) -> list[Move]:
        """A new list each time. It is empty once the game is won or drawn."""
    @property
    def move_stack(self) -> list[Move]:
        """The moves that have been played."""
    def push(self, chosen: Move | str, /) -> None:
        """Plays a move, or a notation such as "11-15"."""
    def pop(self) -> Move:
        """Takes the last move back. Raises `IndexError` if there is none."""
    def peek(self) -> Move:
        """The last move."""
    def ply(self) -> int:
        """How many moves have been played."""
    def fen(self) -> str: ...
    def pdn(self) -> str: ...
    def outcome(self) -> Outcome | None:
        """How the game has ended, by the same rules as on the server."""
    def is_game_over(self) -> bool: ...
    def pieces(self, side: _Side, *, crowned: bool | None = None) -> list[tuple[int, int]]:
        """The file and rank of each of a side's pieces, or only of its kings or of its men.

        a1 is (1, 1), on White's side. In Impasse, a double is crowned and a single is not.
        """
    def planes(self) -> NDArray[np.float32]:
        """Zeros and ones, indexed by `[plane, rank - 1, file - 1]`.

        The planes are White's men, White's kings, Black's men, Black's kings, and one that is all
        ones if White is to move.
        """
    def analyze(self, seconds: float = 0.2) -> Analysis:
        """Asks the engine. Other threads run meanwhile."""
    def copy(self) -> Board: ...
    def __copy__(self) -> Board: ...
    def __deepcopy__(self, _memo: object) -> Board: ...
    def _move_of_level(self, level: int, seed: int) -> Move: ...
    def _squares(self) -> list[tuple[int, int, str]]: ...
    def _repr_svg_(self) -> str: ...

@final
class Move:
    """All that a side does in its turn. Moves of one variant with one notation are equal."""

    def __new__(cls, variant: str, fen: str, notation: str) -> Move: ...
    def __getnewargs__(self) -> tuple[str, str, str]: ...
    @property
    def notation(self) -> str: ...
    @property
    def path(self) -> list[tuple[int, int]]:
        """The file and rank of the start, then of every square landed on. a1 is (1, 1)."""
    @property
    def captured(self) -> list[tuple[int, int]]: ...

@final
class Outcome:
    def __new__(cls, winner: _Side | None, reason: str) -> Outcome: ...
    def __getnewargs__(self) -> tuple[_Side | None, str]: ...
    @property
    def winner(self) -> _Side | None:
        """None for a draw."""
    @property
    def reason(self) -> str:
        """Such as "all captured" or "repetition"."""

@final
class Analysis:
    def __new__(cls, line: list[Move], score: int, plies_to_end: int, depth: int) -> Analysis: ...
    def __getnewargs__(self) -> tuple[list[Move], int, int, int]: ...
    @property
    def line(self) -> list[Move]:
        """The best move, then the play expected after it. Empty if the game is over."""
    @property
    def score(self) -> int:
        """For the side to move; 100 is about one checker."""
    @property
    def plies_to_end(self) -> int:
        """Plies to a forced end: positive if the side to move wins, negative if it loses, or 0."""
    @property
    def depth(self) -> int: ...

if sys.platform != "win32":
    def run(arguments: list[str]) -> int: ...
