//! Counting a position's moves without listing them, which is nearly all that `perft` does.

use std::hint::select_unpredictable;

use super::mover::Mover;
use super::table::Choice;
use super::{Draughts, jumps};
use crate::rules::{Bitboard, Direction};

impl<D: Draughts> Mover<D> {
    /// The commonest cases first, each without a branch that the processor could guess wrong.
    #[inline(always)]
    pub fn count_moves(self) -> u32 {
        let landed = self.all_landings(self.men);
        let is_plain = self.kings.is_empty() && self.enemy.any() && !self.prey_may_differ();
        if !is_plain || !D::RULES.must_capture {
            return self.count_one_by_one();
        }
        // Each step is known by where it ends, and each single jump by what it takes. No piece can
        // be jumped both ways along one diagonal.
        let moves = |direction: Direction| {
            let taken = |way: Direction| self.landings(way, self.men).step(way.reversed());
            let jumps = match D::RULES.men_capture_backward {
                true => taken(direction) | taken(direction.reversed()),
                false => self.landings(direction, self.men),
            };
            select_unpredictable(landed.any(), jumps, self.men.step(direction) & self.empty)
        };
        let [left, right] = Direction::forward(self.side);
        let first_hops = moves(left).len() + moves(right).len();
        if !self.may_go_on(landed) {
            return first_hops;
        }
        match self.count_double_jumps(landed) {
            Some((doubles, going_on)) if D::RULES.choice == Choice::Free => {
                first_hops - going_on + doubles
            }
            Some((doubles, _)) => doubles,
            None => self.count_one_by_one(),
        }
    }

    /// How many jumps of two hops the men have, and how many first hops those begin with. `None`
    /// if one may have a third hop.
    #[inline(always)]
    fn count_double_jumps(self, landed: Bitboard) -> Option<(u32, u32)> {
        let (mut doubles, mut going_on) = (0, 0);
        if D::RULES.crowned_in_passing {
            let reached = landed | self.all_landings(landed);
            (reached & D::RULES.board.furthest_row[self.side]).is_empty().then_some(())?;
        }
        for turn in landed & self.starts_of_hops() {
            let (mut ways_in, mut ways_out) = (0, 0);
            self.for_each_way_of_men(|way| {
                ways_in += u32::from(self.landings(way, self.men).contains(turn));
                ways_out += u32::from(self.landings(way, turn.into()).any());
            });
            let further = self.all_landings(self.all_landings(turn.into())) - turn;
            further.is_empty().then_some(())?;
            (doubles, going_on) = (doubles + ways_in * ways_out, going_on + ways_in);
        }
        Some((doubles, going_on))
    }

    #[inline(never)]
    fn count_one_by_one(&self) -> u32 {
        let mut count = 0;
        if self.can_jump() {
            jumps::for_each_legal(self, |_| count += 1);
        }
        if self.enemy.any() && (count == 0 || !D::RULES.must_capture) {
            // Steps in one direction never overlap, so each square reached is one move.
            for forward in Direction::forward(self.side) {
                let of_men = self.men.step(forward) & self.empty;
                let backward = self.kings_steps(forward.reversed(), self.kings);
                count += (of_men | self.kings_steps(forward, self.kings)).len() + backward.len();
            }
        }
        count
    }
}
