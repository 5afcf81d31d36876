//! A burning skeleton making for cover. It likes only bright shade, just under a roof's edge.

use super::{Decider, Goal};
use crate::trace::Observer;

pub struct SeekShade;

impl Goal for SeekShade {
    fn begins(mob: &mut Decider<impl Observer>) -> bool {
        let own = mob.at().cell();
        let is_burning =
            mob.target().is_none() && mob.is_day() && mob.entities.vitals[mob.row].fire_ticks > 0;
        if !is_burning || !mob.context.scratch.light.is_open_to_the_sky(mob.context.world, own) {
            return false;
        }
        let spot = mob.choose(|choice| {
            (0..10).find_map(|_| {
                let cell = own + [20, 6, 20].map(|span| choice.random.int(span) - span / 2).into();
                (!choice.light.is_open_to_the_sky(choice.world, cell) && choice.weight(cell) < 0.0)
                    .then_some(cell)
            })
        });
        mob.note_cell(spot)
    }

    fn start(mob: &mut Decider<impl Observer>) {
        mob.walk_to_noted_cell();
    }

    fn goes_on(mob: &mut Decider<impl Observer>) -> bool {
        mob.has_path()
    }
}
