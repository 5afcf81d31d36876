//! The same scenario at another height.

use super::mob_spec::MobSpec;
use super::scenario::Scenario;
use crate::flow::Settled;
use crate::math::{BlockBox, BlockPos};
use crate::spawn::StructureSpec;
use crate::world::WorldError;
impl Scenario {
    /// With everything so many blocks higher.
    pub fn raised(&self, by: i32) -> Result<Scenario, WorldError> {
        let up = BlockPos::new(0, by, 0);
        let raise_box =
            |cells: &mut BlockBox| *cells = BlockBox { min: cells.min + up, max: cells.max + up };
        let mut new = Scenario { world: self.world.raised(by)?, ..self.clone() };
        for earlier in [&mut new.import.settled, &mut new.import.original] {
            if let Some(world) = earlier.world() {
                *earlier = Settled::of(&world.raised(by)?);
            }
        }
        let Scenario {
            mobs,
            sweeps,
            tnt,
            solids,
            players,
            spawners,
            collectors,
            crowds,
            edits,
            structures,
            import,
            natural,
            ..
        } = &mut new;
        let feet = mobs
            .iter_mut()
            .map(|mob| &mut mob.at)
            .chain(sweeps.iter_mut().map(|spec| &mut spec.sweep.at))
            .chain(tnt.iter_mut().map(|tnt| &mut tnt.at));
        let feet = feet
            .chain(solids.iter_mut().map(|solid| &mut solid.at))
            .chain(players.iter_mut().map(|player| &mut player.at))
            .chain(&mut import.player);
        feet.for_each(|at| *at += up.corner());
        sweeps
            .iter_mut()
            .flat_map(|spec| &mut spec.boxes)
            .for_each(|solid| *solid = solid.shifted(up.corner()));
        let orders = mobs
            .iter_mut()
            .map(|mob| &mut mob.order)
            .chain(spawners.iter_mut().map(|spawner| &mut spawner.1));
        orders
            .flatten()
            .flat_map(|order| order.destination.cells_mut())
            .for_each(|cell| cell.y += by);
        let held = mobs.iter_mut().flat_map(|MobSpec { villager, .. }| {
            [&mut villager.home, &mut villager.job_site, &mut villager.meeting_point]
        });
        held.flatten().for_each(|cell| cell.y += by);
        let cells = spawners
            .iter_mut()
            .map(|spawner| &mut spawner.0.at)
            .chain(edits.iter_mut().map(|edit| &mut edit.at));
        cells
            .chain(natural.iter_mut().flat_map(|natural| &mut natural.world_spawn))
            .for_each(|cell| cell.y += by);
        collectors
            .iter_mut()
            .chain(crowds.iter_mut().flat_map(|crowd| [&mut crowd.from, &mut crowd.to]))
            .for_each(raise_box);
        for StructureSpec { from, to, pieces, .. } in structures {
            (*from, *to) = (*from + up, *to + up);
            pieces.iter_mut().for_each(raise_box);
        }
        import.shift.y += by;
        import.tags.get_mut().raise(by);
        Ok(new)
    }
}
