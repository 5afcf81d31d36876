//! A hash of simulation state that is the same on every machine.

use super::random::mix;
use super::{BlockPos, Vec3};

#[derive(Clone, Copy, Debug, Default)]
pub struct Digest(u64);

impl Digest {
    #[inline]
    pub fn word(&mut self, word: u64) -> &mut Self {
        // The constant keeps a run of zeros from hashing like no input at all.
        self.0 = mix(self.0 ^ word).wrapping_add(0x2545_F491_4F6C_DD1D);
        self
    }

    #[inline]
    pub fn float(&mut self, value: impl Into<f64>) -> &mut Self {
        self.word(value.into().to_bits())
    }

    pub fn vector(&mut self, vector: Vec3) -> &mut Self {
        self.float(vector.x).float(vector.y).float(vector.z)
    }

    pub fn cell(&mut self, cell: BlockPos) -> &mut Self {
        self.word(cell.x as u64).word(cell.y as u64).word(cell.z as u64)
    }

    pub fn text(&mut self, text: &str) -> &mut Self {
        text.bytes().fold(self.word(text.len() as u64), |digest, byte| digest.word(byte.into()))
    }

    pub fn finish(&self) -> u64 {
        self.0
    }
}
