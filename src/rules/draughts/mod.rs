//! Checkers and its relatives: one generator, told each game's rules by a [`table`].

mod count;
mod explain;
mod jumps;
mod mover;
mod table;

pub use table::{
    Brazilian, CasualCheckers, Checkers, International, Italian, Pool, Russian, Spanish,
};

use std::hint::select_unpredictable;

use self::mover::Mover;
use self::table::Rules;
use super::attempt::Attempt;
use super::draws::DrawRules;
use super::move_error::{DraftError, invalid};
use super::{
    Bitboard, Board, Direction, FenError, Move, MoveKind, Position, Route, Ruleset, Side, Square,
    Win, WinReason,
};

/// A game of the family. It needs only its `RULES`.
pub trait Draughts: Sized {
    const RULES: Rules;

    #[inline]
    fn can_jump(position: &Position) -> bool {
        Mover::<Self>::new(position, position.turn()).can_jump()
    }

    /// Whether the move makes a king.
    #[inline(always)]
    fn crowns(position: &Position, legal: Move) -> bool {
        ends_as_a_king::<Self>(position.turn(), legal)
            && !position.crowned().contains(legal.origin())
    }
}

/// Whether a man that makes this move is crowned by it.
#[inline(always)]
fn ends_as_a_king<D: Draughts>(side: Side, legal: Move) -> bool {
    let mut reached = Bitboard::from(legal.destination());
    if D::RULES.crowned_in_passing {
        // A man that takes a piece from the row before the furthest one passes through the latter.
        reached |= legal.taken().step(Direction::forward(side)[0]);
    }
    (reached & D::RULES.board.furthest_row[side]).any()
}

impl<D: Draughts> Ruleset for D {
    const BOARD: Board = D::RULES.board;
    const START: &'static str = D::RULES.start;
    const DRAWS: Option<DrawRules> = Some(D::RULES.draws);

    #[inline(always)]
    fn for_each_move(position: &Position, mut visit: impl FnMut(Move)) {
        match position.turn() {
            Side::White => Mover::<D>::new(position, Side::White).for_each_move(&mut visit),
            Side::Black => Mover::<D>::new(position, Side::Black).for_each_move(&mut visit),
        }
    }

    #[inline(always)]
    fn count_moves(positions: &[Position]) -> u64 {
        match positions.first().map(Position::turn) {
            Some(Side::White) => count::moves::<D>(positions, Side::White),
            _ => count::moves::<D>(positions, Side::Black),
        }
    }

    #[inline(always)]
    fn add_next_positions(position: &Position, next: &mut Vec<Position>) {
        match position.turn() {
            Side::White => count::add_next_positions::<D>(position, Side::White, next),
            Side::Black => count::add_next_positions::<D>(position, Side::Black, next),
        }
    }

    fn long_jumps(position: &Position) -> Vec<(Move, Route)> {
        jumps::long_routes(Mover::<D>::new(position, position.turn()))
    }

    #[inline(always)]
    fn play(position: &Position, legal: Move) -> Position {
        let (to, taken) = (legal.destination(), legal.taken());
        let travel = Bitboard::from(legal.origin()) ^ to;
        let mut kings = position.crowned() - taken;
        if kings.contains(legal.origin()) {
            kings ^= travel;
        }
        kings |= select_unpredictable(
            ends_as_a_king::<D>(position.turn(), legal),
            to.into(),
            Bitboard::EMPTY,
        );
        position.after_move(position.own() ^ travel, position.enemy() - taken, kings)
    }

    #[inline]
    fn win(position: &Position) -> Option<Win> {
        let mover = position.turn();
        let (winner, reason) = if position.own().is_empty() {
            (!mover, WinReason::AllCaptured)
        } else if position.enemy().is_empty() {
            (mover, WinReason::AllCaptured)
        } else if !Mover::<D>::new(position, mover).can_move() {
            (!mover, WinReason::Blocked)
        } else {
            return None;
        };
        Some(Win { winner, reason })
    }

    fn crowned_square(position: &Position, legal: Move, route: &Route) -> Option<Square> {
        let furthest = D::RULES.board.furthest_row[position.turn()];
        D::crowns(position, legal).then_some(())?;
        if D::RULES.crowned_in_passing {
            route.path().find(|&square| furthest.contains(square))
        } else {
            Some(legal.destination())
        }
    }

    #[inline(always)]
    fn is_quiet(position: &Position, legal: Move) -> bool {
        legal.kind() == MoveKind::Slide && position.crowned().contains(legal.origin())
    }

    fn check_pieces(position: &Position, side: Side) -> Result<(), FenError> {
        let Rules { board, men: most, .. } = D::RULES;
        let pieces = position.sides()[side];
        if pieces.len() > most {
            return Err(FenError::TooManyCheckers { side, count: pieces.len(), most });
        }
        match ((pieces - position.crowned()) & board.furthest_row[side]).first() {
            Some(man) => Err(FenError::UncrownedMan(side, board.name(man))),
            None => Ok(()),
        }
    }

    fn check_shape(attempt: &Attempt) -> Result<(), DraftError> {
        match (attempt.path(), attempt.donor()) {
            ([_], _) => Err(invalid("a move names where a piece starts and where it lands")),
            (_, Some(_)) => Err(invalid("only Impasse has donors")),
            _ => Ok(()),
        }
    }

    fn explain(position: &Position, attempt: &Attempt, routes: &[(Move, Route)]) -> DraftError {
        explain::explain::<D>(position, attempt, routes)
    }
}
