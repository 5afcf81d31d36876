//! Making a map ready to be measured.

use super::{Survey, light_could_leak_in};
use crate::limits::ALTITUDE;
use crate::rules::Category;
use crate::sim::{MAX_TICKS, MobSpec, PlayerSpec, Rates, Scenario, SetupError};

use crate::math::TICKS_PER_SECOND;

/// How long a farm is measured in which every hour is slower to run than the last.
pub const PILED_UP_HOURS: f64 = 1.0;

/// Wakes every spawner, by a player who is in nobody's way.
pub fn assume_player(scenario: &mut Scenario) {
    if scenario.natural.is_some() {
        let at = Survey::new(scenario, &scenario.world).best_stand();
        return scenario.players.push(PlayerSpec { at, name: None });
    }
    let Some(at) =
        scenario.spawners.first().map(|(spec, _)| spec.at.bottom_centre().with_y(ALTITUDE))
    else {
        return;
    };
    scenario.players.push(PlayerSpec { at, name: None });
    for (spawner, _) in
        scenario.spawners.iter_mut().filter(|(spawner, _)| spawner.player_range != 0)
    {
        spawner.player_range = -1;
    }
}

/// The mobs that a farm held when it was saved are no part of its steady state.
fn leave_out_passing_mobs(scenario: &mut Scenario) -> Option<String> {
    let is_passing = |mob: &mut MobSpec| {
        mob.kind.spawn.category == Category::Monster
            && !mob.persistent
            && mob.name.is_none()
            && mob.vehicle().is_none()
            && mob.order.is_none()
    };
    let count = scenario.mobs.extract_if(.., is_passing).count();
    (count > 0).then(|| {
        format!("{count} monsters that the build holds, and that could despawn, are left out")
    })
}

/// Says whether a player had to be assumed, and gives the warnings.
pub fn prepare_rates(scenario: &mut Scenario) -> Result<(bool, Vec<String>), SetupError> {
    if scenario.edits.last().is_some_and(|edit| edit.tick > MAX_TICKS / 100) {
        return Err(SetupError::LateEdit(MAX_TICKS / 100));
    }
    let mut warnings = Vec::new();
    if scenario.natural.is_some() && scenario.import.settled.world().is_some() {
        warnings.extend(leave_out_passing_mobs(scenario));
    }
    let assumed_player = scenario.players.is_empty();
    if assumed_player {
        assume_player(scenario);
    }
    let spawners = scenario.spawners.iter().map(|(spawner, _)| spawner);
    let exposed = spawners.filter(|spawner| {
        scenario.is_cut_out && light_could_leak_in(&scenario.world, spawner.volume())
    });
    warnings.extend(exposed.map(|spawner| {
        format!(
            "light from beyond the cut could reach the spawner at {}, and is taken \
             to be dark; a larger --box would include it",
            spawner.at
        )
    }));
    Ok((assumed_player, warnings))
}

pub fn pile_up_warning((count, ticks): (usize, u64)) -> String {
    format!(
        "mobs pile up: {count} are there after {:.0} game minutes, and nothing \
         takes them away. There is no steady state, so an hour at most is \
         measured",
        ticks as f64 / TICKS_PER_SECOND as f64 / 60.0
    )
}

/// How far a measurement has got toward an interval of this share either way. It narrows with the root of the hours.
pub fn share_known([low, high]: [f64; 2], precision: f64) -> f64 {
    if high > low { (precision * (high + low) / (high - low)).powi(2) } else { 1.0 }
}

pub fn trampling_warning(rates: &Rates) -> Option<String> {
    let (egg, _) = rates.counts.trampled.iter().max_by_key(|entry| entry.1)?;
    let per_hour = rates.counts.per_hour(rates.counts.trampled.values().sum());
    Some(format!(
        "mobs reach the turtle egg at {egg} and break it, once in {:.1} minutes \
         on average. In the game the farm then stops. This is its rate until \
         then: each egg is put back, and the mob taken away",
        60.0 / per_hour
    ))
}
