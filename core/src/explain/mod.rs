//! Causes, fixes and reach, worked out from real searches and real walks.

#[cfg(feature = "commands")]
mod answers;
mod blame;
mod costs;
mod limits;
#[cfg(feature = "parsers")]
mod spawning;
mod why;
mod words;

#[cfg(feature = "commands")]
pub use answers::*;
#[cfg(feature = "parsers")]
pub use spawning::*;
pub use why::{Cause, NodeOutcome, Why, node_outcome, why};
pub use words::{declined, refusal_briefly, verdict_briefly};

pub use crate::ai::line_of_sight;
