//! Prints what becomes of a mob of each sort under each order. The library leaves code out when its default features are
//! off, so `.ci/run` requires the same output with them and without.

use mobstep_core::{Agent, Blocks, Error, Map, Order, Simulation};

const RULES: &str = "26.2";
const KINDS: [&str; 14] = [
    "zombie",
    "villager",
    "creeper",
    "skeleton",
    "spider",
    "enderman",
    "slime",
    "witch",
    "drowned",
    "iron_golem",
    "cow",
    "bee",
    "cod",
    "axolotl",
];

fn yard() -> Result<Map, Error> {
    let mut map = Map::new(RULES)?;
    map.fill([0, -2, 0], [23, 2, 23], "stone")?;
    map.fill([1, 1, 1], [22, 2, 22], "air")?;
    map.fill([4, -1, 4], [8, 0, 18], "water")?;
    map.fill([12, 1, 1], [12, 1, 18], "oak_fence")?;
    map.fill([16, 0, 6], [17, 0, 7], "lava")?;
    map.set_block([12, 1, 9], "oak_door")?;
    Ok(map)
}

fn main() -> Result<(), Error> {
    let mut simulation = Simulation::new(&yard()?)?;
    let player = simulation.add_player([20.5, 1.0, 20.5])?;
    let orders = [Order::Decide, Order::Chase(player, 1.0), Order::GoTo([20, 1, 2], 1.0)];
    for (z, kind) in (2..).zip(KINDS) {
        for (x, order) in [2.5, 6.5, 10.5].into_iter().zip(orders) {
            let mob =
                simulation.add_mob(&Agent::new(RULES, kind)?, [x, 1.0, f64::from(z) + 0.5])?;
            // Not every kind has goals.
            println!("{:?}", simulation.order(mob.entity_id(), order));
        }
    }
    for tick in 0..400 {
        if tick == 50 {
            simulation.set_block([9, 0, 9], simulation.block_id("air")?)?;
        }
        simulation.step();
        simulation.events().for_each(|event| println!("{tick} {event:?}"));
    }
    simulation.seek(300);
    simulation.entities().for_each(|entity| println!("{entity:?}"));
    Ok(())
}
