//! The built-in opponent and coach: one search for all variants, and two ways to judge a position.
//!
//! It has no clock, thread or randomness of its own. Levels 1 to 7 give the same answer to the same
//! arguments. A search with a network also draws on what such searches found before it.

mod evaluator;
mod history;
mod level;
mod network;
mod review;
mod rules_of_thumb;
mod score;
mod search;
mod table;
#[cfg(all(unix, any(test, feature = "internals")))]
pub mod training;

use self::history::History;
pub use self::level::{Judge, Level, Skill};
use self::network::{Estimator, Network};
pub use self::review::{Judgement, REVIEW_TIME, Review};
use self::search::{Search, Wanted};
use self::table::TranspositionTable;
use crate::rules::{Move, Position, with_ruleset};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Analysis {
    /// It has no moves if the game is over.
    pub best: Line,
    /// Best first.
    pub alternatives: Vec<Line>,
    /// The last that was searched in full.
    pub depth: u32,
}

/// A move, and the play expected after it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub moves: Vec<Move>,
    /// For the side to move; 100 is about one checker.
    pub score: i32,
}

impl Line {
    /// Plies to a forced end: positive if the side to move wins, negative if it loses, else 0.
    pub fn plies_to_end(&self) -> i32 {
        score::plies_to_end(self.score)
    }
}

/// The memory that searches need. It is allocated once, by the first.
///
/// Each method takes a game as its `start` and the legal `moves` played since, which count towards
/// the draw rules. It calls `stop` several times a millisecond, and still gives a legal move if
/// the first call returns true.
pub struct Engine {
    table: TranspositionTable,
    /// One that is in training, in place of those that are built in.
    network: Option<Box<Network>>,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine { table: TranspositionTable::new(16 << 20), network: None }
    }
}

impl Engine {
    pub fn new() -> Engine {
        Engine::default()
    }

    /// Searches at full strength until `stop` says so or the outcome is certain.
    pub fn analyze(
        &mut self,
        start: &Position,
        moves: &[Move],
        alternatives: usize,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis {
        let (position, history) = History::replay(start, moves);
        self.search(&position, history, Skill::FULL, Wanted::NextBest(alternatives), 0, stop)
    }

    /// What a search of just this skill finds.
    pub fn best_line(
        &mut self,
        start: &Position,
        moves: &[Move],
        skill: Skill,
        stop: &mut dyn FnMut() -> bool,
    ) -> Line {
        let (position, history) = History::replay(start, moves);
        self.search(&position, history, skill, Wanted::ONLY_BEST, 0, stop).best
    }

    /// The move that a bot of this skill plays, or `None` if the game is over.
    pub fn choose(
        &mut self,
        start: &Position,
        moves: &[Move],
        skill: Skill,
        seed: u64,
        stop: &mut dyn FnMut() -> bool,
    ) -> Option<Move> {
        let (position, history) = History::replay(start, moves);
        let skill = skill.adapted(&position, &history);
        let found = self.search(&position, history, skill, Wanted::ONLY_BEST, seed, stop);
        found.best.moves.first().copied()
    }

    fn search(
        &mut self,
        position: &Position,
        history: History,
        skill: Skill,
        wanted: Wanted,
        seed: u64,
        stop: &mut dyn FnMut() -> bool,
    ) -> Analysis {
        if let Some(win) = position.win() {
            let score = score::win_in(0) * if win.winner == position.turn() { 1 } else { -1 };
            return Analysis { best: Line { moves: Vec::new(), score }, ..Analysis::default() };
        }
        if history.is_drawn(position.variant().draws()) {
            return Analysis::default();
        }
        let network =
            || self.network.as_deref().unwrap_or_else(|| Network::built_in(position.variant()));
        let estimator =
            (skill.judge == Judge::Network).then(|| Estimator::new(network(), position));
        with_ruleset!(position.variant(), E => {
            let search = Search::<E>::new(&mut self.table, estimator, history, skill, seed, stop);
            search.deepen(position, wanted)
        })
    }
}

#[cfg(test)]
mod tests;
