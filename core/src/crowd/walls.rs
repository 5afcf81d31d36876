//! Discs and lines among blocked cells.

use super::plan::{Cell, WalkGrid, cell_centre, cell_of};
use crate::math::Vec2;

/// An inside corner needs two pushes, and a dead end three.
const MAX_PUSHES: usize = 4;

/// Whether a square of this half-width round a point holds no wall.
#[inline(always)]
pub fn is_open_around(grid: &WalkGrid, at: Vec2, half: f32) -> bool {
    let half = Vec2::new(half, half);
    grid.is_clear(cell_of(at - half), cell_of(at + half))
}

/// A rectangle that was last found to hold no wall. Units are met in order along x, so the next is mostly within it.
#[derive(Debug, Default)]
pub struct OpenArea {
    min: Vec2,
    max: Vec2,
}

impl OpenArea {
    /// As [`is_open_around`].
    #[inline(always)]
    pub fn holds(&mut self, grid: &WalkGrid, at: Vec2, half: f32) -> bool {
        const AHEAD: i32 = 16;
        let (min, max) = (at - Vec2::new(half, half), at + Vec2::new(half, half));
        if min.x >= self.min.x && min.z >= self.min.z && max.x < self.max.x && max.z < self.max.z {
            return true;
        }
        let (first @ [x0, z0], last @ [x1, z1]) = (cell_of(min), cell_of(max));
        if !grid.is_clear(first, last) {
            return false;
        }
        if grid.is_clear([x0 - 1, z0 - 1], [x1 + AHEAD, z1 + 1]) {
            *self = OpenArea {
                min: Vec2::new((x0 - 1) as f32, (z0 - 1) as f32),
                max: Vec2::new((x1 + AHEAD + 1) as f32, (z1 + 2) as f32),
            };
        }
        true
    }
}

/// The way to a point from the nearest point of each blocked cell round the one that holds it.
pub fn offsets_from_walls(grid: &WalkGrid, at: Vec2) -> impl Iterator<Item = Vec2> {
    let [x, z] = cell_of(at);
    let around = (0..9).map(move |index| [x + index % 3 - 1, z + index / 3 - 1]);
    around.filter(|&cell| !grid.is_free(cell)).map(move |[x, z]| {
        let nearest = |value: f32, low: i32| value.clamp(low as f32, low as f32 + 1.0);
        at - Vec2::new(nearest(at.x, x), nearest(at.z, z))
    })
}

fn pushed_out(grid: &WalkGrid, mut at: Vec2, radius: f32) -> Vec2 {
    for _ in 0..MAX_PUSHES {
        let deepest = offsets_from_walls(grid, at)
            .min_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));
        match deepest.filter(|offset| offset.length_squared() < radius * radius) {
            Some(offset) => at += offset.unit() * (radius - offset.length()),
            None => break,
        }
    }
    at
}

/// Where a disc ends up that moves by `step`, sliding along walls. A long step is taken in parts,
/// so that the centre never enters a wall.
pub fn slide(grid: &WalkGrid, from: Vec2, step: Vec2, radius: f32) -> Vec2 {
    let parts = (step.length() / (0.9 * radius)) as u32 + 1;
    (0..parts).fold(from, |at, _| pushed_out(grid, at + step * (1.0 / parts as f32), radius))
}

/// Whether the line between two points crosses no blocked cell.
pub fn can_see(grid: &WalkGrid, from: Vec2, to: Vec2) -> bool {
    let (mut cell, last, way) = (cell_of(from), cell_of(to), to - from);
    let step = [(last[0] - cell[0]).signum(), (last[1] - cell[1]).signum()];
    while cell != last {
        // The side of the line on which the cell's far corner lies says which way it leaves.
        let corner = cell_centre(cell) + Vec2::new(step[0] as f32, step[1] as f32) * 0.5 - from;
        let by_x = cell[1] == last[1]
            || cell[0] != last[0] && (corner.x * way.z).abs() < (corner.z * way.x).abs();
        cell[usize::from(!by_x)] += step[usize::from(!by_x)];
        if !grid.is_free(cell) {
            return false;
        }
    }
    true
}

/// The nearest free cell, for a unit on which an edit has put a block.
pub fn nearest_free(grid: &WalkGrid, [x, z]: Cell) -> Option<Cell> {
    (1..grid.width.max(grid.depth)).find_map(|ring| {
        let edges = (0..=ring).flat_map(|along| [[along, ring], [ring, along]]);
        let turned = edges
            .flat_map(|[a, b]| [[x + a, z + b], [x - a, z + b], [x + a, z - b], [x - a, z - b]]);
        turned.into_iter().find(|&cell| grid.is_free(cell))
    })
}
