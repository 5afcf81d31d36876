//! Many sweeps at once, held as columns.

use super::{Collider, Mover, Surroundings, Sweep};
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
        let rows = self.len();
        self.moved.resize(rows, Vec3::ZERO);
        self.blocks_read.resize(rows, 0);
        // Cut to one length here, the columns need no bounds checks in the loop.
        let (at, motion, sizes) = (&self.at[..rows], &self.motion[..rows], &self.sizes[..rows]);
        let (on_ground, fall_distance) = (&self.on_ground[..rows], &self.fall_distance[..rows]);
        let (moved, blocks_read) = (&mut self.moved[..rows], &mut self.blocks_read[..rows]);
        let mut solids_start = 0;
        for (row, &solids_end) in self.solids_end[..rows].iter().enumerate() {
            let [width, height, step_height] = sizes[row];
            let (at, motion, on_ground) = (at[row], motion[row], on_ground[row]);
            let sweep = Sweep { at, width, height, motion, step_height, on_ground };
            let mover = Mover { feet: at.y, fall_distance: fall_distance[row], ..Mover::default() };
            let around = Surroundings { world, solids: &self.solids[solids_start..solids_end] };
            solids_start = solids_end;
            collider.blocks_read = 0;
            moved[row] = collider.sweep(around, &sweep, &mover, observer);
            blocks_read[row] = collider.blocks_read;
        }
    }
}
