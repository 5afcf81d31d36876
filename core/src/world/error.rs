//! Why a block cannot be set.

use std::fmt;

use super::{MAX_COORDINATE, MAX_SECTIONS, MAX_SPAN};
use crate::math::{BOTTOM, BlockPos, TOP};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum WorldError {
    Height(i32),
    TooFar(BlockPos),
    TooWide(BlockPos),
    TooManySections,
    OutsideMap(BlockPos),
    TooManyUnknown(usize),
}

impl fmt::Display for WorldError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Height(y) => {
                write!(f, "y = {y} is outside the world, whose heights run from {BOTTOM} to {TOP}")
            }
            Self::TooFar(cell) => {
                write!(f, "{cell} is beyond the world's edge, {MAX_COORDINATE} blocks from 0")
            }
            Self::TooWide(cell) => write!(
                f,
                "{cell} would make the map more than {MAX_SPAN} blocks across, which is the limit"
            ),
            Self::TooManySections => write!(
                f,
                "the blocks lie in more than {MAX_SECTIONS} sections of 16x16x16, which is the limit"
            ),
            Self::OutsideMap(cell) => write!(f, "{cell} is outside the map"),
            Self::TooManyUnknown(room) => {
                write!(f, "there are more different unknown block states than the {room} that fit")
            }
        }
    }
}

impl std::error::Error for WorldError {}
