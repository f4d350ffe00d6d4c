//! What `perft` does, with short cuts for the commonest positions: those with only men to move.

use std::hint::select_unpredictable;

use super::mover::Mover;
use super::table::{Choice, Rules};
use super::{Draughts, jumps};
use crate::rules::{Bitboard, Direction, Position, Ruleset, Side};

/// The first pass has no branch, so the compiler makes it count several positions at once.
#[inline(always)]
pub fn moves<D: Draughts>(positions: &[Position], side: Side) -> u64 {
    let mut count = 0;
    for group in positions.chunks(64) {
        let mut passed_over = 0_u64;
        for (place, position) in group.iter().enumerate() {
            let mover = Mover::<D>::new(position, side);
            let is_simple = mover.is_plain() & mover.has_a_move_for_each_first_hop();
            count += select_unpredictable(is_simple, u64::from(mover.count_first_hops()), 0);
            passed_over |= u64::from(!is_simple) << place;
        }
        while passed_over != 0 {
            let position = &group[passed_over.trailing_zeros() as usize];
            count += u64::from(Mover::<D>::new(position, side).count_unusual());
            passed_over &= passed_over - 1;
        }
    }
    count
}

/// Steps go straight onto the board, and in one loop, since the end of each is a wrong guess.
#[inline(always)]
pub fn add_next_positions<D: Draughts>(position: &Position, side: Side, next: &mut Vec<Position>) {
    let mover = Mover::<D>::new(position, side);
    if !mover.is_plain() | mover.all_landings(mover.men).any() {
        return mover.for_each_move(&mut |legal| next.push(D::play(position, legal)));
    }
    let (position, [left, right]) = (*position, Direction::forward(side));
    let [mut lefts, mut rights] = [left, right].map(|way| mover.men.step(way) & mover.empty);
    while (lefts | rights).any() {
        let to_left = lefts.only_first();
        let to_right = select_unpredictable(lefts.any(), Bitboard::EMPTY, rights.only_first());
        (lefts, rights) = (lefts ^ to_left, rights ^ to_right);
        let from = to_left.step(left.reversed()) | to_right.step(right.reversed());
        let to = to_left | to_right;
        let crowned = position.crowned() | to & D::RULES.board.furthest_row[side];
        next.push(position.after_move(position.own() ^ from ^ to, position.enemy(), crowned));
    }
}

impl<D: Draughts> Mover<D> {
    /// Whether only men move, and any jump goes before every step.
    #[inline(always)]
    fn is_plain(self) -> bool {
        D::RULES.must_capture & self.kings.is_empty() & self.enemy.any() & !self.prey_may_differ()
    }

    /// Whether [`Self::count_first_hops`] surely counts the moves of a plain position.
    #[inline(always)]
    fn has_a_move_for_each_first_hop(self) -> bool {
        let landed = self.all_landings(self.men);
        let Rules { choice, men_capture_backward, crowned_in_passing, .. } = D::RULES;
        if choice != Choice::Free || men_capture_backward || crowned_in_passing {
            return !self.may_go_on(landed);
        }
        // A jump that goes on is still one move, unless it has a choice of ways.
        let [left, right] = Direction::forward(self.side);
        let forks = landed & self.starts_of_hops_to(left) & self.starts_of_hops_to(right);
        (forks | self.all_landings(self.all_landings(landed))).is_empty()
    }

    /// In a plain position: the jumps' first hops if there are any, or else the steps.
    #[inline(always)]
    fn count_first_hops(self) -> u32 {
        let landed = self.all_landings(self.men);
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
        moves(left).len() + moves(right).len()
    }

    #[inline(always)]
    fn count_unusual(self) -> u32 {
        let landed = self.all_landings(self.men);
        match self.is_plain().then(|| self.count_double_jumps(landed)).flatten() {
            Some((doubles, going_on)) if D::RULES.choice == Choice::Free => {
                self.count_first_hops() - going_on + doubles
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
