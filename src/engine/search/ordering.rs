//! Which move to try first. Alpha-beta is fast only if that is usually the best one.

use std::ops::Range;

use crate::engine::evaluator::Evaluator;
use crate::rules::{Move, Position, Side, Square};

/// The moves of every position on the line being searched, in one stack.
pub struct MoveOrdering {
    stack: Vec<Candidate>,
    /// The history heuristic: how often a move has lately caused a cut-off, out of `ALWAYS`. It is
    /// indexed by side, origin and destination.
    success: Vec<i16>,
}

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    priority: i32,
}

const ALWAYS: i16 = 4096;

impl MoveOrdering {
    pub fn new() -> MoveOrdering {
        const INDICES: usize = 2 * Square::INDICES * Square::INDICES;
        MoveOrdering { stack: Vec::with_capacity(512), success: vec![ALWAYS / 2; INDICES] }
    }

    /// Pushes the moves that are wanted, and returns their places in the stack. `known_best` is a
    /// move's fingerprint.
    pub fn push<E: Evaluator>(
        &mut self,
        position: &Position,
        known_best: Option<u32>,
        is_wanted: impl Fn(Move) -> bool,
    ) -> Range<usize> {
        let first = self.stack.len();
        E::for_each_move(position, |mv| {
            if !is_wanted(mv) {
                return;
            }
            let priority = if Some(mv.fingerprint()) == known_best {
                i32::MAX
            } else {
                let success = self.success[index(position.turn(), mv)];
                E::gain(position, mv) * i32::from(ALWAYS / 2) + i32::from(success)
            };
            self.stack.push(Candidate { mv, priority });
        });
        first..self.stack.len()
    }

    /// Brings the most promising move from `place` onward to `place`. Sorting them all would be
    /// wasted, since most positions are refuted by their first.
    pub fn pick(&mut self, place: usize) -> Move {
        let rest = &mut self.stack[place..];
        let best = (0..rest.len()).max_by_key(|&at| rest[at].priority).unwrap_or(0);
        rest.swap(0, best);
        rest[0].mv
    }

    /// Raises the success rate of the last move that was `tried`, which caused a cut-off, and
    /// lowers that of the moves before it.
    pub fn reward(&mut self, position: &Position, tried: Range<usize>) {
        let mut target = ALWAYS;
        for candidate in self.stack[tried].iter().rev() {
            let success = &mut self.success[index(position.turn(), candidate.mv)];
            *success += (target - *success) / 32;
            target = 0;
        }
    }

    pub fn success_in_percent(&self, position: &Position, mv: Move) -> i32 {
        100 * i32::from(self.success[index(position.turn(), mv)]) / i32::from(ALWAYS)
    }

    pub fn pop(&mut self, moves: Range<usize>) {
        self.stack.truncate(moves.start);
    }
}

fn index(side: Side, mv: Move) -> usize {
    let origin = side as usize * Square::INDICES + mv.origin().index();
    origin * Square::INDICES + mv.destination().index()
}
