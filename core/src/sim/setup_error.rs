//! Why a scenario cannot start.

use std::fmt;

use crate::crowd::CrowdError;
use crate::math::BlockPos;
use crate::rules::UnknownName;
use crate::world::WorldError;

#[derive(Clone, Debug, PartialEq)]
pub enum SetupError {
    Name(UnknownName),
    World(WorldError),
    Crowd(CrowdError),
    TooMuch { what: &'static str, count: u64, limit: u64 },
    NoSite(BlockPos, String),
    LateEdit(u64),
}

impl fmt::Display for SetupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Name(cause) => cause.fmt(f),
            Self::World(cause) => cause.fmt(f),
            Self::Crowd(cause) => cause.fmt(f),
            Self::TooMuch { what, count, limit } => {
                write!(f, "the map has {count} {what}, and the limit is {limit}")
            }
            Self::NoSite(cell, block) => write!(
                f,
                "only a villager can `use` a block, and only a bed or a workstation: the block at {cell} is {block}"
            ),
            Self::LateEdit(limit) => write!(
                f,
                "the steady state begins after the last [[edit]], and the limit for that is tick {limit}"
            ),
        }
    }
}

impl std::error::Error for SetupError {}

impl From<UnknownName> for SetupError {
    fn from(cause: UnknownName) -> Self {
        Self::Name(cause)
    }
}

impl From<WorldError> for SetupError {
    fn from(cause: WorldError) -> Self {
        Self::World(cause)
    }
}

impl From<CrowdError> for SetupError {
    fn from(cause: CrowdError) -> Self {
        Self::Crowd(cause)
    }
}
