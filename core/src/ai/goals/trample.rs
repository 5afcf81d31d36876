//! A zombie making for a turtle egg, and stamping on it.
//!
//! `count` is of its tries to get there, `tally` of its stamps, and `age` is its patience.

use super::{Decider, Goal};
use crate::math::{BlockBox, BlockPos, Face};
use crate::navigation::change_block;
use crate::rules::{Role, StateId};
use crate::trace::{EventKind, Observer};
use crate::world::World;

const RANGE: i32 = 23;
const MAX_TRIES: i32 = 1200;
const STAMPS: i32 = 60;

fn is_open_egg(world: &World, cell: BlockPos) -> bool {
    world.block(cell).role == Role::TurtleEgg
        && [1, 2].iter().all(|&up| world.block(cell.offset(0, up, 0)).is_air())
}

/// The first egg with air over it, in the game's order: by level, then outward in rings.
pub fn open_egg(world: &World, from: BlockPos) -> Option<BlockPos> {
    let area = BlockBox { min: from.offset(-RANGE, -4, -RANGE), max: from.offset(RANGE, 2, RANGE) };
    // The game counts 0, 1, -1, 2, -2 and so on, and for levels begins one below the feet.
    let outward = |offset: i32| 2 * offset.abs() - i32::from(offset > 0);
    let order = |&egg: &BlockPos| {
        let BlockPos { x, y, z } = egg - from;
        (outward(y + 1), x.abs().max(z.abs()), outward(x), outward(z))
    };
    world.lures_among(area).filter(|&egg| is_open_egg(world, egg)).min_by_key(order)
}

pub(super) fn is_time_to_look(mob: &mut Decider<impl Observer>) -> bool {
    let timer = &mut mob.memory().timer;
    std::mem::replace(timer, (*timer - 1).max(0)) == 0
}

pub(super) fn wait_to_look_again(mob: &mut Decider<impl Observer>) {
    mob.memory().timer = (201 + mob.random().int(200)) / 2;
}

fn stamp(mob: &mut Decider<impl Observer>, egg: BlockPos) {
    let stamps = mob.memory().tally;
    if stamps > 0 {
        mob.body().motion.y = 0.3;
        mob.random().waste(3);
    }
    if stamps % 2 == 0 {
        mob.body().motion.y = -0.3;
        mob.random().waste((stamps % 6 == 0).into());
    }
    if stamps > STAMPS {
        change_block(mob.context, mob.entities, egg, StateId::AIR);
        mob.context.events.push(
            mob.entities.identities[mob.row].event(EventKind::Trampled { block: egg }, mob.at()),
        );
        // The particles take thirty points of the unit disc.
        let random = mob.random();
        let radii = std::iter::repeat_with(|| {
            (2.0 * random.double() - 1.0).powi(2) + (2.0 * random.double() - 1.0).powi(2)
        });
        radii.filter(|&squared| squared > 0.0 && squared < 1.0).take(30).for_each(drop);
    }
    mob.memory().tally += 1;
}

pub struct Trample;

impl Goal for Trample {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        if !is_time_to_look(mob) {
            return false;
        }
        let is_found = mob.note_cell(open_egg(mob.world(), mob.at().cell()).map(BlockPos::above));
        if is_found {
            mob.memory().timer = 10;
        } else {
            wait_to_look_again(mob);
        }
        is_found
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.walk_to_noted_cell();
        let spread = mob.random().int(MAX_TRIES) + MAX_TRIES;
        let (patience, memory) = (mob.random().int(spread) + MAX_TRIES, mob.memory());
        (memory.count, memory.tally, memory.age) = (0, 0, Some(patience as u64));
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        let memory = *mob.memory();
        (-(memory.age.unwrap_or(0) as i32)..=MAX_TRIES).contains(&memory.count)
            && is_open_egg(mob.world(), memory.cell.below())
    }

    fn act(mob: &mut Decider<impl Observer>) {
        if (mob.memory().cell.centre() - mob.at()).length_squared() >= 1.14 * 1.14 {
            mob.memory().count += 1;
            if mob.memory().count % 40 == 0 {
                mob.walk_to_noted_cell();
            }
            return;
        }
        mob.memory().count -= 1;
        let own = mob.at().cell();
        let beside = [Face::Down, Face::West, Face::East, Face::North, Face::South]
            .map(|face| own + face.step());
        let mut cells = [own].into_iter().chain(beside).chain([own.offset(0, -2, 0)]);
        if let Some(egg) = cells.find(|&cell| mob.world().block(cell).role == Role::TurtleEgg) {
            stamp(mob, egg);
        }
    }

    fn stop(mob: &mut Decider<impl Observer>) {
        mob.body().fall_distance = 1.0;
    }
}
