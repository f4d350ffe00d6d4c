//! A network at work. It uses whole numbers, so every processor gives the same answer.

#![expect(clippy::needless_range_loop, reason = "iterators are far slower in a debug build")]

use super::{
    FRACTION_BITS, Head, LARGEST_VALUE, LEAK, Network, PRODUCTS, SECOND, SUMS, THIRD, View,
};
use crate::engine::score::{MOST_ESTIMATED, SCORE_PER_LOG_ODDS, Score};
use crate::rules::{BySide, Position, Processor};

const ONE: i16 = 1 << FRACTION_BITS;

/// Judges positions of one variant.
pub struct Estimator<'a> {
    network: &'a Network,
    view: &'static View,
    processor: Processor,
    /// By the side to move. The next position of a search is much like the last, so only the
    /// squares that differ need work.
    last: BySide<Sums>,
}

#[repr(C, align(64))]
struct Sums {
    values: [i16; SUMS],
    of: Position,
}

impl<'a> Estimator<'a> {
    pub fn new(network: &'a Network, first: &Position) -> Self {
        let view = View::of(first.variant());
        let last = BySide::from_fn(|mover| {
            let of = if first.turn() == mover { *first } else { first.passed() };
            let mut values = network.bias;
            for square in of.occupied() {
                replace(&mut values, &[0; SUMS], &network.rows[view.input(&of, square)]);
            }
            Sums { values, of }
        });
        Estimator { network, view, processor: Processor::detect(), last }
    }

    /// For the side to move.
    pub fn estimate(&mut self, position: &Position) -> Score {
        self.processor.run(
            #[inline(always)]
            || {
                let Estimator { network: Network { rows, heads, .. }, view, .. } = *self;
                let last = &mut self.last[position.turn()];
                let (mut sums, before) = (last.values, &last.of);
                let changed = (before.own() ^ position.own())
                    | (before.enemy() ^ position.enemy())
                    | (before.crowned() ^ position.crowned());
                for square in changed {
                    let (old, new) = (view.input(before, square), view.input(position, square));
                    replace(&mut sums, &rows[old], &rows[new]);
                }
                (last.values, last.of) = (sums, *position);

                let log_odds = heads[view.phase(position)].log_odds(&products(&sums));
                let score =
                    view.material(position) + log_odds * SCORE_PER_LOG_ODDS / Score::from(ONE);
                score.clamp(-MOST_ESTIMATED, MOST_ESTIMATED)
            },
        )
    }
}

#[inline(always)]
fn replace(sums: &mut [i16; SUMS], old: &[i16; SUMS], new: &[i16; SUMS]) {
    for at in 0..SUMS {
        sums[at] = sums[at].wrapping_sub(old[at]).wrapping_add(new[at]);
    }
}

#[inline(always)]
fn products(sums: &[i16; SUMS]) -> [i16; PRODUCTS] {
    // Scaled so, the answer is the high half of a product, which takes one instruction.
    const SHIFT: u32 = (16 - FRACTION_BITS) / 2;
    let mut products = [0; PRODUCTS];
    for at in 0..PRODUCTS {
        let one = sums[at].clamp(0, ONE) << SHIFT;
        let other = sums[PRODUCTS + at].clamp(0, ONE) << SHIFT;
        products[at] = ((one as i32 * other as i32) >> 16) as i16;
    }
    products
}

impl Head<i16> {
    /// How much better the mover's odds are than its material says, as a natural logarithm.
    #[inline(always)]
    fn log_odds(&self, products: &[i16; PRODUCTS]) -> i32 {
        let (mut second, mut third) = ([0; SECOND], [0; THIRD]);
        for unit in 0..SECOND {
            second[unit] = dot(products, &self.second[unit]);
        }
        for (value, weights) in activate(second, &self.second_bias).into_iter().zip(&self.third) {
            for at in 0..THIRD {
                third[at] += value as i32 * weights[at] as i32;
            }
        }
        let values = activate(third, &self.third_bias);
        (dot(&values, &self.last) >> FRACTION_BITS) + self.last_bias[0] as i32
    }
}

#[inline(always)]
fn dot<const N: usize>(values: &[i16; N], weights: &[i16; N]) -> i32 {
    let mut sum = 0;
    for at in 0..N {
        sum += values[at] as i32 * weights[at] as i32;
    }
    sum
}

#[inline(always)]
fn activate<const N: usize>(weighted: [i32; N], bias: &[i16; N]) -> [i16; N] {
    const LARGEST: i32 = LARGEST_VALUE << FRACTION_BITS;
    let mut values = [0; N];
    for at in 0..N {
        let value = (weighted[at] >> FRACTION_BITS) + bias[at] as i32;
        values[at] = value.max(value >> LEAK.ilog2()).clamp(-LARGEST, LARGEST) as i16;
    }
    values
}
