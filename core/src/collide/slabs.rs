//! A region with too many obstacles to list at once, gathered one slab of cells at a time.

use super::clip::{AxisClip, axis_order, clip_axis, report};
use super::gather::ShapeFilter;
use super::obstacle::Obstacle;
use crate::interrupt::checkpoint;
use crate::math::{Aabb, BlockBox, Vec3};
use crate::trace::Observer;
use crate::world::World;

/// A list for a region of more cells than this could take hundreds of megabytes.
const MAX_LISTED_CELLS: u64 = 1 << 18;

#[inline(always)]
pub fn is_too_large(world: &World, region: &Aabb) -> bool {
    let size = region.size();
    (size.x + 2.0) * (size.y + 2.0) * (size.z + 2.0) > MAX_LISTED_CELLS as f64
        && cells_in_map(world, region).is_some_and(|cells| cells.volume() > MAX_LISTED_CELLS)
}

fn cells_in_map(world: &World, region: &Aabb) -> Option<BlockBox> {
    world.bounds()?.grown(1).intersection(region.overlapped_cells())
}

/// Visits the obstacles that `list` holds, and then those of each slab in the game's order. `list` is
/// left as it was.
pub fn for_each_slab(
    filter: &ShapeFilter,
    list: &mut Vec<Obstacle>,
    mut visit: impl FnMut(&[Obstacle]),
) {
    visit(list);
    let given = list.len();
    let Some(cells) = cells_in_map(filter.world, &filter.region) else { return };
    for z in cells.min.z..=cells.max.z {
        checkpoint();
        let mut slab = cells;
        (slab.min.z, slab.max.z) = (z, z);
        filter.gather(slab, list);
        visit(&list[given..]);
        list.truncate(given);
    }
}

/// As [`clip`](super::clip::clip). Clipping an axis folds over the obstacles, so it can go slab by slab.
#[cold]
pub fn clip_by_slabs<O: Observer>(
    filter: &ShapeFilter,
    list: &mut Vec<Obstacle>,
    body: &Aabb,
    motion: Vec3,
    observer: &mut O,
) -> Vec3 {
    let mut moved = Vec3::ZERO;
    for axis in axis_order(motion).into_iter().filter(|&axis| motion[axis] != 0.0) {
        let body = body.shifted(moved);
        let (mut allowed, mut stopper) = (motion[axis], None);
        for_each_slab(filter, list, |obstacles| {
            let clip = clip_axis::<true>(axis, &body, allowed, obstacles);
            allowed = clip.allowed;
            stopper = clip.by.map(|index| obstacles[index]).or(stopper);
        });
        report(
            axis,
            body,
            motion[axis],
            AxisClip { allowed, by: stopper.map(|_| 0) },
            stopper.as_slice(),
            observer,
        );
        moved[axis] = allowed;
    }
    moved
}
