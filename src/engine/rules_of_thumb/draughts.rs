//! How good a position of the draughts family is. Checkers has weights of its own; the others are
//! judged by a few plain rules of thumb.

use super::checkers;
use crate::engine::score::Score;
use crate::rules::{Bitboard, Direction, Draughts, Position, Ruleset, Side};

const MAN: Score = 100;
/// The first flying king is worth most: it alone ends the fear of an enemy one.
const FIRST_FLYING_KING: Score = 300;
const FLYING_KING: Score = 220;
const KING: Score = 180;
/// For each rank that a man has advanced, on an empty board. On a full one it counts nothing.
const ADVANCE: Score = 6;
/// For each man at home while the enemy has no king.
const GUARD: Score = 10;
const CENTRE: Score = 4;
/// For each piece with a friend behind it.
const SUPPORT: Score = 3;
/// For each man that one wing has more than the other.
const LOPSIDED: Score = -3;
/// Multiplied by the lead as a share of all pieces, so that the side ahead gains by trading.
const TRADING: Score = 150;

#[inline(always)]
pub fn evaluate<D: Draughts>(position: &Position) -> Score {
    if D::RULES.moves_like_checkers() {
        return checkers::evaluate(position);
    }
    let (own, enemy) = (position.own().len() as Score, position.enemy().len() as Score);
    let [mover, other] = [position.turn(), !position.turn()].map(|it| worth::<D>(position, it));
    mover - other + TRADING * (own - enemy) / (own + enemy)
}

#[inline(always)]
fn worth<D: Draughts>(position: &Position, side: Side) -> Score {
    let (board, sides) = (D::BOARD, position.sides());
    let (men, kings) = (sides[side] - position.crowned(), sides[side] & position.crowned());
    let count = |squares: Bitboard| squares.len() as Score;
    let [left, right, centre] = const {
        let (first, size) = (1 + D::BOARD.a1_light as u8, D::BOARD.size);
        [
            Bitboard::rectangle((first, 1), (first + size / 2 - 1, size)),
            Bitboard::rectangle((first + size / 2, 1), (first + size - 1, size)),
            Bitboard::rectangle((first + 2, 3), (first + size - 3, size - 2)),
        ]
    };
    let ranks = men.into_iter().map(|man| match side {
        Side::White => Score::from(man.rank() - 1),
        Side::Black => Score::from(board.size - man.rank()),
    });
    let most = 2 * D::RULES.men as Score;
    let backed = Direction::forward(side).map(|forward| sides[side].step(forward));
    let enemy_has_no_king = (sides[!side] & position.crowned()).is_empty();
    let of_kings = match D::RULES.kings_fly && kings.any() {
        true => FIRST_FLYING_KING + FLYING_KING * (count(kings) - 1),
        false => KING * count(kings),
    };
    let in_the_centre = if D::RULES.kings_fly { men } else { men | kings } & centre;
    MAN * count(men)
        + of_kings
        + ADVANCE * ranks.sum::<Score>() * (most - count(position.occupied())) / most
        + GUARD * count(men & board.furthest_row[!side]) * Score::from(enemy_has_no_king)
        + CENTRE * count(in_the_centre)
        + SUPPORT * count(men & Bitboard::from_iter(backed))
        + LOPSIDED * (count(men & left) - count(men & right)).abs()
        + if D::RULES.kings_fly { 0 } else { hunting::<D>(sides[side], kings, sides[!side]) }
}

/// Kings that only step must close in to finish a won ending.
#[inline(always)]
fn hunting<D: Draughts>(own: Bitboard, kings: Bitboard, enemy: Bitboard) -> Score {
    let is_ahead = own.len() > enemy.len();
    if is_ahead {
        checkers::HUNTING * checkers::distance(D::BOARD.squares, kings, enemy)
    } else {
        0
    }
}
