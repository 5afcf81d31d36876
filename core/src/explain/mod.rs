//! Causes and reach, worked out from the events of real searches.

mod blame;
mod costs;
mod light_leak;
mod limits;
mod reach;
mod why;
mod words;

pub use light_leak::light_could_leak_in;
pub use reach::{Reach, reach};
pub use why::{Cause, NodeOutcome, Why, node_outcome, why};
pub use words::{declined, refusal_briefly, verdict_briefly};
