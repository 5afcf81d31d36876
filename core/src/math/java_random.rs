//! The generator of a mob that decides for itself, which gives the game's own sequence.

use super::hash_fields;

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const MASK: u64 = (1 << 48) - 1;

/// A 48-bit linear congruential generator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JavaRandom {
    state: u64,
    /// How many steps it has made.
    pub draws: u64,
}

impl JavaRandom {
    pub fn new(seed: u64) -> Self {
        JavaRandom { state: (seed ^ MULTIPLIER) & MASK, draws: 0 }
    }

    #[inline]
    fn top_bits(&mut self, bits: u32) -> u32 {
        self.state = self.state.wrapping_mul(MULTIPLIER).wrapping_add(11) & MASK;
        self.draws += 1;
        (self.state >> (48 - bits)) as u32
    }

    #[inline]
    pub fn float(&mut self) -> f32 {
        self.top_bits(24) as f32 / (1 << 24) as f32
    }

    pub fn double(&mut self) -> f64 {
        let high = u64::from(self.top_bits(26)) << 27;
        (high + u64::from(self.top_bits(27))) as f64 / (1u64 << 53) as f64
    }

    /// Uniform in `0..bound`.
    #[inline]
    pub fn int(&mut self, bound: i32) -> i32 {
        debug_assert!(bound > 0);
        let bound = bound as u32;
        loop {
            let bits = self.top_bits(31);
            if bound.is_power_of_two() {
                return ((u64::from(bound) * u64::from(bits)) >> 31) as i32;
            } else if bits - bits % bound + (bound - 1) < 1 << 31 {
                return (bits % bound) as i32;
            }
        }
    }

    /// One chance in `odds`.
    #[inline]
    pub fn odds(&mut self, odds: i32) -> bool {
        self.int(odds) == 0
    }

    /// Steps that the game spends on sounds and particles.
    pub fn waste(&mut self, steps: i32) {
        (0..steps).for_each(|_| _ = self.top_bits(1));
    }
}

hash_fields!(JavaRandom { state, draws });
