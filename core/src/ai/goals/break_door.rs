//! A zombie beating down a wooden door, on hard.

use super::{Decider, Goal};
use crate::navigation::change_block;
use crate::rules::{BlockFlags, Difficulty, Role, StateId};
use crate::trace::Observer;

const BREAKING_TICKS: i32 = 240;

pub struct BreakDoor;

impl Goal for BreakDoor {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        if !mob.attributes().breaks_doors
            || mob.world().setting.difficulty != Difficulty::Hard
            || !mob.body().horizontal_collision
            || !mob.has_path()
        {
            return false;
        }
        let (navigator, at) = (&mob.entities.navigators[mob.row], mob.at());
        let near = navigator
            .path
            .cells()
            .take(navigator.next + 2)
            .filter(|node| (node.corner() - at).horizontal_squared() <= 2.25);
        let door = near
            .chain([at.cell()])
            .map(|cell| cell.above())
            .find(|&cell| mob.world().block(cell).is(BlockFlags::MOBS_OPEN));
        mob.note_cell(door.filter(|&door| mob.world().property(door, "open") == Some("false")))
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.memory().timer = 0;
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        let memory = *mob.memory();
        memory.timer <= BREAKING_TICKS
            && mob.world().property(memory.cell, "open") != Some("true")
            && (memory.cell.centre() - mob.at()).length_squared() < 4.0
    }

    fn act(mob: &mut Decider<impl Observer>) {
        mob.random().int(20);
        mob.memory().timer += 1;
        let door = mob.memory().cell;
        if mob.memory().timer == BREAKING_TICKS {
            let other = if mob.world().property(door, "half") == Some("upper") {
                door.below()
            } else {
                door.above()
            };
            for half in [door, other] {
                if mob.world().block(half).role == Role::Door {
                    change_block(mob.context, mob.entities, half, StateId::AIR);
                }
            }
        }
    }
}
