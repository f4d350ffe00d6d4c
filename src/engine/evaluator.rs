//! What the search needs to know about a game beyond its rules.

use super::rules_of_thumb::{draughts, impasse};
use super::score::Score;
use crate::rules::{Draughts, Impasse, Move, Position, Ruleset};

pub trait Evaluator: Ruleset {
    /// What a plain piece and a crowned one are worth, before a network corrects that.
    const MATERIAL: [Score; 2];
    const MAY_REFUSE_CAPTURE: bool = false;

    /// An estimate for the side to move, in a position that nobody has won.
    fn rules_of_thumb(position: &Position) -> Score;

    /// What a move gains at once, such as captures, as a small number. The search tries moves with
    /// a higher gain first.
    fn gain(position: &Position, legal: Move) -> i32;

    /// Whether the mover has a capture, which makes an estimate worthless.
    fn can_capture(_position: &Position) -> bool {
        false
    }
}

impl<D: Draughts> Evaluator for D {
    const MATERIAL: [Score; 2] = [100, if D::RULES.kings_fly { 250 } else { 130 }];
    const MAY_REFUSE_CAPTURE: bool = !D::RULES.must_capture;

    #[inline(always)]
    fn rules_of_thumb(position: &Position) -> Score {
        draughts::evaluate::<D>(position)
    }

    fn gain(position: &Position, legal: Move) -> i32 {
        let worth = |square| 2 + i32::from(position.crowned().contains(square));
        legal.taken().into_iter().map(worth).sum::<i32>() + i32::from(D::crowns(position, legal))
    }

    fn can_capture(position: &Position) -> bool {
        D::can_jump(position)
    }
}

impl<const SIZE: u8> Evaluator for Impasse<SIZE> {
    const MATERIAL: [Score; 2] = [-100, -150];

    #[inline(always)]
    fn rules_of_thumb(position: &Position) -> Score {
        impasse::evaluate::<SIZE>(position)
    }

    fn gain(position: &Position, legal: Move) -> i32 {
        i32::from(Self::bears_off(position, legal)) + i32::from(legal.donor().is_some())
    }
}
