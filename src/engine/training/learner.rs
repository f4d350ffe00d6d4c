//! Fits a network to samples: back-propagation of the cross-entropy, and Adam with weight decay.

#![expect(clippy::needless_range_loop, reason = "iterators are far slower in a debug build")]

use rand::prelude::*;

use super::Sample;
use crate::engine::network::{
    FRACTION_BITS, Head, INPUTS, LARGEST_VALUE, LEAK, Network, PRODUCTS, SECOND, SUMS, THIRD,
};
use crate::engine::score::SCORE_PER_LOG_ODDS;
use crate::rules::Processor;

const LARGEST_WEIGHT: f32 = LARGEST_VALUE as f32 / 2.0;
const ONE: f32 = (1 << FRACTION_BITS) as f32;
/// How fast weights shrink that no sample holds up.
const DECAY: f32 = 0.05;

pub struct Learner {
    weights: Box<Network<f32>>,
    gradient: Box<Network<f32>>,
    /// Running means of the gradient, and of its square.
    momentum: Box<Network<f32>>,
    spread: Box<Network<f32>>,
    steps: i32,
}

/// What each layer made of one sample.
struct Pass {
    sums: [f32; SUMS],
    products: [f32; PRODUCTS],
    second: [f32; SECOND],
    third: [f32; THIRD],
    chances: f32,
}

impl Learner {
    pub fn new(network: &Network) -> Learner {
        let [mut weights, gradient, momentum, spread] = [(); 4].map(|()| Network::zero());
        for (weight, whole) in weights.parts().flatten().zip(network.clone().parts().flatten()) {
            *weight = f32::from(*whole) / ONE;
        }
        Learner { weights, gradient, momentum, spread, steps: 0 }
    }

    /// One that knows only material, since the last layer is zero.
    pub fn untrained(random: &mut impl Rng) -> Learner {
        let mut learner = Learner::new(&Network::zero());
        let Network { rows, bias, heads } = &mut *learner.weights;
        let mut scatter = |weights: &mut [f32], most: f32| {
            weights.fill_with(|| random.random_range(-most..most));
        };
        scatter(rows[..INPUTS].as_flattened_mut(), 0.12);
        scatter(heads[0].second.as_flattened_mut(), 0.2);
        scatter(heads[0].third.as_flattened_mut(), 0.4);
        (*bias, *heads) = ([0.3; _], [heads[0]; _]);
        learner
    }

    pub fn network(&mut self) -> Box<Network> {
        let mut network = Network::zero();
        for (whole, weight) in network.parts().flatten().zip(self.weights.parts().flatten()) {
            *whole = (*weight * ONE).round() as i16;
        }
        network
    }

    /// The mean square of the error in the chances.
    pub fn error(&self, samples: &[Sample]) -> f64 {
        let mut sum = 0.0;
        Processor::detect().run(
            #[inline(always)]
            || {
                for sample in samples {
                    sum += f64::from(self.forward(sample).chances - sample.chances).powi(2);
                }
            },
        );
        sum / samples.len() as f64
    }

    /// Moves each weight by about `rate` at most, in the direction that suits these samples.
    pub fn learn(&mut self, batch: &[Sample], rate: f32) {
        Processor::detect().run(
            #[inline(always)]
            || {
                for sample in batch {
                    self.backward(sample, &self.forward(sample));
                }
                self.step(rate);
            },
        );
    }

    #[inline(always)]
    fn forward(&self, sample: &Sample) -> Pass {
        let Network { rows, bias, heads } = &*self.weights;
        let (head, mut sums) = (&heads[usize::from(sample.phase)], *bias);
        sample.for_each_input(
            #[inline(always)]
            |input| add(&mut sums, 1.0, &rows[input]),
        );
        let (mut products, mut second, mut third) = ([0.0; _], [0.0; _], head.third_bias);
        for at in 0..PRODUCTS {
            products[at] = clamped(sums[at]) * clamped(sums[PRODUCTS + at]);
        }
        for unit in 0..SECOND {
            second[unit] = activate(dot(&products, &head.second[unit]) + head.second_bias[unit]);
            add(&mut third, second[unit], &head.third[unit]);
        }
        for value in &mut third {
            *value = activate(*value);
        }
        let material = f32::from(sample.material) / SCORE_PER_LOG_ODDS as f32;
        let log_odds = material + dot(&third, &head.last) + head.last_bias[0];
        Pass { sums, products, second, third, chances: 1.0 / (1.0 + (-log_odds).exp()) }
    }

    /// Each `by_` is the slope of the loss by the values of a layer.
    #[inline(always)]
    fn backward(&mut self, sample: &Sample, pass: &Pass) {
        let head: &Head<f32> = &self.weights.heads[usize::from(sample.phase)];
        let Network { rows, bias, heads } = &mut *self.gradient;
        let gradient = &mut heads[usize::from(sample.phase)];

        let by_odds = pass.chances - sample.chances;
        gradient.last_bias[0] += by_odds;
        add(&mut gradient.last, by_odds, &pass.third);
        let mut by_third = [0.0; THIRD];
        for at in 0..THIRD {
            by_third[at] = by_odds * head.last[at] * slope(pass.third[at]);
        }
        add(&mut gradient.third_bias, 1.0, &by_third);

        let mut by_products = [0.0; PRODUCTS];
        for unit in 0..SECOND {
            add(&mut gradient.third[unit], pass.second[unit], &by_third);
            let by_unit = dot(&by_third, &head.third[unit]) * slope(pass.second[unit]);
            gradient.second_bias[unit] += by_unit;
            add(&mut gradient.second[unit], by_unit, &pass.products);
            add(&mut by_products, by_unit, &head.second[unit]);
        }

        let mut by_sums = [0.0; SUMS];
        for at in 0..PRODUCTS {
            let (one, other) = (pass.sums[at], pass.sums[PRODUCTS + at]);
            let unless_clamped = |sum| if clamped(sum) == sum { by_products[at] } else { 0.0 };
            by_sums[at] = unless_clamped(one) * clamped(other);
            by_sums[PRODUCTS + at] = unless_clamped(other) * clamped(one);
        }
        add(bias, 1.0, &by_sums);
        sample.for_each_input(
            #[inline(always)]
            |input| add(&mut rows[input], 1.0, &by_sums),
        );
    }

    #[inline(always)]
    fn step(&mut self, rate: f32) {
        self.steps += 1;
        // The running means start at zero, and a full step at once would undo earlier training.
        let rate = rate * (1.0 - 0.99_f32.powi(self.steps)).powi(2);
        let means = self.momentum.parts().zip(self.spread.parts());
        let parts = self.weights.parts().zip(self.gradient.parts()).zip(means);
        for ((weights, gradients), (momenta, spreads)) in parts {
            let means = momenta.iter_mut().zip(spreads);
            for ((weight, gradient), (momentum, spread)) in
                weights.iter_mut().zip(gradients).zip(means)
            {
                // Without `TINY`, idle means would sink into subnormal numbers, which are slow.
                const TINY: f32 = 1e-12;
                let gradient = std::mem::take(gradient) + TINY;
                *momentum += 0.1 * (gradient - *momentum);
                *spread += 0.01 * (gradient * gradient - *spread);
                let step = *momentum / (spread.sqrt() + 1e-3) + DECAY * *weight;
                *weight = (*weight - rate * step).clamp(-LARGEST_WEIGHT, LARGEST_WEIGHT);
            }
        }
    }
}

#[inline(always)]
fn clamped(sum: f32) -> f32 {
    sum.clamp(0.0, 1.0)
}

#[inline(always)]
fn activate(value: f32) -> f32 {
    let value = if value < 0.0 { value / LEAK as f32 } else { value };
    value.clamp(-LARGEST_VALUE as f32, LARGEST_VALUE as f32)
}

/// That of [`activate`], where it gave this. The clamp is left out, so a value can come back from it.
#[inline(always)]
fn slope(activated: f32) -> f32 {
    if activated < 0.0 { 1.0 / LEAK as f32 } else { 1.0 }
}

#[inline(always)]
fn add<const N: usize>(sums: &mut [f32; N], times: f32, values: &[f32; N]) {
    for at in 0..N {
        sums[at] += times * values[at];
    }
}

/// Adds up in lanes, since the compiler may not reorder a plain sum of floats to fit vectors.
#[inline(always)]
fn dot<const N: usize>(values: &[f32; N], weights: &[f32; N]) -> f32 {
    let mut lanes = [0.0; 16];
    for (values, weights) in values.as_chunks::<16>().0.iter().zip(weights.as_chunks::<16>().0) {
        for lane in 0..16 {
            lanes[lane] += values[lane] * weights[lane];
        }
    }
    lanes.iter().sum()
}
