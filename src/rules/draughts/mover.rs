//! The move generator. It finds steps and single jumps for all pieces at once, and leaves the
//! jumps that may go on to [`jumps`].

use std::marker::PhantomData;

use super::{Draughts, jumps};
use crate::rules::{Bitboard, Direction, Move, MoveKind, Position, Ruleset, Side};

/// The board as the side to move sees it. Its methods are inlined once for each side, so that the
/// directions are constants.
pub struct Mover<D> {
    pub side: Side,
    pub men: Bitboard,
    pub kings: Bitboard,
    pub enemy: Bitboard,
    pub enemy_kings: Bitboard,
    pub empty: Bitboard,
    rules: PhantomData<D>,
}

impl<D> Clone for Mover<D> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<D> Copy for Mover<D> {}

impl<D: Draughts> Mover<D> {
    #[inline(always)]
    pub fn new(position: &Position, side: Side) -> Self {
        Mover {
            side,
            men: position.own() - position.crowned(),
            kings: position.own() & position.crowned(),
            enemy: position.enemy(),
            enemy_kings: position.enemy() & position.crowned(),
            empty: D::empty_squares(position),
            rules: PhantomData,
        }
    }

    #[inline(always)]
    fn prey_of_men(self) -> Bitboard {
        if D::RULES.men_take_kings { self.enemy } else { self.enemy - self.enemy_kings }
    }

    /// The board on which these pieces still block, but cannot be taken again.
    #[inline(always)]
    pub fn without(self, taken: Bitboard) -> Self {
        Mover { enemy: self.enemy - taken, ..self }
    }

    /// Calls `visit` for each direction in which a man may jump.
    #[inline(always)]
    pub fn for_each_way_of_men(self, mut visit: impl FnMut(Direction)) {
        let [left, right] = Direction::forward(self.side);
        visit(left);
        visit(right);
        if D::RULES.men_capture_backward {
            visit(left.reversed());
            visit(right.reversed());
        }
    }

    /// Where men that stood on these squares would land after one hop.
    #[inline(always)]
    pub fn landings(self, direction: Direction, men: Bitboard) -> Bitboard {
        (men.step(direction) & self.prey_of_men()).step(direction) & self.empty
    }

    #[inline(always)]
    pub fn all_landings(self, men: Bitboard) -> Bitboard {
        let mut all = Bitboard::EMPTY;
        self.for_each_way_of_men(|direction| all |= self.landings(direction, men));
        all
    }

    /// The squares from which a man would have a hop.
    #[inline(always)]
    pub fn starts_of_hops(self) -> Bitboard {
        let mut starts = Bitboard::EMPTY;
        self.for_each_way_of_men(|direction| starts |= self.starts_of_hops_to(direction));
        starts
    }

    #[inline(always)]
    pub fn starts_of_hops_to(self, direction: Direction) -> Bitboard {
        let back = direction.reversed();
        (self.empty.step(back) & self.prey_of_men()).step(back)
    }

    /// The squares that these kings can go to without a jump.
    #[inline(always)]
    pub fn kings_steps(self, direction: Direction, kings: Bitboard) -> Bitboard {
        match D::RULES.kings_fly {
            true => kings.slide(direction, self.empty),
            false => kings.step(direction) & self.empty,
        }
    }

    #[inline(always)]
    fn a_king_can_jump(self) -> bool {
        let landings = |direction| {
            let approach = match D::RULES.kings_fly {
                true => self.kings | self.kings.slide(direction, self.empty),
                false => self.kings,
            };
            (approach.step(direction) & self.enemy).step(direction) & self.empty
        };
        self.kings.any() && Direction::ALL.into_iter().map(landings).collect::<Bitboard>().any()
    }

    #[inline(always)]
    pub fn can_jump(self) -> bool {
        self.all_landings(self.men).any() || self.a_king_can_jump()
    }

    #[inline(always)]
    pub fn can_move(self) -> bool {
        let [left, right] = Direction::forward(self.side);
        let pieces = self.men | self.kings;
        let forward = pieces.step(left) | pieces.step(right);
        let backward = self.kings.step(left.reversed()) | self.kings.step(right.reversed());
        ((forward | backward) & self.empty).any() || self.can_jump()
    }

    /// Whether a man may go on from one of the squares that it has `landed` on. It cannot jump
    /// back here, since the square that it left still counts as occupied.
    #[inline(always)]
    pub fn may_go_on(self, landed: Bitboard) -> bool {
        let crowned = landed & D::RULES.board.furthest_row[self.side];
        self.all_landings(landed).any() || D::RULES.crowned_in_passing && crowned.any()
    }

    /// Whether the choice among single jumps of men may be limited.
    #[inline(always)]
    pub fn prey_may_differ(self) -> bool {
        D::RULES.choice.counts_kings() && (self.prey_of_men() & self.enemy_kings).any()
    }

    #[inline(always)]
    pub fn for_each_move(self, visit: &mut impl FnMut(Move)) {
        let landed = self.all_landings(self.men);
        let a_king_can_jump = self.a_king_can_jump();
        if landed.any() || a_king_can_jump {
            if a_king_can_jump || self.may_go_on(landed) || self.prey_may_differ() {
                self.for_each_searched_jump(visit);
            } else {
                self.for_each_single_jump(visit);
            }
            if D::RULES.must_capture {
                return;
            }
        }
        if self.enemy.any() {
            self.for_each_step(visit);
        }
    }

    #[inline(never)]
    fn for_each_searched_jump(&self, visit: &mut impl FnMut(Move)) {
        jumps::for_each_legal(self, visit);
    }

    #[inline(always)]
    fn for_each_single_jump(self, visit: &mut impl FnMut(Move)) {
        self.for_each_way_of_men(
            #[inline(always)]
            |direction| {
                for to in self.landings(direction, self.men) {
                    let over = to.step(direction.reversed());
                    visit(Move::jump(over.step(direction.reversed()), to, over.into()));
                }
            },
        );
    }

    #[inline(always)]
    fn for_each_step(self, visit: &mut impl FnMut(Move)) {
        let [left, right] = Direction::forward(self.side);
        self.for_each_step_of_men(left, visit);
        self.for_each_step_of_men(right, visit);
        for from in self.kings {
            let steps = Direction::ALL.map(|direction| self.kings_steps(direction, from.into()));
            for to in Bitboard::from_iter(steps) {
                visit(Move::new(MoveKind::Slide, from, to));
            }
        }
    }

    #[inline(always)]
    fn for_each_step_of_men(self, direction: Direction, visit: &mut impl FnMut(Move)) {
        for to in self.men.step(direction) & self.empty {
            visit(Move::new(MoveKind::Slide, to.step(direction.reversed()), to));
        }
    }
}
