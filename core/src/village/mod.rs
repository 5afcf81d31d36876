//! The tests that decide whether a build for villagers works: claims, blows and iron golems.
//!
//! Each takes a state as it stands. The walk to a site is an order, in `ai`.

use crate::rules::SpecialCase;
use crate::sim::{Scenario, State, VillagerSpec};
mod claims;
mod golem_cells;
mod golems;
mod melee;

pub use claims::{Claim, SiteVerdict, VillagerClaims, claims, contested_sites};
pub use golem_cells::{GolemCells, golem_column};
pub use golems::{
    MEMORY_TICKS, MUST_AGREE, Summoner, TRY_TICKS, best_rate, groups, notice_box, scare_range,
    summoners, threats,
};
pub use melee::{Blow, blows, is_in_reach};

pub struct Villager {
    pub row: usize,
    pub spec: VillagerSpec,
}

/// The living ones, in order of id. One that the map does not list has no profession, and has slept.
pub fn villagers(scenario: &Scenario, state: &State) -> Vec<Villager> {
    let entities = &state.entities;
    let is_one = |&row: &usize| {
        entities.is_living(row)
            && entities.attributes[row].as_ref().is_some_and(|mob| mob.is(SpecialCase::Villager))
    };
    let spec = |row: usize| {
        scenario
            .mobs
            .get(entities.identities[row].id.index())
            .map(|mob| mob.villager)
            .unwrap_or_default()
    };
    (0..entities.len()).filter(is_one).map(|row| Villager { row, spec: spec(row) }).collect()
}
