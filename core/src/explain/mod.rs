//! Causes and reach, worked out from the events of real searches.

mod bends;
mod culprit;
mod leak;
mod limits;
mod reach;
mod why;
mod words;

pub use leak::light_could_leak_in;
pub use reach::{Reach, reach};
pub use why::{Cause, Fate, Why, fate_of, why};
pub use words::{declined, refusal_briefly, verdict_briefly};
