//! Causes, fixes and reach, worked out from real searches and real walks.

mod blame;
mod costs;
mod limits;
mod why;
mod words;

// Only a map file can state what spawns, so rates come with the parsers.
#[cfg(feature = "parsers")]
mod light_leak;
#[cfg(feature = "parsers")]
mod machinery;
#[cfg(feature = "parsers")]
mod rates_setup;
#[cfg(feature = "parsers")]
mod spawnable;

// Only the commands and the UI use these, and a program without them need not compile them.
#[cfg(feature = "commands")]
mod changes;
#[cfg(feature = "commands")]
mod decisions;
#[cfg(feature = "commands")]
mod diagnosis;
#[cfg(feature = "commands")]
mod dry_cell;
#[cfg(feature = "commands")]
mod farm_limits;
#[cfg(feature = "commands")]
mod fix;
#[cfg(feature = "commands")]
mod held_sites;
#[cfg(feature = "commands")]
mod iron_farm;
#[cfg(feature = "commands")]
mod lone_mob;
#[cfg(feature = "commands")]
mod pen;
#[cfg(feature = "commands")]
mod reach;
#[cfg(feature = "commands")]
mod relaxed;
#[cfg(feature = "commands")]
mod releases;
#[cfg(feature = "commands")]
mod remedies;
#[cfg(feature = "commands")]
mod stream;
#[cfg(feature = "commands")]
mod walk;
#[cfg(feature = "commands")]
mod zombie_proof;

pub use why::{Cause, NodeOutcome, Why, node_outcome, why};
pub use words::{declined, refusal_briefly, verdict_briefly};
#[cfg(feature = "commands")]
pub use {
    decisions::{block_hiding, cells_in_sight, entity_of_interest, stroll_chances, why_idle},
    diagnosis::{BlockChange, Diagnosis, diagnose},
    dry_cell::why_dry,
    farm_limits::{FarmLimits, TriedChange, farm_limits},
    held_sites::{HeldSite, held_sites},
    iron_farm::{GolemFate, GolemStay, IronFarm, USUAL_NIGHT, iron_farms, why_no_golem},
    lone_mob::LoneMob,
    pen::{PenVerdict, check_pen},
    reach::{Reach, reach},
    releases::{ChangedAnswer, changed_answers},
    remedies::{Remedy, remedies},
    stream::{Drift, Fate, MAX_SETTLING_TICKS, drift, drifts, settle},
    walk::{Walk, walk},
    zombie_proof::{Breach, Intruder, breaches},
};
#[cfg(feature = "parsers")]
pub use {
    light_leak::light_could_leak_in,
    machinery::machinery,
    rates_setup::{
        PILED_UP_HOURS, assume_player, pile_up_warning, prepare_rates, share_known,
        trampling_warning,
    },
    spawnable::{Proofing, Survey},
};

pub use crate::ai::line_of_sight;
