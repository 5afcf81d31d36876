//! A differential test to copy into a server: its own collision and pathfinding against mobstep's, on seeded worlds.
//!
//! Put your code in place of `own_fall` and `own_can_reach`, and your blocks into `BLOCKS`.
//! `cargo run --example differential`

use std::collections::{HashMap, HashSet};

use mobstep_core::{Agent, Blocks, Collider, Error, Pathfinder, Request, Sweep, World};

const RULES: &str = "26.2";
const SIDE: i32 = 12;

/// Each with the height of its box.
const BLOCKS: [(&str, f64); 3] = [("stone", 1.0), ("stone_slab", 0.5), ("white_carpet", 0.0625)];

/// The server's own world: the place in `BLOCKS` of each block.
type OwnWorld = HashMap<[i32; 3], usize>;

/// How far a box falls, of `wanted`.
fn own_fall(world: &OwnWorld, [x, y, z]: [f64; 3], width: f64, wanted: f64) -> f64 {
    let overlaps =
        |middle: f64, cell: i32| (middle - f64::from(cell) - 0.5).abs() < 0.5 + width / 2.0;
    let under = world.iter().filter(|(cell, _)| overlaps(x, cell[0]) && overlaps(z, cell[2]));
    under.map(|(cell, &block)| f64::from(cell[1]) + BLOCKS[block].1 - y).fold(wanted, f64::max)
}

/// Whether a mob can walk from one cell to another, among walls that are too high to jump onto.
fn own_can_reach(world: &OwnWorld, from: [i32; 3], to: [i32; 3]) -> bool {
    let (mut seen, mut waiting) = (HashSet::new(), vec![from]);
    while let Some(cell @ [x, y, z]) = waiting.pop() {
        if world.contains_key(&[x, y - 1, z])
            && !world.contains_key(&[x, y + 1, z])
            && seen.insert(cell)
        {
            waiting.extend([[x + 1, y, z], [x - 1, y, z], [x, y, z + 1], [x, y, z - 1]]);
        }
    }
    seen.contains(&to)
}

/// A number below `bound`. The same seed gives the same test, so that a failure can be run again.
fn draw(seed: &mut u64, bound: i32) -> i32 {
    *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
    (*seed >> 33) as i32 % bound
}

/// A floor with walls and thin blocks on it, in both forms.
fn random_worlds(seed: &mut u64) -> Result<(OwnWorld, World), Error> {
    let mut own = OwnWorld::new();
    for (x, z) in (0..SIDE * SIDE).map(|index| (index % SIDE, index / SIDE)) {
        own.insert([x, 0, z], 0);
        match draw(seed, 10) {
            0..3 => own.extend((1..4).map(|y| ([x, y, z], 0))),
            3 => _ = own.insert([x, 1, z], 1),
            4 => _ = own.insert([x, 1, z], 2),
            _ => {}
        }
    }
    let mut world = World::new(RULES)?;
    for (&cell, &block) in &own {
        world.set_block(cell, world.block_id(BLOCKS[block].0)?)?;
    }
    Ok((own, world))
}

fn main() -> Result<(), Error> {
    let (mut pathfinder, mut collider, agent) =
        (Pathfinder::new(), Collider::new(), Agent::new(RULES, "zombie")?);
    let mut verdicts = [0; 2];
    for first_seed in 0..200 {
        let seed = &mut { first_seed };
        let (own, world) = random_worlds(seed)?;

        let [x, z] = [(); 2].map(|()| f64::from(draw(seed, 16 * SIDE)) / 16.0);
        let moved = collider.sweep(&world, &Sweep::new([x, 5.0, z], 0.5, 0.5, [0.0, -8.0, 0.0])?);
        assert_eq!(
            own_fall(&own, [x, 5.0, z], 0.5, -8.0),
            moved[1],
            "seed {first_seed}: a fall at {x} {z}"
        );

        let [from, to] = [(); 2].map(|()| [draw(seed, SIDE), 1, draw(seed, SIDE)]);
        if own.contains_key(&from) || own.contains_key(&to) {
            continue;
        }
        let targets = [to];
        let start = [f64::from(from[0]) + 0.5, 1.0, f64::from(from[2]) + 0.5];
        let request = Request::new(start, &targets).with_reach(0).with_range(200.0);
        let reached = pathfinder.search(&world, &agent, &request)?.reached();
        let causes = pathfinder.why(&world, &agent, &request)?;
        assert_eq!(
            own_can_reach(&own, from, to),
            reached,
            "seed {first_seed}: {from:?} to {to:?}: {causes:?}"
        );
        verdicts[usize::from(reached)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 0), "both verdicts have been tried");
    println!(
        "200 falls agree, and so do {} walks that reach and {} that do not.",
        verdicts[1], verdicts[0]
    );
    Ok(())
}

#[test]
fn the_server_agrees_with_mobstep() {
    main().unwrap();
}
