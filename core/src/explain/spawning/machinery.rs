//! Redstone, portals and the like, which are not simulated.

use std::collections::BTreeMap;

use crate::sim::Scenario;

/// Blocks that act in the game, and here stand still. A name stands for all that end in it.
const MACHINERY: [&str; 13] = [
    "piston",
    "dispenser",
    "dropper",
    "observer",
    "repeater",
    "comparator",
    "redstone_wire",
    "tripwire",
    "nether_portal",
    "end_portal",
    "end_gateway",
    "powered_rail",
    "sculk_sensor",
];

/// What in a build would act in the game, so that a rate may rest on it.
pub fn machinery(scenario: &Scenario) -> Option<String> {
    let (world, mut counts) = (&scenario.world, BTreeMap::<_, u64>::new());
    for (state, count) in world.census() {
        MACHINERY
            .iter()
            .filter(|name| world.name(state).ends_with(*name))
            .for_each(|name| *counts.entry(*name).or_default() += count);
    }
    let carts = scenario
        .import
        .left_out
        .iter()
        .filter(|(name, _)| name.contains("minecart"))
        .map(|(name, &count)| (name.as_str(), count));
    let all = Vec::from_iter(
        counts.into_iter().chain(carts).map(|(name, count)| format!("{name} ({count})")),
    );
    (!all.is_empty()).then(|| all.join(", "))
}
