//! Boards, move generation, notation and FEN for the draughts family and Mark Steere's Impasse.
//!
//! [`Position`] is the way in: it answers for every [`Variant`]. Behind it each game is one
//! [`Ruleset`], which hot loops such as [`perft`] and the engine's search use directly.
//!
//! A turn has two forms. A [`Move`] is what it does to the board, in eight bytes. A [`Route`] is
//! the way that it takes, which is what people read and what is stored. A position turns either
//! into the other.

mod attempt;
mod bitboard;
mod board;
pub(crate) mod characters;
mod draughts;
mod draws;
mod fen;
mod impasse;
mod move_error;
mod moves;
mod notation;
mod perft;
mod position;
mod processor;
mod resolve;
mod route;
mod ruleset;
mod side;
mod square;
mod variant;

pub use bitboard::{Bitboard, Direction};
pub use board::Board;
pub use characters::{DASHES, QUOTES, is_blank};
pub use draughts::{
    Brazilian, CasualCheckers, Checkers, Draughts, International, Italian, Pool, Russian, Spanish,
};
pub use draws::{DrawCounts, DrawRule, DrawRules, REPETITIONS_TO_DRAW};
pub use fen::FenError;
pub use impasse::Impasse;
pub use move_error::{MoveError, MoveFault};
pub use moves::{Move, MoveKind};
pub use perft::perft;
pub use position::{Position, Win, WinReason};
pub use processor::Processor;
pub use route::Route;
pub use ruleset::Ruleset;
pub use side::{BySide, Side};
pub use square::Square;
pub(crate) use variant::with_ruleset;
pub use variant::{UnknownVariant, Variant};

#[cfg(test)]
mod tests;
