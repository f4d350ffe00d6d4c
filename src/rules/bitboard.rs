//! Sets of squares, and the diagonals along which they shift.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub};

use super::{Side, Square};

/// A diagonal direction, as the amount that it adds to a square's index, modulo 64.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction(u32);

impl Direction {
    const UP_LEFT: Direction = Direction(64 - 6);
    const UP_RIGHT: Direction = Direction(64 - 5);
    const DOWN_LEFT: Direction = Direction(5);
    const DOWN_RIGHT: Direction = Direction(6);

    pub const ALL: [Direction; 4] =
        [Self::UP_LEFT, Self::UP_RIGHT, Self::DOWN_LEFT, Self::DOWN_RIGHT];

    pub const fn forward(side: Side) -> [Direction; 2] {
        match side {
            Side::White => [Self::UP_LEFT, Self::UP_RIGHT],
            Side::Black => [Self::DOWN_LEFT, Self::DOWN_RIGHT],
        }
    }

    pub const fn reversed(self) -> Direction {
        Direction(64 - self.0)
    }

    pub(super) const fn offset(self) -> u32 {
        self.0
    }

    /// The direction from one square to another and their distance, if they share a diagonal.
    pub(super) fn between(from: Square, to: Square) -> Option<(Direction, u8)> {
        let distance = from.column().abs_diff(to.column());
        let index =
            2 * usize::from(to.rank() < from.rank()) + usize::from(to.column() > from.column());
        (distance > 0 && distance == from.rank().abs_diff(to.rank()))
            .then_some((Self::ALL[index], distance))
    }
}

/// A set of squares, one bit for each. `a - b` is the squares of `a` that are not in `b`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Bitboard(u64);

impl Bitboard {
    pub const EMPTY: Bitboard = Bitboard(0);

    /// The dark squares between two corners, each given as (column, rank).
    pub const fn rectangle(low: (u8, u8), high: (u8, u8)) -> Bitboard {
        let (mut bits, mut index) = (0, 0);
        while index < 54 {
            let square = Square::from_index(index);
            let (column, rank) = (square.column(), square.rank());
            if low.0 <= column && column <= high.0 && low.1 <= rank && rank <= high.1 {
                bits |= 1 << index;
            }
            index += 1;
        }
        Bitboard(bits)
    }

    /// The squares that a piece could reach from `apex` by going up diagonally.
    pub const fn cone_above(apex: Square) -> Bitboard {
        let (mut bits, mut index) = (0, 0);
        while index < apex.index() as u32 {
            let square = Square::from_index(index);
            if square.column().abs_diff(apex.column()) <= square.rank() - apex.rank() {
                bits |= 1 << index;
            }
            index += 1;
        }
        Bitboard(bits)
    }

    /// Squares of the 8x8 board, as they lie after it is rotated by 180 degrees.
    pub const fn rotated(self) -> Bitboard {
        Bitboard(self.0.reverse_bits())
    }

    pub(super) const fn from_bits(bits: u64) -> Bitboard {
        Bitboard(bits)
    }

    pub const fn bits(self) -> u64 {
        self.0
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn any(self) -> bool {
        self.0 != 0
    }

    pub const fn several(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    pub const fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.index() & 1 != 0
    }

    pub const fn first(self) -> Option<Square> {
        if self.is_empty() { None } else { Some(Square::from_index(self.0.trailing_zeros())) }
    }

    /// The set of [`Self::first`] alone.
    pub const fn only_first(self) -> Bitboard {
        Bitboard(self.0 & self.0.wrapping_neg())
    }

    /// Moves every square one step. Intersect the result with real squares: some leave the board.
    pub const fn step(self, direction: Direction) -> Bitboard {
        Bitboard(self.0.rotate_left(direction.0))
    }

    /// The squares that these reach by sliding over `empty` ones.
    pub fn slide(self, direction: Direction, empty: Bitboard) -> Bitboard {
        let mut reached = Bitboard::EMPTY;
        let mut front = self.step(direction) & empty;
        while front.any() {
            reached |= front;
            front = front.step(direction) & empty;
        }
        reached
    }
}

impl From<Square> for Bitboard {
    fn from(square: Square) -> Bitboard {
        Bitboard(1 << square.index())
    }
}

impl<T: Into<Bitboard>> BitAnd<T> for Bitboard {
    type Output = Bitboard;

    fn bitand(self, other: T) -> Bitboard {
        Bitboard(self.0 & other.into().0)
    }
}

impl<T: Into<Bitboard>> BitOr<T> for Bitboard {
    type Output = Bitboard;

    fn bitor(self, other: T) -> Bitboard {
        Bitboard(self.0 | other.into().0)
    }
}

impl<T: Into<Bitboard>> BitXor<T> for Bitboard {
    type Output = Bitboard;

    fn bitxor(self, other: T) -> Bitboard {
        Bitboard(self.0 ^ other.into().0)
    }
}

impl<T: Into<Bitboard>> Sub<T> for Bitboard {
    type Output = Bitboard;

    fn sub(self, other: T) -> Bitboard {
        Bitboard(self.0 & !other.into().0)
    }
}

impl<T: Into<Bitboard>> BitOrAssign<T> for Bitboard {
    fn bitor_assign(&mut self, other: T) {
        *self = *self | other;
    }
}

impl<T: Into<Bitboard>> BitXorAssign<T> for Bitboard {
    fn bitxor_assign(&mut self, other: T) {
        *self = *self ^ other;
    }
}

impl<T: Into<Bitboard>> FromIterator<T> for Bitboard {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = T>>(parts: I) -> Bitboard {
        parts.into_iter().fold(Bitboard::EMPTY, |all, part| all | part)
    }
}

impl IntoIterator for Bitboard {
    type Item = Square;
    type IntoIter = Squares;

    fn into_iter(self) -> Squares {
        Squares(self)
    }
}

/// The squares of a set, from the top rank down and from left to right.
pub struct Squares(Bitboard);

impl Iterator for Squares {
    type Item = Square;

    fn next(&mut self) -> Option<Square> {
        let Squares(rest) = self;
        let square = rest.first()?;
        rest.0 &= rest.0 - 1;
        Some(square)
    }
}

impl DoubleEndedIterator for Squares {
    fn next_back(&mut self) -> Option<Square> {
        let Squares(rest) = self;
        let square = Square::from_index(rest.0.checked_ilog2()?);
        *rest ^= square;
        Some(square)
    }
}
