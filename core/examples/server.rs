//! A small server loop: chunks load and unload round a travelling player, blocks change, and 500 mobs
//! find their paths on two threads.
//!
//! `cargo run --release --example server`

use std::collections::BTreeSet;
use std::time::Instant;

use mobstep_core::{Agent, BlockId, Blocks, Collider, Error, Pathfinder, Request, Sweep, World};

const MOBS: i32 = 500;
const TICKS: i32 = 400;

/// In chunks.
const VIEW_DISTANCE: i32 = 3;

/// The one section of each chunk, which holds y = 64 to 79.
const SECTION_Y: i32 = 4;
const FLOOR: i32 = 65;

/// Ticks from one search of a mob to its next.
const REPLAN_PERIOD: i32 = 10;

/// In blocks a tick.
const SPEED: f64 = 0.2;
const FALL: f64 = -0.0784;

struct Mob {
    id: i32,
    at: [f64; 3],
    /// The nodes still to come, the next one last.
    path: Vec<[i32; 3]>,
}

/// Each thread keeps its own, so that its caches stay warm.
#[derive(Default)]
struct Worker {
    pathfinder: Pathfinder,
    collider: Collider,
    searches: u32,
    reached: u32,
}

impl Worker {
    fn tick(
        &mut self,
        world: &World,
        zombie: &Agent,
        mob: &mut Mob,
        player: [i32; 3],
        tick: i32,
    ) -> Result<(), Error> {
        if (tick + mob.id) % REPLAN_PERIOD == 0 {
            let path = self.pathfinder.search(world, zombie, &Request::new(mob.at, &[player]))?;
            self.searches += 1;
            self.reached += u32::from(path.reached());
            mob.path.clear();
            mob.path.extend(path.nodes().skip(1));
            mob.path.reverse();
        }
        let Some(&[x, _, z]) = mob.path.last() else { return Ok(()) };
        let (dx, dz) = (f64::from(x) + 0.5 - mob.at[0], f64::from(z) + 0.5 - mob.at[2]);
        let distance = dx.hypot(dz);
        if distance < SPEED {
            mob.path.pop();
            return Ok(());
        }
        let sweep =
            Sweep::of(zombie, mob.at, [dx / distance * SPEED, FALL, dz / distance * SPEED])?;
        let moved = self.collider.sweep(world, &sweep.with_on_ground(true));
        mob.at = [0, 1, 2].map(|axis| mob.at[axis] + moved[axis]);
        Ok(())
    }
}

/// Stands in for a chunk from disk: indices into air and stone, for a floor with pillars.
fn generate([chunk_x, chunk_z]: [i32; 2]) -> [u16; 4096] {
    std::array::from_fn(|index| {
        let (x, z, y) = (index as i32 % 16, index as i32 / 16 % 16, index / 256);
        let is_pillar = x % 4 == 2 && z % 4 == 2 && (x + z + chunk_x + chunk_z) % 3 == 0;
        u16::from(y == 0 || y < 4 && is_pillar)
    })
}

fn follow_player(
    world: &mut World,
    loaded: &mut BTreeSet<[i32; 2]>,
    palette: &[BlockId],
    player: [i32; 3],
) -> Result<(), Error> {
    let around = |block: i32| (block >> 4) - VIEW_DISTANCE..=(block >> 4) + VIEW_DISTANCE;
    let wanted =
        BTreeSet::from_iter(around(player[0]).flat_map(|x| around(player[2]).map(move |z| [x, z])));
    for &[x, z] in loaded.difference(&wanted) {
        world.drop_section([x, SECTION_Y, z]);
    }
    for &[x, z] in wanted.difference(loaded) {
        world.set_section([x, SECTION_Y, z], palette, &generate([x, z]))?;
    }
    *loaded = wanted;
    Ok(())
}

fn main() -> Result<(), Error> {
    let (mut world, mut loaded) = (World::new("26.2")?, BTreeSet::new());
    let (palette, fence) =
        ([world.block_id("air")?, world.block_id("stone")?], world.block_id("oak_fence")?);
    let zombie = Agent::new("26.2", "zombie")?;
    let place =
        |id: i32| [f64::from(id % 25 - 12) + 0.5, FLOOR.into(), f64::from(id / 25 * 2 - 19) + 0.5];
    let mut mobs = Vec::from_iter((0..MOBS).map(|id| Mob { id, at: place(id), path: Vec::new() }));
    let mut workers = [Worker::default(), Worker::default()];

    let started = Instant::now();
    for tick in 0..TICKS {
        // Changes take the world for themselves.
        let player = [tick / 6, FLOOR, 0];
        follow_player(&mut world, &mut loaded, &palette, player)?;
        world.set_block(
            [player[0] + 20, FLOOR, tick % 13 - 6],
            if tick % 3 == 0 { fence } else { palette[0] },
        )?;

        // Queries share it.
        std::thread::scope(|scope| {
            let (world, zombie) = (&world, &zombie);
            let shares = mobs.chunks_mut(MOBS as usize / 2).zip(&mut workers);
            let threads = Vec::from_iter(shares.map(|(mobs, worker)| {
                scope.spawn(move || {
                    mobs.iter_mut()
                        .try_for_each(|mob| worker.tick(world, zombie, mob, player, tick))
                })
            }));
            threads.into_iter().try_for_each(|thread| thread.join().expect("no worker panics"))
        })?;
    }

    let [first, second] = workers;
    let mean_x = mobs.iter().map(|mob| mob.at[0]).sum::<f64>() / f64::from(MOBS);
    println!(
        "{TICKS} ticks in {:.0?}: {} searches, of which {} reached. The player is at x = {}, and the herd at {mean_x:.0}.",
        started.elapsed(),
        first.searches + second.searches,
        first.reached + second.reached,
        (TICKS - 1) / 6,
    );
    assert!(mean_x > f64::from(TICKS / 8), "the herd has followed");
    Ok(())
}

#[test]
fn the_herd_follows_the_player() {
    main().unwrap();
}
