//! The trained evaluation: one small network for each variant, all of one shape.
//!
//! ```text
//! pieces ──► 512 sums ──► 256 products ──► 16 ──► 32 ──► odds
//!                                      └─ one head for each phase ─┘
//! ```
//!
//! Each piece adds a row of weights to the sums. They are clamped and multiplied in pairs, so a
//! product stands for two shapes that are on the board together. The network's answer corrects a
//! plain count of material, which therefore still tells one won position from a better one.

mod estimator;
mod view;

use std::sync::OnceLock;

pub use self::estimator::Estimator;
pub use self::view::{INPUTS, View};
use crate::rules::Variant;

pub const SUMS: usize = 512;
pub const PRODUCTS: usize = SUMS / 2;
pub const SECOND: usize = 16;
pub const THIRD: usize = 32;
pub const PHASES: usize = 4;

/// In play, weights and values are whole numbers, with this many bits after the point.
pub const FRACTION_BITS: u32 = 10;
/// With values within this and weights within half of it, no sum in a head overflows.
pub const LARGEST_VALUE: i32 = 8;
/// A value below zero is divided by this. One that was cut off would stop learning.
pub const LEAK: i32 = 8;

/// Training uses the same shape, with `f32`.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Network<T = i16> {
    /// The last row is that of an empty square, and stays zero.
    pub rows: [[T; SUMS]; INPUTS + 1],
    pub bias: [T; SUMS],
    pub heads: [Head<T>; PHASES],
}

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub struct Head<T> {
    pub second: [[T; PRODUCTS]; SECOND],
    pub third: [[T; THIRD]; SECOND],
    pub last: [T; THIRD],
    pub second_bias: [T; SECOND],
    pub third_bias: [T; THIRD],
    pub last_bias: [T; 1],
}

impl<T: Copy + Default> Network<T> {
    pub fn zero() -> Box<Self> {
        let zero = T::default();
        let head = Head {
            second: [[zero; _]; _],
            third: [[zero; _]; _],
            last: [zero; _],
            second_bias: [zero; _],
            third_bias: [zero; _],
            last_bias: [zero],
        };
        Box::new(Network { rows: [[zero; _]; _], bias: [zero; _], heads: [head; _] })
    }

    /// All weights, in the order of a file.
    pub fn parts(&mut self) -> impl Iterator<Item = &mut [T]> {
        let heads = self.heads.iter_mut().flat_map(|head| {
            let Head { second, third, last, second_bias, third_bias, last_bias } = head;
            let (second, third) = (second.as_flattened_mut(), third.as_flattened_mut());
            [second, third, last, second_bias, third_bias, last_bias]
        });
        [self.rows[..INPUTS].as_flattened_mut(), &mut self.bias].into_iter().chain(heads)
    }
}

impl Network {
    /// Reads the weights in order, each as two bytes with the low one first.
    pub fn from_bytes(bytes: &[u8]) -> Option<Box<Network>> {
        let (mut network, mut pairs) = (Network::zero(), bytes.chunks(2));
        for weight in network.parts().flatten() {
            *weight = i16::from_le_bytes(pairs.next()?.try_into().ok()?);
        }
        pairs.next().is_none().then_some(network)
    }

    pub fn built_in(variant: Variant) -> &'static Network {
        static READ: [OnceLock<Box<Network>>; Variant::ALL.len()] = [const { OnceLock::new() }; _];
        let bytes: &[u8] = match variant {
            Variant::Checkers => include_bytes!("weights/checkers.bin"),
            Variant::Impasse => include_bytes!("weights/impasse.bin"),
            Variant::Impasse10 => include_bytes!("weights/impasse-10x10.bin"),
            Variant::International => include_bytes!("weights/international.bin"),
            Variant::Russian => include_bytes!("weights/russian.bin"),
            Variant::Brazilian => include_bytes!("weights/brazilian.bin"),
            Variant::Pool => include_bytes!("weights/pool.bin"),
            Variant::Italian => include_bytes!("weights/italian.bin"),
            Variant::Spanish => include_bytes!("weights/spanish.bin"),
            Variant::CasualCheckers => include_bytes!("weights/checkers-casual.bin"),
        };
        let read = || Network::from_bytes(bytes).expect("the weights fit the network's shape");
        READ[variant as usize].get_or_init(read)
    }
}
