//! Turning on an attacker, and calling others of its sort.

use super::{Decider, Goal};
use crate::ai::decider::set_target;
use crate::math::{Aabb, Vec3};
use crate::trace::Observer;

pub struct Retaliate;

impl Goal for Retaliate {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        mob.state.attacker.is_some_and(|(attacker, age)| {
            mob.living(Some(attacker)).is_some() && age != mob.memory().age.unwrap_or(0)
        })
    }

    fn start(mob: &mut Decider<impl Observer>) {
        let Some((attacker, age)) = mob.state.attacker else { return };
        mob.set_target(Some(attacker));
        let memory = mob.memory();
        (memory.entity, memory.age, memory.count) = (Some(attacker), Some(age), 0);
        let range = f64::from(mob.attributes().follow_range);
        let (margin, cube) = (Vec3::new(range, 10.0, range), Aabb::UNIT.shifted(mob.at()));
        let earshot = Aabb { min: cube.min - margin, max: cube.max + margin };
        for other in mob.context.scratch.kinds.rows_of(mob.goal.others) {
            if let Some(other) = mob.entities.mob(other).filter(|other| {
                earshot.overlaps(&other.body.bounds()) && other.identity.id != attacker
            }) && let Some(goals) =
                other.ai.goals.as_mut().filter(|goals| goals.target.is_none())
            {
                set_target(goals, other.attributes, Some(attacker));
            }
        }
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        if mob.target().is_none() && mob.noted().is_some() {
            let attacker = mob.memory().entity;
            mob.set_target(attacker);
        }
        super::hunt::keeps_target(mob)
    }

    fn stop(mob: &mut Decider<impl Observer>) {
        mob.set_target(None);
    }
}
