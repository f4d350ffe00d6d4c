//! The rounds of a search, each one ply deeper than the last.

use std::cmp::Reverse;

use super::{Query, Search, Stopped};
use crate::engine::evaluator::Evaluator;
use crate::engine::score::{DRAW, INFINITE, Score};
use crate::engine::{Analysis, Line};
use crate::rules::{Move, Position};

const FIRST_MARGIN: Score = 8;
/// A window that would be wider has no bound at all.
const WIDEST_MARGIN: Score = 200;
const UNBOUNDED: Score = WIDEST_MARGIN + 1;

/// The moves that are to get a score and a line, besides the best.
#[derive(Clone, Copy)]
pub enum Wanted {
    NextBest(usize),
    Also(Move),
}

impl Wanted {
    pub const ONLY_BEST: Wanted = Wanted::NextBest(0);

    /// Whether a move may begin the next line, once these have been found.
    fn allows(self, next: Move, found: &[Line]) -> bool {
        found.iter().all(|line| line.moves[0] != next)
            && match self {
                Wanted::NextBest(count) => found.len() <= count,
                Wanted::Also(other) => found.is_empty() || next == other,
            }
    }
}

impl<E: Evaluator> Search<'_, E> {
    /// The game must not be over.
    pub fn deepen(mut self, root: &Position, wanted: Wanted) -> Analysis {
        let legal = root.legal_moves();
        let (mut lines, mut depth) = (vec![Line { moves: vec![legal[0]], score: DRAW }], 0);
        while depth < self.skill.depth {
            let mut round = Vec::new();
            let finished = self.find_lines(root, &legal, wanted, depth + 1, &mut round).is_ok();
            round.sort_by_key(|line| Reverse(line.score));
            if !finished {
                // The last best is tried first, so even part of a round can only improve on it. But
                // lines that are to be compared must be of one depth.
                let stands_alone = !legal.iter().any(|&next| wanted.allows(next, &round));
                // A move that beat its window has no replies yet. If it was the best already, its
                // last line says more.
                let says_less = |new: &Line| new.moves == lines[0].moves[..1];
                if round.first().is_some_and(|new| {
                    depth == 0 || stands_alone && round.len() == 1 && !says_less(new)
                }) {
                    lines = round;
                }
                break;
            }
            depth += 1;
            // Reductions are off once a forced end is known. So if this round found the same end as
            // the last one and searched that deep, there is no sooner one.
            let is_proven = |(old, new): (&Line, &Line)| {
                old.score == new.score && (1..=depth).contains(&new.plies_to_end().unsigned_abs())
            };
            let all_proven = lines.len() == round.len() && lines.iter().zip(&round).all(is_proven);
            lines = round;
            if all_proven {
                break;
            }
        }
        Analysis { best: lines.remove(0), alternatives: lines, depth }
    }

    /// Adds the best line to `found`, then the best of the other moves that are wanted, and so on.
    fn find_lines(
        &mut self,
        root: &Position,
        legal: &[Move],
        wanted: Wanted,
        depth: u32,
        found: &mut Vec<Line>,
    ) -> Result<(), Stopped> {
        loop {
            self.left_out = legal.iter().copied().filter(|&it| !wanted.allows(it, found)).collect();
            if self.left_out.len() == legal.len() {
                return Ok(());
            }
            // A network's scores are steady from round to round, unless the game is lopsided.
            let is_steady = self.estimator.is_some() && depth >= 5 && self.root_score.abs() < 300;
            let margin = if is_steady && found.is_empty() { FIRST_MARGIN } else { UNBOUNDED };
            let mut best = None;
            let outcome = self.find_line(root, depth, margin, &mut best);
            found.extend(best);
            outcome?;
        }
    }

    /// Aspiration: expects a score within `margin` of the last one, and searches again with a wider
    /// window whenever it lies outside. `best` is set even if the search is then stopped.
    fn find_line(
        &mut self,
        root: &Position,
        depth: u32,
        mut margin: Score,
        best: &mut Option<Line>,
    ) -> Result<(), Stopped> {
        let beyond = |score: Score, by: Score| match by.abs() {
            ..=WIDEST_MARGIN => (score + by).clamp(-INFINITE, INFINITE),
            _ => INFINITE * by.signum(),
        };
        let [alpha, beta] = [-margin, margin].map(|by| beyond(self.root_score, by));
        let mut query = Query { alpha, beta, depth: depth as i32, ply: 0 };
        loop {
            let outcome = self.search(root, query);
            if !self.lines[0].is_empty() {
                let moves = std::mem::take(&mut self.lines[0]);
                *best = Some(Line { moves, score: self.root_score });
            }
            margin *= 3;
            match outcome? {
                score if score <= query.alpha => query.alpha = beyond(score, -margin),
                score if score >= query.beta => query.beta = beyond(score, margin),
                _ => return Ok(()),
            }
        }
    }
}
