//! Causes, fixes and reach, worked out from real searches and real walks.

mod blame;
mod changes;
mod costs;
mod decisions;
mod diagnosis;
mod dry_cell;
mod farm_limits;
mod fix;
mod held_sites;
mod iron_farm;
mod light_leak;
mod limits;
mod lone_mob;
mod machinery;
mod pen;
mod rates_setup;
mod reach;
mod relaxed;
mod releases;
mod remedies;
mod spawnable;
mod stream;
mod walk;
mod why;
mod words;
mod zombie_proof;

pub use decisions::{block_hiding, cells_in_sight, entity_of_interest, stroll_chances, why_idle};
pub use diagnosis::{BlockChange, Diagnosis, diagnose};
pub use dry_cell::why_dry;
pub use farm_limits::{FarmLimits, TriedChange, farm_limits};
pub use held_sites::{HeldSite, held_sites};
pub use iron_farm::{GolemFate, GolemStay, IronFarm, USUAL_NIGHT, iron_farms, why_no_golem};
pub use light_leak::light_could_leak_in;
pub use lone_mob::LoneMob;
pub use machinery::machinery;
pub use pen::{PenVerdict, check_pen};
pub use rates_setup::{
    PILED_UP_HOURS, assume_player, pile_up_warning, prepare_rates, share_known, trampling_warning,
};
pub use reach::{Reach, reach};
pub use releases::{ChangedAnswer, changed_answers};
pub use remedies::{Remedy, remedies};
pub use spawnable::{Proofing, Survey};
pub use stream::{Drift, Fate, MAX_SETTLING_TICKS, drift, drifts, settle};
pub use walk::{Walk, walk};
pub use why::{Cause, NodeOutcome, Why, node_outcome, why};
pub use words::{declined, refusal_briefly, verdict_briefly};
pub use zombie_proof::{Breach, Intruder, breaches};

pub use crate::ai::line_of_sight;
