//! Spreading a crowd over the free floor of its box.

use std::fmt;

use rustc_hash::FxHashSet;

use super::plan::{cell_centre, cell_of};
use super::walls::offsets_from_walls;
use super::{CrowdSpec, Level};
use crate::math::{BlockBox, Vec2};

#[derive(Clone, Debug, PartialEq)]
pub struct CrowdError {
    /// The crowd's place in the map's list.
    pub crowd: usize,
    count: u32,
    from: BlockBox,
    room: usize,
}

impl fmt::Display for CrowdError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let CrowdError { count, from, room, .. } = self;
        write!(
            f,
            "a crowd of {count} does not fit in {from}: the free floor there, at y = {}, has room for {room}",
            from.min.y
        )
    }
}

impl std::error::Error for CrowdError {}

/// Where a crowd's units start, clear of those `taken` by earlier crowds: one to a cell while the
/// cells last, and otherwise shoulder to shoulder.
pub fn place(
    level: &Level,
    crowd: usize,
    spec: &CrowdSpec,
    taken: &[Vec2],
) -> Result<Vec<Vec2>, CrowdError> {
    let grid = &level.grid;
    let count = spec.count as usize;
    let [[x0, z0], [x1, z1]] = level.clipped(spec.from);
    let occupied: FxHashSet<_> = taken.iter().map(|&at| cell_of(at)).collect();
    let is_vacant = |at: &Vec2| grid.is_free(cell_of(*at)) && !occupied.contains(&cell_of(*at));
    let cells = (z0..=z1).flat_map(|z| (x0..=x1).map(move |x| cell_centre([x, z])));
    let mut spots: Vec<Vec2> = cells.filter(is_vacant).collect();
    if spots.len() < count {
        // Four to a cell on each axis is as close as even the smallest units are packed.
        let pitch = (2.0 * spec.radius).max(0.25);
        let line = |low: i32, high: i32| {
            let fit = ((high + 1 - low) as f32 / pitch) as i32;
            (0..fit).map(move |index| {
                low as f32 + (high + 1 - low) as f32 * (index as f32 + 0.5) / fit as f32
            })
        };
        let is_clear = |at: &Vec2| {
            offsets_from_walls(grid, *at).all(|offset| offset.length() >= spec.radius - 1e-4)
        };
        let lattice = line(z0, z1).flat_map(|z| line(x0, x1).map(move |x| Vec2::new(x, z)));
        let close: Vec<Vec2> = lattice.filter(is_vacant).filter(is_clear).collect();
        if close.len() < count {
            return Err(CrowdError {
                crowd,
                count: spec.count,
                from: spec.from,
                room: close.len().max(spots.len()),
            });
        }
        spots = close;
    }
    Ok((0..count).map(|index| spots[(2 * index + 1) * spots.len() / (2 * count)]).collect())
}
