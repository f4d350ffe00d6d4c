//! Counts of move sequences: the usual check of a move generator, and of its speed.

use super::{Position, Processor, Ruleset, with_ruleset};

/// About as many positions as are counted together. They fit in the processor's fastest cache.
const BATCH: usize = 256;

/// The number of ways to play `depth` plies from `position`. The draw rules do not apply.
pub fn perft(position: &Position, depth: u32) -> u64 {
    match depth {
        0 => 1,
        _ => with_ruleset!(position.variant(), R => count::<R>(&[*position], depth)),
    }
}

/// The `positions` have the same side to move, and `depth` is at least 1.
fn count<R: Ruleset>(positions: &[Position], depth: u32) -> u64 {
    Processor::detect().run(
        #[inline(always)]
        || {
            if depth == 1 {
                return R::count_moves(positions);
            }
            let (mut leaves, mut next) = (0, Vec::with_capacity(2 * BATCH));
            for position in positions {
                R::add_next_positions(position, &mut next);
                if next.len() >= BATCH {
                    leaves += count::<R>(&next, depth - 1);
                    next.clear();
                }
            }
            leaves + count::<R>(&next, depth - 1)
        },
    )
}
