//! Seeded scenarios of any size, for `mobstep bench`, the benchmarks and the tests.

use crate::collide::Sweep;
use crate::crowd::CrowdSpec;
use crate::crowd::plan::{Cell, WalkGrid};
use crate::math::{BlockBox, BlockPos, Rng, Vec3};
use crate::rules::{Evaluator, MobKind, Rules};
use crate::sim::{DestinationSpec, MobSpec, MoveOrderSpec, PlayerSpec, Scenario, SweepSpec};
use crate::spawn::{Entry, SpawnerSpec};

/// In blocks a tick.
pub const WALKING_SPEED: f64 = 0.25;
pub const CANNON_SPEED: f64 = 40.0;

const SEED: u64 = 1;
const HILL_SPACING: i32 = 12;
const HILL_HEIGHT: f64 = 7.0;
const POND_LEVEL: i32 = 2;
const SEA_LEVEL: i32 = 12;
const CLUTTER: [&str; 6] =
    ["oak_fence", "stone_slab", "oak_log", "oak_log", "cactus", "oak_stairs"];
const CLUTTER_CHANCE: f64 = 0.12;
/// How far along x and z a goal may be from its mob.
const MAX_GOAL_DISTANCE: i32 = 20;
const MIN_YARD_SIDE: i32 = 64;
const ROOM_SIDE: i32 = 16;

fn species(name: &str) -> &'static MobKind {
    Rules::standard().mob_kind(name).expect("a kind of the standard rules")
}

fn fill(scenario: &mut Scenario, [a, b]: [BlockPos; 2], block: &'static str) {
    let (state, cells) = (scenario.rules().blocks().builtin(block), BlockBox::between(a, b));
    let filled = scenario.world.include(cells).and_then(|()| {
        cells.cells().try_for_each(|cell| scenario.world.set(cell, state).map(drop))
    });
    filled.expect("a workload fits in a world");
}

fn flat(width: i32, depth: i32) -> Scenario {
    let mut scenario = Scenario::new(Rules::standard());
    fill(&mut scenario, [BlockPos::ZERO, BlockPos::new(width - 1, 0, depth - 1)], "stone");
    scenario
}

/// The lowest cell of a column that is above the ground.
fn surface(x: i32, z: i32) -> BlockPos {
    let share = |value: i32| f64::from(value % HILL_SPACING) / f64::from(HILL_SPACING);
    let corner = |dx: i32, dz: i32| {
        Rng::stream((x / HILL_SPACING + dx) as u64, (z / HILL_SPACING + dz) as u64).unit()
    };
    let along = |dz: i32| corner(0, dz) + (corner(1, dz) - corner(0, dz)) * share(x);
    BlockPos::new(x, 1 + (HILL_HEIGHT * (along(0) + (along(1) - along(0)) * share(z))) as i32, z)
}

/// Hills with clutter on them and water up to a level, and the cells where a mob can stand.
fn terrain(side: i32, water_level: i32) -> (Scenario, Vec<BlockPos>) {
    let (mut scenario, mut rng, mut free) = (flat(side, side), Rng::new(SEED), Vec::new());
    for top in (0..side * side).map(|index| surface(index % side, index / side)) {
        fill(&mut scenario, [top.with_y(0), top.below()], "grass_block");
        if top.y <= water_level {
            fill(&mut scenario, [top, top.with_y(water_level)], "water");
        }
        if rng.chance(CLUTTER_CHANCE) {
            let block = CLUTTER[rng.below(CLUTTER.len() as u32) as usize];
            fill(
                &mut scenario,
                [top, top.offset(0, if block == "oak_log" { 3 } else { 0 }, 0)],
                block,
            );
        } else {
            free.push(top);
        }
    }
    (scenario, free)
}

fn pick(cells: &[BlockPos], rng: &mut Rng) -> BlockPos {
    cells[rng.below(cells.len() as u32) as usize]
}

/// Mobs of one kind on a square of terrain, each with a goal nearby. Swimmers get a sea.
pub fn searches(kind: &str, side: i32, count: usize) -> Scenario {
    let (kind, mut rng) = (species(kind), Rng::new(SEED));
    let (mut scenario, free) =
        terrain(side, if kind.evaluator == Evaluator::Swim { SEA_LEVEL } else { POND_LEVEL });
    for _ in 0..count {
        let start = pick(&free, &mut rng);
        let [x, z] = [start.x, start.z].map(|from| {
            (from + rng.between(-MAX_GOAL_DISTANCE, MAX_GOAL_DISTANCE)).clamp(0, side - 1)
        });
        let order = Some(MoveOrderSpec::new(DestinationSpec::GotoAny(vec![surface(x, z)])));
        scenario.mobs.push(MobSpec { order, ..MobSpec::new(kind, start.bottom_centre()) });
    }
    scenario
}

/// Zombies all over a square of terrain. It is shared out in equal yards, each with a player in
/// its middle whom its zombies chase, so that a mob has much the same work on any size of map.
pub fn chase(side: i32, count: usize) -> Scenario {
    let mut scenario = searches("zombie", side, count);
    let across = (side / MIN_YARD_SIDE).max(1);
    let name = |x: i32, z: i32| format!("player {x} {z}");
    let yard_of = |place: i32| place * across / side;
    let middle_of = |yard: i32| (2 * yard + 1) * side / (2 * across);
    for mob in &mut scenario.mobs {
        let cell = mob.at.cell();
        mob.set_destination(DestinationSpec::Chase(name(yard_of(cell.x), yard_of(cell.z))));
    }
    for (x, z) in (0..across * across).map(|yard| (yard % across, yard / across)) {
        let at = surface(middle_of(x), middle_of(z)).bottom_centre();
        scenario.players.push(PlayerSpec { at, name: Some(name(x, z)) });
    }
    scenario
}

/// [`chase`] on a flat floor. No two yards of terrain are alike, so only here is a mob's work the same at any size.
pub fn flat_chase(side: i32, count: usize) -> Scenario {
    let mut scenario = Scenario { world: flat(side, side).world, ..chase(side, count) };
    scenario.mobs.iter_mut().for_each(|mob| mob.at.y = 1.0);
    scenario.players.iter_mut().for_each(|player| player.at.y = 1.0);
    scenario
}

/// Zombie-sized boxes on terrain, each moving at up to `speed` along x and z.
pub fn sweeps(side: i32, count: usize, speed: f64) -> Scenario {
    const GRAVITY: f64 = -0.0784;
    let (mut scenario, free) = terrain(side, POND_LEVEL);
    let mut rng = Rng::new(SEED);
    let zombie = species("zombie");
    for _ in 0..count {
        let [x, y, z] = [(); 3].map(|()| 2.0 * rng.unit() - 1.0);
        let motion = Vec3::new(x * speed, if speed > 1.0 { y * speed } else { GRAVITY }, z * speed);
        let at = pick(&free, &mut rng).bottom_centre() + Vec3::new(z, 0.0, y) * 0.19;
        let (width, height) = (zombie.adult.width, zombie.adult.height);
        let sweep =
            Sweep { at, width, height, motion, step_height: zombie.step_height, on_ground: true };
        scenario.sweeps.push(SweepSpec { sweep, boxes: Vec::new() });
    }
    scenario
}

/// Zombie spawners, all awake, over a collector that takes each mob in the tick after its birth.
pub fn spawners(count: usize) -> Scenario {
    const SPACING: i32 = 10;
    let across = count.isqrt() as i32 + 1;
    let mut scenario = Scenario::new(Rules::standard());
    scenario.world.setting.outside = crate::rules::Outside::Dark;
    for index in 0..count as i32 {
        let at = BlockPos::new(index % across * SPACING, 4, index / across * SPACING);
        let first = Some(Entry::of(Ok(species("zombie"))));
        fill(&mut scenario, [at, at], "spawner");
        // Staggered, as they would be after a while.
        let spawner =
            SpawnerSpec { first, player_range: -1, delay: index % 500, ..SpawnerSpec::new(at) };
        scenario.spawners.push((spawner, None));
    }
    scenario.collectors.extend(scenario.world.bounds().map(|bounds| bounds.grown(SPACING)));
    scenario.players.push(PlayerSpec { at: Vec3::new(0.5, 64.0, 0.5), name: None });
    scenario
}

/// Two armies that march through each other, with a unit on every other block.
pub fn crowd(units: u32) -> Scenario {
    let side = units.isqrt() as i32 + 1;
    let mut scenario = flat(2 * side + 8, side);
    let strip = |first: i32, last: i32| {
        BlockBox::between(BlockPos::new(first, 1, 0), BlockPos::new(last, 1, side - 1))
    };
    let end = 2 * side + 7;
    scenario.crowds.push(CrowdSpec::new(units / 2, strip(2, side + 1), strip(end, end)));
    scenario.crowds.push(CrowdSpec::new(
        units - units / 2,
        strip(end - side - 1, end - 2),
        strip(0, 0),
    ));
    scenario
}

/// A square of rooms with a doorway somewhere in each wall, and pairs of cells to route between.
pub fn routes(side: i32, count: usize) -> (WalkGrid, Vec<[Cell; 2]>) {
    let is_doorway = |across: i32, along: i32| {
        let place =
            Rng::stream(across as u64, (along / ROOM_SIDE) as u64).between(1, ROOM_SIDE - 1);
        along % ROOM_SIDE == place
    };
    let is_free = |[x, z]: Cell| {
        (x % ROOM_SIDE != 0 || is_doorway(x, z)) && (z % ROOM_SIDE != 0 || is_doorway(z + side, x))
    };
    let mut rng = Rng::new(SEED);
    let mut cell = || [(); 2].map(|()| rng.below(side as u32) as i32 | 1);
    (WalkGrid::new([0, 0], side, side, is_free), (0..count).map(|_| [cell(), cell()]).collect())
}

/// Puts 256 by 256 blocks of water, as a saved world has it, under a scenario, and lets fluids flow.
pub fn over_an_ocean(mut scenario: Scenario) -> Scenario {
    let water = scenario.rules().blocks().builtin("water");
    for cell in BlockBox::between(BlockPos::new(0, -40, 0), BlockPos::new(255, -33, 255)).cells() {
        scenario.world.place(cell, water).expect("a cell within the limits");
    }
    scenario.world.setting.fluids = crate::rules::Fluids::Flow;
    scenario.import.settled = crate::flow::Settled::of(&scenario.world);
    scenario
}

/// The mobs of [`chase`], of several kinds, left to decide for themselves and kept from tiring.
pub fn wander(side: i32, count: usize) -> Scenario {
    let mut scenario = Scenario { ai: true, players: Vec::new(), ..chase(side, count) };
    let kinds = ["zombie", "sheep", "creeper", "skeleton", "cow"]
        .map(|name| scenario.rules().mob_kind(name).expect("a kind of every release"));
    for (mob, &kind) in scenario.mobs.iter_mut().zip(kinds.iter().cycle()) {
        (mob.kind, mob.order, mob.persistent) = (kind, None, true);
    }
    scenario
}
