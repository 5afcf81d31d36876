//! The answers that only the commands and the UI give. A program without them need not compile these.

mod changes;
mod decisions;
mod diagnosis;
mod dry_cell;
mod farm_limits;
mod fix;
mod held_sites;
mod iron_farm;
mod lone_mob;
mod pen;
mod reach;
mod relaxed;
mod releases;
mod remedies;
mod stream;
mod walk;
mod zombie_proof;

pub use decisions::{block_hiding, cells_in_sight, entity_of_interest, stroll_chances, why_idle};
pub use diagnosis::{BlockChange, Diagnosis, diagnose};
pub use dry_cell::why_dry;
pub use farm_limits::{FarmLimits, TriedChange, farm_limits};
pub use held_sites::{HeldSite, held_sites};
pub use iron_farm::{GolemFate, GolemStay, IronFarm, USUAL_NIGHT, iron_farms, why_no_golem};
pub use lone_mob::LoneMob;
pub use pen::{PenVerdict, check_pen};
pub use reach::{Reach, reach};
pub use releases::{ChangedAnswer, changed_answers};
pub use remedies::{Remedy, remedies};
pub use stream::{Drift, Fate, MAX_SETTLING_TICKS, drift, drifts, settle};
pub use walk::{Walk, walk};
pub use zombie_proof::{Breach, Intruder, breaches};
