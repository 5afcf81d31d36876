//! Taking the nearest prey in sight for a target.

use super::{Decider, Goal};
use crate::entity::{Entities, EntityType};
use crate::rules::{Difficulty, GoalRow, When};
use crate::trace::Observer;
use crate::world::World;

/// Whether a hunt's own condition lets one entity be another's prey.
pub fn is_huntable(
    world: &World,
    entities: &Entities,
    hunt: &GoalRow,
    [hunter, prey]: [usize; 2],
) -> bool {
    let body = &entities.bodies[prey];
    let is_spared = entities.identities[prey].entity_type == EntityType::Player
        && world.setting.difficulty == Difficulty::Peaceful;
    !is_spared
        && match hunt.when {
            Some(When::Level) => (body.at.y - entities.bodies[hunter].at.y).abs() <= 4.0,
            Some(When::NightOrWet) => !world.setting.is_day() || body.water.inside,
            Some(When::BabyAshore) => {
                entities.attributes[prey].as_ref().is_some_and(|prey| prey.baby)
                    && !body.water.inside
            }
            Some(When::Dim) | None => true,
        }
}

/// Whether a target is still in range, and not lost from sight. `count` is of the tests that have not seen it.
pub(super) fn keeps_target(mob: &mut Decider<impl Observer>) -> bool {
    let range = f64::from(mob.attributes().follow_range);
    let Some(target) = mob.target().filter(|&target| mob.distance_squared(target) <= range * range)
    else {
        return false;
    };
    mob.goal.memory.is_none_or(|memory| {
        mob.memory().count = if mob.sees(target) { 0 } else { mob.memory().count + 1 };
        mob.memory().count <= memory
    })
}

pub struct Hunt;

impl Goal for Hunt {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        let goal = mob.goal;
        if goal.when == Some(When::Dim) && mob.brightness() >= 0.5 || !mob.random().odds(goal.odds)
        {
            return false;
        }
        let is_prey = |prey| is_huntable(mob.world(), mob.entities, goal, [mob.row, prey]);
        mob.note(mob.find(goal.others, mob.attributes().follow_range.into(), is_prey))
    }

    fn start(mob: &mut Decider<impl Observer>) {
        let prey = mob.memory().entity;
        mob.set_target(prey);
        mob.memory().count = 0;
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        keeps_target(mob)
    }

    fn stop(mob: &mut Decider<impl Observer>) {
        mob.set_target(None);
    }
}
