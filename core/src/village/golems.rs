//! Which villagers summon iron golems, and how often at best.

use std::collections::BTreeSet;

use super::Villager;
use super::golem_cells::GolemCells;
use crate::ai::line_of_sight;
use crate::entity::Entities;
use crate::interrupt::checkpoint;
use crate::math::{Aabb, TICKS_PER_HOUR};
use crate::sim::State;
use crate::trace::EntityId;
/// A company is all within this of a villager's box.
const COMPANY_RANGE: f64 = 10.0;
pub const MUST_AGREE: usize = 3;
/// How long a villager remembers a golem, and how often a scared one tries to summon.
pub const MEMORY_TICKS: u64 = 600;
pub const TRY_TICKS: u64 = 100;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Summoner {
    pub entity: EntityId,
    pub scared_by: Option<EntityId>,
    pub notices_golem: bool,
    pub slept: bool,
    pub wants: bool,
    /// How many of its company want a golem.
    pub agree: usize,
    pub summons: bool,
    #[cfg_attr(feature = "parsers", serde(flatten))]
    pub cells: GolemCells,
    #[cfg_attr(feature = "parsers", serde(skip))]
    pub row: usize,
    /// By place in the list of villagers.
    #[cfg_attr(feature = "parsers", serde(skip))]
    pub company: Vec<usize>,
}

/// From how far a kind scares a villager.
pub fn scare_range(kind: &str) -> Option<f64> {
    match kind {
        "zombie" | "husk" | "drowned" | "zombie_villager" | "vex" => Some(8.0),
        "vindicator" | "zoglin" => Some(10.0),
        "evoker" | "illusioner" | "ravager" => Some(12.0),
        "pillager" => Some(15.0),
        _ => None,
    }
}

fn follow_range(entities: &Entities, row: usize) -> f64 {
    entities.attributes[row].as_ref().map_or(0.0, |mob| mob.follow_range.into())
}

/// A villager notices a golem whose box overlaps this one.
pub fn notice_box(entities: &Entities, row: usize) -> Aabb {
    entities.bodies[row].bounds().grown(follow_range(entities, row))
}

/// The mobs that are near enough to scare a villager, the nearest first, whether or not it sees them.
pub fn threats(entities: &Entities, row: usize) -> Vec<usize> {
    let squared =
        |other: usize| (entities.bodies[other].at - entities.bodies[row].at).length_squared();
    let is_near = |&other: &usize| {
        scare_range(entities.identities[other].kind)
            .is_some_and(|range| squared(other) <= range.min(follow_range(entities, row)).powi(2))
    };
    let mut near = Vec::from_iter(
        (0..entities.len()).filter(|&other| entities.is_living(other)).filter(is_near),
    );
    near.sort_by(|&a, &b| squared(a).total_cmp(&squared(b)));
    near
}

pub fn summoners(state: &State, villagers: &[Villager]) -> Vec<Summoner> {
    let entities = &state.entities;
    let overlaps = |area: Aabb, row: usize| area.overlaps(&entities.bodies[row].bounds());
    let golems =
        Vec::from_iter((0..entities.len()).filter(|&row| {
            entities.identities[row].kind == "iron_golem" && entities.is_living(row)
        }));
    let notices = Vec::from_iter(villagers.iter().map(|villager| {
        golems.iter().any(|&golem| overlaps(notice_box(entities, villager.row), golem))
    }));
    let wants = |place: usize| villagers[place].spec.slept && !notices[place];
    let summoner = |(place, &Villager { row, spec }): (usize, &Villager)| {
        checkpoint();
        let around = entities.bodies[row].bounds().grown(COMPANY_RANGE);
        let company = Vec::from_iter(
            (0..villagers.len()).filter(|&other| overlaps(around, villagers[other].row)),
        );
        let seen = threats(entities, row)
            .into_iter()
            .find(|&threat| line_of_sight(&state.world, entities, [row, threat]).is_ok());
        let (agree, cells) = (
            company.iter().filter(|&&other| wants(other)).count(),
            GolemCells::around(state, entities.bodies[row].at.cell()),
        );
        Summoner {
            entity: entities.identities[row].id,
            scared_by: seen.map(|threat| entities.identities[threat].id),
            notices_golem: notices[place],
            slept: spec.slept,
            wants: wants(place),
            summons: seen.is_some()
                && wants(place)
                && agree >= MUST_AGREE
                && !cells.cells.is_empty(),
            agree,
            cells,
            row,
            company,
        }
    };
    villagers.iter().enumerate().map(summoner).collect()
}

/// The villagers that are in each other's company, directly or through others.
pub fn groups(all: &[Summoner]) -> Vec<Vec<&Summoner>> {
    let mut is_grouped = vec![false; all.len()];
    let group_of = |first: usize| {
        let (mut waiting, mut members) = (vec![first], BTreeSet::new());
        while let Some(place) = waiting.pop() {
            if !std::mem::replace(&mut is_grouped[place], true) {
                members.insert(place);
                waiting.extend(&all[place].company);
            }
        }
        Vec::from_iter(members.into_iter().map(|place| &all[place]))
    };
    (0..all.len()).map(group_of).filter(|group| !group.is_empty()).collect()
}

/// A group's golems an hour, if each is taken away at once.
pub fn best_rate(group: &[&Summoner]) -> f64 {
    let fails: f64 = group
        .iter()
        .filter(|villager| villager.summons)
        .map(|villager| villager.cells.fails)
        .product();
    TICKS_PER_HOUR as f64 / (MEMORY_TICKS as f64 + TRY_TICKS as f64 * fails / (1.0 - fails))
}
