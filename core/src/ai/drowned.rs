//! When a drowned swims.

use super::Target;
use crate::entity::Mob;
use crate::rules::{Control, Evaluator, Navigation};

/// A drowned swims after a target in water. Where it is a walker, it swaps navigations to do so.
pub fn update_swimming(mob: &mut Mob, target: Option<&Target>) {
    let kind = mob.attributes.kind;
    if kind.control != Control::Drowned {
        return;
    }
    mob.ai.wants_to_swim = target.is_some_and(|target| target.in_water);
    mob.ai.target_is_higher = target.is_some_and(|target| target.at.y > mob.body.at.y);
    let swaps =
        kind.navigation == Navigation::Ground && mob.ai.wants_to_swim && mob.body.water.inside;
    let (navigation, evaluator) = if swaps {
        (Navigation::WaterBound, Evaluator::Swim)
    } else {
        (kind.navigation, kind.evaluator)
    };
    if navigation != mob.attributes.navigation {
        mob.attributes.navigation = navigation;
        mob.attributes.evaluator = evaluator;
        mob.navigator.drop_path();
    }
}
