//! Causes, fixes and reach, worked out from real searches and real walks.

mod blame;
mod changes;
mod costs;
mod decisions;
mod diagnosis;
mod dry_cell;
mod farm_limits;
mod fix;
mod light_leak;
mod limits;
mod lone_mob;
mod pen;
mod reach;
mod relaxed;
mod remedies;
mod spawnable;
mod stream;
mod walk;
mod why;
mod words;

pub use decisions::{entity_of_interest, stroll_chances, why_idle};
pub use diagnosis::{BlockChange, Diagnosis, diagnose};
pub use dry_cell::why_dry;
pub use farm_limits::{FarmLimits, TriedChange, farm_limits};
pub use light_leak::light_could_leak_in;
pub use lone_mob::LoneMob;
pub use pen::{PenVerdict, check_pen};
pub use reach::{Reach, reach};
pub use remedies::{Remedy, remedies};
pub use spawnable::{Proofing, Survey};
pub use stream::{Drift, Fate, MAX_SETTLING_TICKS, drift, drifts, settle};
pub use walk::{Walk, walk};
pub use why::{Cause, NodeOutcome, Why, node_outcome, why};
pub use words::{declined, refusal_briefly, verdict_briefly};

pub use crate::ai::line_of_sight;
