//! Who can strike whom, from where they stand.

use crate::ai::line_of_sight;
use crate::damage::striking_box;
use crate::entity::Body;
use crate::interrupt::checkpoint;
use crate::math::{Aabb, BlockPos, Vec3};
use crate::rules::{Attributes, SpecialCase};
use crate::sim::State;
use crate::trace::EntityId;
/// With more pairs than this, those further apart than `FAR` are left out.
const MANY_PAIRS: usize = 10_000;
const FAR: f64 = 32.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Blow {
    pub attacker: EntityId,
    pub victim: EntityId,
    pub in_reach: bool,
    pub sees: bool,
    pub hits: bool,
    /// The block that cuts the line between their eyes.
    pub hidden_by: Option<BlockPos>,
}

pub fn is_in_reach(attributes: &Attributes, attacker: &Body, victim: &Body) -> bool {
    let (Aabb { min, max }, less) =
        (striking_box(attacker), if attributes.is(SpecialCase::Ravager) { 0.05 } else { 0.0 });
    let less = Vec3::new(less, 0.0, less);
    Aabb { min: min + less, max: max - less }.overlaps(&victim.bounds())
}

/// For each mob that is no villager, and each villager or player.
pub fn blows(state: &State) -> Vec<Blow> {
    let entities = &state.entities;
    let is_victim = |&row: &usize| {
        entities.attributes[row].as_ref().is_none_or(|mob| mob.is(SpecialCase::Villager))
    };
    let living = (0..entities.len()).filter(|&row| entities.is_living(row));
    let (victims, attackers): (Vec<_>, Vec<_>) = living.partition(is_victim);
    let limit = if victims.len() * attackers.len() > MANY_PAIRS { FAR } else { f64::INFINITY };
    let blow = |attacker: usize, victim: usize| {
        let [own, other] = [attacker, victim].map(|row| &entities.bodies[row]);
        let attributes = entities.attributes[attacker]
            .as_ref()
            .filter(|_| (own.at - other.at).length() <= limit)?;
        let (in_reach, sight) = (
            is_in_reach(attributes, own, other),
            line_of_sight(&state.world, entities, [attacker, victim]),
        );
        let [attacker, victim] = [attacker, victim].map(|row| entities.identities[row].id);
        Some(Blow {
            attacker,
            victim,
            in_reach,
            sees: sight.is_ok(),
            hits: in_reach && sight.is_ok(),
            hidden_by: sight.err().flatten(),
        })
    };
    attackers
        .iter()
        .inspect(|_| checkpoint())
        .flat_map(|&attacker| victims.iter().filter_map(move |&victim| blow(attacker, victim)))
        .collect()
}
