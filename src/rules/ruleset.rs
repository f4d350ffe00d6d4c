//! The trait that each game implements. Everything else in this module is common to all games.

use super::attempt::Attempt;
use super::draws::DrawRules;
use super::move_error::DraftError;
use super::{Bitboard, Board, FenError, Move, Position, Route, Side, Square, Win};

/// The rules of one game. Every `position` is of that game, and every `legal` is legal in it.
pub trait Ruleset {
    const BOARD: Board;
    /// The FEN of the usual start.
    const START: &'static str;
    /// `None` if the game has no draws, not even by agreement.
    const DRAWS: Option<DrawRules>;

    /// Visits every legal move, in no particular order. There is none once a side has won. Where
    /// the routes of one jump count as different moves, it is visited once for each.
    fn for_each_move(position: &Position, visit: impl FnMut(Move));

    /// How many moves [`Self::for_each_move`] visits in all these positions, found faster. They have
    /// the same side to move.
    fn count_moves(positions: &[Position]) -> u64;

    /// Adds the position after each move that [`Self::for_each_move`] visits.
    #[inline(always)]
    fn add_next_positions(position: &Position, next: &mut Vec<Position>) {
        Self::for_each_move(
            position,
            #[inline(always)]
            |legal| next.push(Self::play(position, legal)),
        );
    }

    /// The routes of the legal moves that take several pieces. Those of one move lie together, with
    /// the one that is written first.
    fn long_jumps(_position: &Position) -> Vec<(Move, Route)> {
        Vec::new()
    }

    fn play(position: &Position, legal: Move) -> Position;

    fn win(position: &Position) -> Option<Win>;

    fn crowned_square(position: &Position, legal: Move, route: &Route) -> Option<Square>;

    fn bears_off(_position: &Position, _legal: Move) -> bool {
        false
    }

    /// Whether the move could be undone by a later one, and so counts towards a draw.
    fn is_quiet(_position: &Position, _legal: Move) -> bool {
        false
    }

    /// Refuses pieces of `side` that could not stand so between two moves.
    fn check_pieces(position: &Position, side: Side) -> Result<(), FenError>;

    /// What is meant by squares that were written with no sign between them.
    fn read_bare_squares(attempt: Attempt, _routes: &[(Move, Route)]) -> Option<Attempt> {
        Some(attempt).filter(|attempt| attempt.path().len() > 1)
    }

    /// Refuses an attempt that no position of this game could allow, such as a donor in checkers.
    fn check_shape(attempt: &Attempt) -> Result<(), DraftError>;

    /// Names the rule broken by a well-shaped attempt that fits none of the legal `routes`.
    fn explain(position: &Position, attempt: &Attempt, routes: &[(Move, Route)]) -> DraftError;

    #[inline(always)]
    fn empty_squares(position: &Position) -> Bitboard {
        Self::BOARD.squares - (position.own() | position.enemy())
    }
}
