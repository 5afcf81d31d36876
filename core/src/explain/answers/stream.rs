//! Where fluids end up, and where a stream takes a mob.

use std::collections::BTreeSet;

use crate::entity::{Body, Entities};
use crate::interrupt::checkpoint;
use crate::math::{Aabb, BlockBox, BlockPos, Vec3};
use crate::rules::{Attributes, BlockFlags, Fluid};
use crate::sim::{Scratch, State};
use crate::threads;
use crate::trace::EventKind;
use crate::world::World;

/// Five minutes, in which lava falls through the whole height of a usual farm.
pub const MAX_SETTLING_TICKS: u64 = 6000;
/// A mob that is still adrift after two minutes goes round in circles.
const MAX_DRIFT_TICKS: u64 = 2400;
/// A mob is at rest once it has stayed within a small part of a block for so long.
const REST: (f64, u64) = (0.3, 60);
/// With no end stated, a stream ends where it drops a mob this far.
const DROP: f64 = 3.0;
/// On a larger map only every so many cells are tried.
pub const MAX_STARTS: usize = 20_000;

/// The state without its entities, once its single edits are made and its fluids have come to rest. They may
/// not have, at the limit or where edits repeat.
pub fn settle(state: &State, scratch: &mut Scratch) -> State {
    let mut state = state.clone();
    state.entities = Entities::default();
    state.stop_spawning();
    let end = state.tick + MAX_SETTLING_TICKS;
    while state.tick < end
        && (state.tick == 0
            || !state.bookings.is_empty()
            || !state.constants.edits_from(state.tick + 1).is_empty())
    {
        checkpoint();
        state.advance(scratch);
    }
    state
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Fate {
    /// Into a collector or the stated box, or over a drop if there is neither.
    Carried,
    Rests,
    Dies,
    /// It is still moving at the limit, or has fallen past the end.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Drift {
    pub from: BlockPos,
    pub fate: Fate,
    pub to: BlockPos,
    pub ticks: u64,
}

/// Whether a cell has water over a floor, and room for a mob.
fn is_bed(world: &World, attributes: &Attributes, cell: BlockPos) -> bool {
    let is_free = |up| !world.block(cell.offset(0, up, 0)).is(BlockFlags::CUBE);
    world.block(cell).holds(Fluid::Water)
        && world.block(cell.below()).top > 0
        && (0..attributes.dimensions.height.ceil() as i32).all(is_free)
}

/// Puts a mob down in each cell of the streams of a settled state, one at a time.
pub fn drifts(settled: &State, attributes: Attributes, end: Option<BlockBox>) -> Vec<Drift> {
    let (mut later, mut scratch) = (settled.clone(), Scratch::default());
    let mut beds = BTreeSet::from_iter(
        settled
            .world
            .cells()
            .map(|pair| pair.0)
            .filter(|&cell| is_bed(&settled.world, &attributes, cell)),
    );
    // A flush wets its cells only for part of its period.
    for _ in 0..longest_period(settled).min(MAX_SETTLING_TICKS) {
        let before = later.world.clone();
        later.advance(&mut scratch);
        beds.extend(
            later
                .world
                .changes_since(&before)
                .into_iter()
                .map(|change| change.0)
                .filter(|&cell| is_bed(&later.world, &attributes, cell)),
        );
    }
    let starts =
        Vec::from_iter(beds.iter().copied().step_by(beds.len().div_ceil(MAX_STARTS).max(1)));
    let batches = starts.chunks(64).flat_map(|batch| {
        checkpoint();
        let one = |scratch: &mut Scratch, &from: &BlockPos| {
            drift(settled, attributes, from, end, scratch)
        };
        threads::map_with_scratch(batch.iter().collect(), one)
    });
    batches.collect()
}

pub fn drift(
    settled: &State,
    attributes: Attributes,
    from: BlockPos,
    end: Option<BlockBox>,
    scratch: &mut Scratch,
) -> Drift {
    let (mut state, start) = (settled.clone(), settled.world.standing_place(from.bottom_centre()));
    let row = state.entities.add_mob(attributes, start, None);
    state.entities.identities[row].born = state.tick;
    let has_end = end.is_some() || !state.constants.collectors.is_empty();
    let (mut at, mut still): (Vec3, _) = (start, (0, start));
    for ticks in 1..=MAX_DRIFT_TICKS {
        state.advance(scratch);
        let body: Option<&Body> = state.entities.bodies.last();
        at = body.map_or(at, |body| body.at);
        let happened =
            |test: fn(&EventKind) -> bool| scratch.events.iter().any(|event| test(&event.what));
        let has_dropped = !has_end && body.is_some_and(|body| body.fall_distance >= DROP);
        if (at - still.1).length() > REST.0 && (at - still.1).with_y(0.0).length() > REST.0
            || (at.y - still.1.y).abs() > 1.5
        {
            still = (ticks, at);
        }
        let (fate, ticks) = match body {
            _ if has_dropped || happened(|what| *what == EventKind::Collected) => {
                (Fate::Carried, ticks)
            }
            _ if end.is_some_and(|end| Aabb::of_cells(end).contains(at)) => (Fate::Carried, ticks),
            _ if state
                .world
                .bounds()
                .is_some_and(|bounds| at.y < f64::from(bounds.min.y) - DROP)
                && has_end =>
            {
                (Fate::Lost, ticks)
            }
            _ if happened(|what| matches!(what, EventKind::Died { .. })) => (Fate::Dies, ticks),
            // A flush may yet come for it.
            _ if ticks - still.0 >= REST.1 + longest_period(&state) => (Fate::Rests, still.0),
            _ => continue,
        };
        return Drift { from, fate, to: at.cell(), ticks };
    }
    Drift { from, fate: Fate::Lost, to: at.cell(), ticks: MAX_DRIFT_TICKS }
}

pub(super) fn longest_period(state: &State) -> u64 {
    state.constants.repeating_edits.iter().filter_map(|edit| edit.every).max().unwrap_or(0)
}
