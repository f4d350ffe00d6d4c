//! Counts of move sequences: the usual check of a move generator, and of its speed.

use super::{Position, Processor, Ruleset, with_ruleset};

/// The number of ways to play `depth` plies from `position`. The draw rules do not apply.
pub fn perft(position: &Position, depth: u32) -> u64 {
    with_ruleset!(position.variant(), R => count::<R>(position, depth))
}

#[inline(always)]
fn count<R: Ruleset>(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => R::count_moves(position).into(),
        // Nearly all the time goes here, so the last two plies are compiled as one piece.
        2 => sum::<R>(
            position,
            #[inline(always)]
            |next| R::count_moves(next).into(),
        ),
        _ => sum::<R>(position, |next| count::<R>(next, depth - 1)),
    }
}

#[inline(never)]
fn sum<R: Ruleset>(position: &Position, leaves_after: impl Fn(&Position) -> u64) -> u64 {
    Processor::detect().run(
        #[inline(always)]
        || {
            let mut leaves = 0;
            R::for_each_move(
                position,
                #[inline(always)]
                |legal| leaves += leaves_after(&R::play(position, legal)),
            );
            leaves
        },
    )
}
