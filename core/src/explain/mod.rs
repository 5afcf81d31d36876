//! Causes, fixes and reach, worked out from real searches and real walks.

mod blame;
mod changes;
mod costs;
mod diagnosis;
mod fix;
mod light_leak;
mod limits;
mod lone_mob;
mod pen;
mod reach;
mod relaxed;
mod remedies;
mod walk;
mod why;
mod words;

pub use diagnosis::{BlockChange, Diagnosis, diagnose};
pub use light_leak::light_could_leak_in;
pub use lone_mob::LoneMob;
pub use pen::{PenVerdict, check_pen};
pub use reach::{Reach, reach};
pub use remedies::{Remedy, remedies};
pub use walk::{Walk, walk};
pub use why::{Cause, NodeOutcome, Why, node_outcome, why};
pub use words::{declined, refusal_briefly, verdict_briefly};
