//! How good an Impasse position is. The weights were fitted to the results of self-play.
//!
//! The game is a race. A checker leaves when a single has gone up the board, been crowned and
//! come home, so what counts is how few moves each piece needs for its next leg.

use super::Weight;
use crate::engine::score::Score;
use crate::rules::{Bitboard, Direction, Impasse, Position, Ruleset, Square};

/// How far the singles are from the furthest row, or the doubles from the nearest.
struct Leg {
    pieces: Bitboard,
    /// Those that get there in one slide, and in two at most.
    in_one: Bitboard,
    in_two: Bitboard,
    blocked: Bitboard,
    /// The rows left to cross, for all the pieces together.
    rows: u32,
}

impl Leg {
    #[inline(always)]
    fn new(pieces: Bitboard, directions: [Direction; 2], goal: Bitboard, empty: Bitboard) -> Leg {
        let rank = goal.first().map_or(0, Square::rank);
        let [left, right] = directions.map(Direction::reversed);
        let approaches = |targets: Bitboard| {
            let targets = targets & empty;
            let along = |back| (targets | targets.slide(back, empty)).step(back);
            along(left) | along(right)
        };
        let in_one = approaches(goal);
        let in_two = in_one | approaches(in_one);
        let rows = pieces.into_iter().map(|piece| u32::from(piece.rank().abs_diff(rank))).sum();
        Leg {
            pieces,
            in_one: pieces & in_one,
            in_two: pieces & in_two,
            blocked: pieces - empty.step(left) - empty.step(right),
            rows,
        }
    }
}

/// The features of the side to move, each with its weight and how many times it is present.
#[inline(always)]
fn features<const SIZE: u8>(position: &Position) -> [(Weight, u32); 17] {
    let (side, empty) = (position.turn(), Impasse::<SIZE>::empty_squares(position));
    let rows = Impasse::<SIZE>::BOARD.furthest_row;
    let (furthest, nearest) = (rows[side], rows[!side]);
    let (forward, backward) = (Direction::forward(side), Direction::forward(!side));
    let singles = Leg::new(position.own() - position.crowned(), forward, furthest, empty);
    let doubles = Leg::new(position.own() & position.crowned(), backward, nearest, empty);
    let [left, right] = forward.map(|direction| singles.pieces.step(direction));
    let transposers = doubles.pieces & (left | right);
    let movable = (position.own() - singles.blocked - doubles.blocked) | transposers;
    [
        (Weight(-89, -139), singles.pieces.len()),
        (Weight(-149, -195), doubles.pieces.len()),
        (Weight(12, 17), singles.pieces.any().into()),
        (Weight(50, -73), doubles.pieces.any().into()),
        // Doubles on their way home.
        (Weight(-4, 49), doubles.in_one.len()),
        (Weight(6, 23), doubles.in_two.len()),
        (Weight(-2, -7), doubles.rows),
        (Weight(-13, -21), doubles.blocked.len()),
        // Transposes, which move a double and a single at once, even a double that cannot slide.
        (Weight(12, 22), transposers.len()),
        (Weight(8, 24), (transposers & doubles.blocked).len()),
        // Singles on their way up. Half of them will be donors, and need not move at all.
        (Weight(1, 14), singles.in_one.len()),
        (Weight(9, 6), singles.in_two.len()),
        (Weight(-1, 1), singles.rows),
        (Weight(2, -16), singles.blocked.len()),
        // A single that waits in the furthest row for a donor.
        (Weight(10, 18), (singles.pieces & furthest).any().into()),
        // Being at an impasse, which takes a checker off in one move, and having one piece left,
        // which soon leads to an impasse.
        (Weight(13, 60), movable.is_empty().into()),
        (Weight(-3, 61), (!position.own().several()).into()),
    ]
}

/// The bonus for being the side to move.
const TEMPO: Score = 12;

#[inline(always)]
pub fn evaluate<const SIZE: u8>(position: &Position) -> Score {
    TEMPO + progress::<SIZE>(position) - progress::<SIZE>(&position.passed())
}

#[inline(always)]
fn progress<const SIZE: u8>(position: &Position) -> Score {
    let left = position.own().len() + (position.own() & position.crowned()).len();
    Weight::total(features::<SIZE>(position)).at(left, 3 * u32::from(SIZE) / 2)
}
