//! The positions that led to the present one, as far as the draw rules care.

use super::table::Key;
use crate::rules::{DrawCounts, DrawRules, Move, Position, REPETITIONS_TO_DRAW, Variant};

/// The game so far, followed by the line being searched.
#[derive(Clone)]
pub struct History {
    earlier: Vec<Visit>,
    present: Visit,
}

#[derive(Clone, Copy)]
struct Visit {
    key: Key,
    counts: DrawCounts,
}

impl History {
    pub fn replay(start: &Position, moves: &[Move]) -> (Position, History) {
        let present = Visit { key: Key::of(start), counts: DrawCounts::at_start(start) };
        let mut history = History { earlier: Vec::new(), present };
        (moves.iter().fold(*start, |before, &legal| history.play(&before, legal)), history)
    }

    /// Gives the position after a move from the present one.
    pub fn play(&mut self, before: &Position, legal: Move) -> Position {
        let after = before.play(legal);
        self.push(&after, self.counts().after(before, legal, &after));
        after
    }

    pub fn push(&mut self, position: &Position, counts: DrawCounts) {
        self.earlier.push(self.present);
        self.present = Visit { key: Key::of(position), counts };
    }

    pub fn pop(&mut self) {
        self.present = self.earlier.pop().unwrap_or(self.present);
    }

    pub fn key(&self) -> Key {
        self.present.key
    }

    pub fn counts(&self) -> DrawCounts {
        self.present.counts
    }

    /// A hash of all that counts towards a draw, or `None` if nothing does.
    pub fn fingerprint(&self) -> Option<u64> {
        let (quiet, left) = (self.counts().quiet_plies(), self.counts().endgame_plies_left());
        let may_recur = self.earlier.iter().rev().take(quiet as usize);
        let first = self.key().with(left.unwrap_or(0).into());
        let hash = may_recur.fold(first, |hash, visit| hash.with(visit.key.bits()));
        (quiet > 0 || left.is_some()).then_some(hash.bits())
    }

    /// Whether the game is in its first four plies from the usual start.
    pub fn is_opening(&self, variant: Variant) -> bool {
        let first = self.earlier.first().unwrap_or(&self.present);
        self.earlier.len() < 4 && first.key == Key::of(&Position::start(variant))
    }

    /// Whether the rules end the game here, unless it is won.
    pub fn is_drawn(&self, rules: Option<DrawRules>) -> bool {
        self.is_drawn_within(rules, 0)
    }

    /// Like [`Self::is_drawn`], when the last `plies` were played by a search. One repetition among
    /// those counts as a draw, because the moves that were best once would be best again.
    #[inline(always)]
    pub fn is_drawn_within(&self, rules: Option<DrawRules>, plies: usize) -> bool {
        if self.counts().draw(rules, 1).is_some() {
            return true;
        }
        let mut times = 1;
        // A position can recur after four plies at the soonest, and only with quiet ones between.
        (4..=self.counts().quiet_plies() as usize).step_by(2).any(|ago| {
            let same = self.earlier[self.earlier.len() - ago].key == self.present.key;
            times += u32::from(same);
            same && (ago < plies || times >= REPETITIONS_TO_DRAW)
        })
    }
}
