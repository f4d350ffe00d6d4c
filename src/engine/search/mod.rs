//! Iterative-deepening alpha-beta, the same for every game.

mod ordering;
mod query;
mod root;
mod shortcuts;

use std::marker::PhantomData;

use self::ordering::MoveOrdering;
use self::query::Query;
pub use self::root::Wanted;
use super::Skill;
use super::evaluator::Evaluator;
use super::history::History;
use super::network::Estimator;
use super::score::{self, DRAW, INFINITE, MOST_PLIES, Score};
use super::table::{Bound, Key, SearchResult, TranspositionTable};
use crate::rules::{Move, Position, Processor};

const POSITIONS_BETWEEN_POLLS: u64 = 256;

pub struct Search<'a, E> {
    table: &'a mut TranspositionTable,
    /// Whether it uses the results of earlier searches, and leaves its own for later ones.
    shares_table: bool,
    /// What the draw rules remember of the game before the root, if anything.
    past: Option<u64>,
    /// `None` where rules of thumb are the judge.
    estimator: Option<Estimator<'a>>,
    processor: Processor,
    history: History,
    ordering: MoveOrdering,
    /// For each ply, the best line found from there.
    lines: Vec<Vec<Move>>,
    skill: Skill,
    seed: u64,
    stop: &'a mut dyn FnMut() -> bool,
    visited: u64,
    /// The moves that are not to be tried at the root.
    left_out: Vec<Move>,
    /// The score of the best move so far at the root.
    root_score: Score,
    /// The random bonus of the move that is being tried at the root.
    root_bonus: Score,
    evaluator: PhantomData<E>,
}

/// The time or the budget has run out.
struct Stopped;

impl<'a, E: Evaluator> Search<'a, E> {
    /// So many quiet plies draw. A game without draws has none, so any number will do for it.
    const QUIET_PLIES: u32 = if let Some(draws) = E::DRAWS { draws.quiet_plies } else { 1 };

    pub fn new(
        table: &'a mut TranspositionTable,
        estimator: Option<Estimator<'a>>,
        history: History,
        skill: Skill,
        seed: u64,
        stop: &'a mut dyn FnMut() -> bool,
    ) -> Self {
        // A weak level must not use what a strong one found, nor may a random bonus outlast it.
        let shares_table = estimator.is_some() && skill.random_bonus == 0;
        table.start_search(shares_table);
        Search {
            table,
            shares_table,
            past: history.fingerprint(),
            history,
            ordering: MoveOrdering::new(),
            estimator,
            processor: Processor::detect(),
            lines: vec![Vec::new(); MOST_PLIES + 1],
            skill,
            seed,
            stop,
            visited: 0,
            left_out: Vec::new(),
            root_score: DRAW,
            root_bonus: 0,
            evaluator: PhantomData,
        }
    }

    fn search(&mut self, position: &Position, mut query: Query) -> Result<Score, Stopped> {
        let Query { alpha, beta, depth, ply } = query;
        self.lines[ply].clear();
        self.count_visit()?;
        if let Some(win) = E::win(position) {
            return Ok(score::win_in(ply) * if win.winner == position.turn() { 1 } else { -1 });
        }
        if self.history.is_drawn_within(E::DRAWS, ply) {
            return Ok(DRAW);
        }
        // Mate-distance pruning: no line from here can beat a win that comes sooner.
        let soonest = score::win_in(ply + 1);
        if alpha >= soonest {
            return Ok(soonest);
        }
        if ply == MOST_PLIES || (depth <= 0 && !Self::is_unsettled(position, depth)) {
            return Ok(self.estimate(position, ply));
        }
        if depth <= 0 {
            return self.settle(position, query);
        }

        let key = self.table_key(position, ply);
        let known = self.probe_table(key, ply);
        if !query.wants_line() {
            if let Some(known) = known.filter(|it| it.depth >= depth && it.settles(alpha, beta)) {
                return Ok(known.score);
            }
            if let Some(score) = self.cut_by_estimate(position, &mut query) {
                return Ok(score);
            }
            if let Some(score) = self.cut_by_shallow_search(position, query)? {
                return Ok(score);
            }
        }
        let Some(found) = self.try_moves(position, query, known.map(|known| known.best))? else {
            return Ok(DRAW);
        };
        if ply > 0 || self.left_out.is_empty() {
            let score = score::delayed(found.score, -(ply as i32));
            self.table.put(key, SearchResult { score, ..found });
        }
        Ok(found.score)
    }

    /// Plays on past the depth, since captures are to be made.
    fn settle(&mut self, position: &Position, mut query: Query) -> Result<Score, Stopped> {
        let mut refusing = -INFINITE;
        if Self::tries_only_captures(query) {
            refusing = self.estimate(position, query.ply);
            query.alpha = query.alpha.max(refusing);
        }
        if refusing >= query.beta {
            return Ok(refusing);
        }
        Ok(self.try_moves(position, query, None)?.map_or(DRAW, |found| found.score).max(refusing))
    }

    /// Where a capture may be refused, the estimate stands in for all the other moves.
    fn tries_only_captures(query: Query) -> bool {
        E::MAY_REFUSE_CAPTURE && query.depth < 0
    }

    /// Searches each move until one is good enough. `None` only where there is no move.
    fn try_moves(
        &mut self,
        position: &Position,
        mut query: Query,
        known_best: Option<u32>,
    ) -> Result<Option<SearchResult>, Stopped> {
        let Query { depth, ply, .. } = query;
        let moves = self.ordering.push::<E>(position, known_best, |mv| match ply {
            0 => !self.left_out.contains(&mv),
            _ => !Self::tries_only_captures(query) || mv.taken().any(),
        });
        let wants_line = query.wants_line();
        // A forced move does not widen the tree, so it uses up no depth.
        let deeper = if moves.len() == 1 && ply > 0 { depth } else { depth - 1 };
        let mut found: Option<SearchResult> = None;
        for (tried, place) in moves.clone().enumerate() {
            let mv = self.ordering.pick(place);
            let next = E::play(position, mv);
            self.history.push(&next, self.history.counts().after_in::<E>(position, mv, &next));
            if ply == 0 {
                self.root_bonus = self.random_up_to(self.skill.random_bonus);
            }
            let score = if tried == 0 {
                -self.search(&next, query.reply(deeper))?
            } else {
                let skipped = self.reduction(position, mv, &next, query, tried);
                self.search_later_move(&next, query, deeper, skipped)?
            };
            self.history.pop();

            if score > query.alpha {
                let bound = if score < query.beta { Bound::Exactly } else { Bound::AtLeast };
                found = Some(SearchResult { best: mv.fingerprint(), score, bound, depth });
                query.alpha = score;
                if wants_line {
                    self.extend_line(ply, mv, score);
                }
                if score >= query.beta {
                    self.ordering.reward(position, moves.start..place + 1);
                    break;
                }
            } else if found.is_none_or(|found| score > found.score) {
                let best = found.map_or(mv.fingerprint(), |found| found.best);
                found = Some(SearchResult { best, score, bound: Bound::AtMost, depth });
            }
        }
        self.ordering.pop(moves);
        Ok(found)
    }

    /// Scores a move that is expected to be no better than an earlier one. It gets a null window
    /// and `skipped` plies less depth, and is searched again in full only if it beats alpha.
    fn search_later_move(
        &mut self,
        next: &Position,
        query: Query,
        depth: i32,
        skipped: i32,
    ) -> Result<Score, Stopped> {
        let better = query.above(query.alpha);
        let mut score = -self.search(next, better.reply(depth - skipped))?;
        if score > query.alpha && skipped > 0 {
            score = -self.search(next, better.reply(depth))?;
        }
        if score > query.alpha && query.wants_line() {
            score = -self.search(next, query.reply(depth))?;
        }
        Ok(score)
    }

    /// Results that outlast a search are kept apart by variant. One that the game's past may have
    /// shaped, through a repetition or a count of plies, serves only a game with the same past.
    fn table_key(&self, position: &Position, ply: usize) -> Key {
        if !self.shares_table {
            return self.history.key();
        }
        let counts = self.history.counts();
        let reaches_back =
            counts.quiet_plies() as usize > ply || counts.endgame_plies_left().is_some();
        let past = self.past.filter(|_| reaches_back).unwrap_or(0);
        self.history.key().with(past ^ position.variant() as u64)
    }

    /// What the table holds for the present position, with its score as seen from the root.
    fn probe_table(&self, key: Key, ply: usize) -> Option<SearchResult> {
        let stored = self.table.get(key)?;
        // The result may have been stored when a draw by counted plies was further off. If
        // that draw is now within its horizon, depth 0 makes the search use only its best move.
        let horizon = stored.depth.max(score::plies_to_end(stored.score).abs()) as u32;
        let counts = self.history.counts();
        let doubtful = counts.quiet_plies() > 0
            && counts.quiet_plies() + horizon >= Self::QUIET_PLIES
            || counts.endgame_plies_left().is_some_and(|left| horizon >= left);
        let depth = if doubtful { 0 } else { stored.depth };
        Some(SearchResult { score: score::delayed(stored.score, ply as i32), depth, ..stored })
    }

    fn is_unsettled(position: &Position, depth: i32) -> bool {
        E::can_capture(position) || (depth == 0 && E::can_capture(&position.passed()))
    }

    fn estimate(&mut self, position: &Position, ply: usize) -> Score {
        let judged = match &mut self.estimator {
            Some(network) => network.estimate(position),
            None => self.processor.run(
                #[inline(always)]
                || E::rules_of_thumb(position),
            ),
        };
        let estimate = score::faded(judged, self.history.counts().quiet_plies(), Self::QUIET_PLIES);
        let blur = self.skill.blur;
        let error = if blur > 0 { self.random_up_to(2 * blur) - blur } else { 0 };
        estimate + error + if ply.is_multiple_of(2) { self.root_bonus } else { -self.root_bonus }
    }

    /// A number from 0 to `most` that depends only on the seed and the present position.
    fn random_up_to(&self, most: Score) -> Score {
        self.history.key().with(self.seed).below(most as u32 + 1) as Score
    }

    fn extend_line(&mut self, ply: usize, mv: Move, score: Score) {
        if let [line, continuation, ..] = &mut self.lines[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(continuation);
        }
        if ply == 0 {
            self.root_score = score;
        }
    }

    fn count_visit(&mut self) -> Result<(), Stopped> {
        self.visited += 1;
        let due = self.visited.is_multiple_of(POSITIONS_BETWEEN_POLLS);
        if due && (self.visited >= self.skill.positions || (self.stop)()) {
            return Err(Stopped);
        }
        Ok(())
    }
}
