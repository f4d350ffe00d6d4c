//! The rules of checkers, seven other kinds of draughts and Mark Steere's Impasse, an engine for
//! them, and the game server that referees them.
//!
//! A [`Board`] is one game. It lists the legal moves, reads them as people write them, and says why
//! it refuses one:
//!
//! ```
//! use crownhead::{Board, Variant};
//!
//! let mut board = Board::new(Variant::Checkers);
//! assert_eq!(board.legal_moves().len(), 7);
//!
//! board.play_notation("11-15")?;
//! board.play_notation("22-18")?;
//! let refusal = board.play_notation("9-13").unwrap_err();
//! assert_eq!(refusal.to_string(), "a capture is required: 15x22");
//!
//! assert_eq!(board.undo().unwrap().to_string(), "22-18");
//! # Ok::<(), crownhead::Error>(())
//! ```
//!
//! It knows how a game ends, by every rule that draws it too, and it writes and reads PDN:
//!
//! ```
//! use crownhead::{Board, Variant};
//!
//! let mut board = Board::new("international".parse::<Variant>()?);
//! while let Some(first) = board.legal_moves().first() {
//!     board.play(first)?;
//! }
//! let outcome = board.outcome().unwrap();
//! println!("{board}\n{:?} wins: {}", outcome.winner, outcome.reason);
//!
//! let copy = Board::from_pdn(board.pdn(), None)?;
//! assert_eq!(copy.fen(), board.fen());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The engine analyses any position:
//!
//! ```
//! use std::time::Duration;
//!
//! use crownhead::{Board, Variant};
//!
//! let board = Board::from_fen(Variant::Checkers, "B:W5:BK6")?;
//! let analysis = board.analyze(Duration::from_secs(10));
//! assert_eq!(analysis.line[0].to_string(), "6-1");
//! assert_eq!(analysis.plies_to_end, 1);
//! # Ok::<(), crownhead::Error>(())
//! ```
//!
//! [`proto`] has the messages and gRPC clients for talking to a server. Its messages gain fields
//! with the contract, so end each with `..Default::default()` and do not rely on its being `Copy`.
//! Its enums gain values, so give each `match` a `_` arm. On Unix, [`run`] is the `crownhead`
//! program itself.

// Parts of the rules are there for the server alone.
#![cfg_attr(not(unix), allow(dead_code, unused_imports))]

mod engine;
mod library;
mod pdn;
#[cfg(any(unix, windows))]
pub mod proto;
#[cfg(feature = "python")]
mod python;
mod rules;

pub use library::{Analysis, Board, EndReason, Error, Move, Outcome, Piece, Square};
pub use rules::{Side, UnknownVariant, Variant};

// The server.
#[cfg(unix)]
mod api;
#[cfg(unix)]
mod auth;
#[cfg(unix)]
mod backlog;
#[cfg(unix)]
mod cli;
#[cfg(unix)]
mod game;
#[cfg(unix)]
mod hub;
#[cfg(unix)]
mod lobby;
#[cfg(unix)]
mod name;
#[cfg(unix)]
mod notification;
#[cfg(unix)]
mod occupancy;
#[cfg(unix)]
mod operator;
#[cfg(unix)]
mod own_task;
#[cfg(unix)]
mod pairing;
#[cfg(unix)]
mod pem;
#[cfg(unix)]
mod players;
#[cfg(unix)]
mod rate;
#[cfg(unix)]
mod rating;
#[cfg(unix)]
mod server;
#[cfg(unix)]
mod server_clock;
#[cfg(unix)]
mod store;
#[cfg(unix)]
mod tournament;
#[cfg(unix)]
mod wall_clock;
#[cfg(unix)]
mod webhook;
#[cfg(unix)]
mod worklist;

#[cfg(unix)]
pub use cli::run;

/// What this repository's benchmarks reach. It may change in any release.
#[cfg(all(unix, feature = "internals"))]
#[doc(hidden)]
pub mod internals {
    macro_rules! expose {
        ($($module:ident),*) => {
            $(pub mod $module {
                pub use crate::$module::*;
            })*
        };
    }
    expose!(api, engine, game, pairing, rules, server, store);
}
