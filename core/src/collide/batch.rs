//! Many sweeps at once, held as columns.

use super::level::free_step;
use super::{Collider, CollisionContext, Surroundings, Sweep};
use crate::math::{Aabb, Vec3, with_vectors};
use crate::trace::Observer;
use crate::world::World;

/// Boxes that do not meet each other. Refilling and running a batch allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct SweepBatch {
    at: Vec<Vec3>,
    pub motion: Vec<Vec3>,
    /// Width, height and step height.
    sizes: Vec<[f32; 3]>,
    on_ground: Vec<bool>,
    fall_distance: Vec<f64>,
    /// Where each sweep's solid entities end in `solids`.
    solids_end: Vec<usize>,
    solids: Vec<Aabb>,
    /// The rows of this run that are not plain level steps.
    obstructed: Vec<usize>,
    /// The results of the last run.
    pub moved: Vec<Vec3>,
    pub blocks_read: Vec<u64>,
}

impl SweepBatch {
    pub fn len(&self) -> usize {
        self.at.len()
    }

    pub fn is_empty(&self) -> bool {
        self.at.is_empty()
    }

    pub fn clear(&mut self) {
        self.at.clear();
        self.motion.clear();
        self.sizes.clear();
        self.on_ground.clear();
        self.fall_distance.clear();
        self.solids_end.clear();
        self.solids.clear();
    }

    /// Adds a box that is not alive, with the solid entities that it may meet.
    pub fn push(&mut self, sweep: &Sweep, fall_distance: f64, solids: &[Aabb]) {
        self.at.push(sweep.at);
        self.motion.push(sweep.motion);
        self.sizes.push([sweep.width, sweep.height, sweep.step_height]);
        self.on_ground.push(sweep.on_ground);
        self.fall_distance.push(fall_distance);
        self.solids.extend_from_slice(solids);
        self.solids_end.push(self.solids.len());
    }

    /// Fills `moved` and `blocks_read`.
    pub fn run(&mut self, world: &World, collider: &mut Collider) {
        with_vectors!(self, |_, batch| batch.run_observed(world, collider, &mut ()));
    }

    #[inline(always)]
    pub fn run_observed<O: Observer>(
        &mut self,
        world: &World,
        collider: &mut Collider,
        observer: &mut O,
    ) {
        self.moved.resize(self.len(), Vec3::ZERO);
        self.blocks_read.resize(self.len(), 0);
        self.obstructed.clear();
        self.obstructed.reserve(self.len());
        if collider.has_shortcuts::<O>(world) {
            self.take_level_steps(world);
        } else {
            self.obstructed.extend(0..self.len());
        }
        for &row in &self.obstructed {
            let (at, [width, height, step_height]) = (self.at[row], self.sizes[row]);
            let (motion, on_ground) = (self.motion[row], self.on_ground[row]);
            let sweep = Sweep { at, width, height, motion, step_height, on_ground };
            let mover = CollisionContext {
                feet: at.y,
                fall_distance: self.fall_distance[row],
                ..CollisionContext::default()
            };
            let solids_start = row.checked_sub(1).map_or(0, |before| self.solids_end[before]);
            let around =
                Surroundings { world, solids: &self.solids[solids_start..self.solids_end[row]] };
            collider.blocks_read = 0;
            self.moved[row] = collider.sweep_unless_level(around, &sweep, &mover, observer);
            self.blocks_read[row] = collider.blocks_read;
        }
    }

    /// Most rows are settled here, in a loop that is small enough to keep to the registers.
    #[inline(always)]
    fn take_level_steps(&mut self, world: &World) {
        // Cut to one length here, the columns need no bounds checks in the loop.
        let rows = self.len();
        let (at, motion, sizes) = (&self.at[..rows], &self.motion[..rows], &self.sizes[..rows]);
        let (moved, blocks_read) = (&mut self.moved[..rows], &mut self.blocks_read[..rows]);
        let (solids_end, mut solids_start) = (&self.solids_end[..rows], 0);
        for row in 0..rows {
            let ([width, height, step_height], at, motion) = (sizes[row], at[row], motion[row]);
            let sweep = Sweep { at, width, height, motion, step_height, on_ground: true };
            let is_alone = std::mem::replace(&mut solids_start, solids_end[row]) == solids_end[row];
            if is_alone && let Some((motion, cells)) = free_step(world, &sweep) {
                (moved[row], blocks_read[row]) = (motion, cells.into());
            } else {
                self.obstructed.push(row);
            }
        }
    }
}
