//! Why no water comes to a cell.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::stream::settle;
use crate::explain::why::Cause;
use crate::explain::words::block_words;
use crate::flow::{SIDES, Spreading, is_open, level_of, lowest_ways};
use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::{BlockFlags, Fluid};
use crate::sim::{Scratch, State};
use crate::trace::Level;
use crate::world::World;

/// How far off water is looked for.
const RANGE: i32 = 16;

pub fn why_dry(state: &State, cell: BlockPos, scratch: &mut Scratch) -> Cause {
    let settled = settle(state, scratch);
    let (world, block) = (&settled.world, settled.world.block(cell));
    let blamed = |rule, at: BlockPos, text| Cause {
        rule,
        at: Some(at),
        block: Some(world.name_at(at).to_owned()),
        text,
    };
    let the = |at: BlockPos| format!("the {} at {at}", block_words(world, at));
    if let Some(fluid) = block.fluid {
        let feed =
            Spreading { world, fluid }.feed(cell).filter(|_| level_of(block) != Level::Source);
        let when = if state.world.block(cell).holds(fluid) { "holds" } else { "is yet to get" };
        let how = feed.map_or("as a source".into(), |feed| format!("fed by {}", the(feed.from)));
        return blamed("wet", cell, format!("{cell} {when} {fluid}, {how}."));
    } else if block.is(BlockFlags::WATERLOGGABLE) {
        return blamed(
            "vessel",
            cell,
            format!(
                "Running water never enters {}. Only a new source fills it, between two others.",
                the(cell)
            ),
        );
    } else if !block.is(BlockFlags::WASHES_AWAY) {
        return blamed("closed", cell, format!("No fluid enters {}.", the(cell)));
    }
    let Some((water, dry)) = nearest_shore(world, cell) else {
        let wet = BlockBox::of(cell)
            .grown(RANGE)
            .cells()
            .filter(|&other| other.y >= cell.y && world.block(other).holds(Fluid::Water));
        return match wet.min_by_key(|other| other.manhattan(cell)) {
            None => Cause::general(
                "no-water",
                format!("There is no water within {RANGE} blocks, on this level or above."),
            ),
            Some(water) => {
                let faces = SIDES.into_iter().chain([Face::Down]).map(|face| water + face.step());
                let wall = faces.min_by_key(|next| next.manhattan(cell)).unwrap_or(water);
                blamed(
                    "held-back",
                    wall,
                    format!(
                        "The nearest water, at {water}, has no way here: {} holds it back.",
                        the(wall)
                    ),
                )
            }
        };
    };
    let (spreading, own) = (Spreading { world, fluid: Fluid::Water }, world.block(water));
    let next = |side: usize| (water + SIDES[side].step(), world.block(water + SIDES[side].step()));
    let in_reach = (0..4).fold(0, |sides, side| {
        sides | u8::from(spreading.is_in_reach(own, SIDES[side], next(side))) << side
    });
    let (winners, way_down) = lowest_ways(spreading, water, in_reach);
    let winner = |side: usize| (winners >> side & 1 == 1).then_some(SIDES[side]);
    let is_beside = dry.y == water.y;
    let (rule, reason) = if is_beside && own.fluid_amount <= spreading.loss() {
        ("too-far", "has run its 7 blocks from a source or a fall, and goes no further".into())
    } else if is_beside
        && !own.is(BlockFlags::SOURCE)
        && spreading.is_over_a_hole(own, world.block(water.below()))
    {
        ("falls", "goes down there, and so does not spread".into())
    } else if is_beside
        && let Some(steps) = way_down
        && (0..4).filter_map(winner).all(|face| water + face.step() != dry)
    {
        let ways = Vec::from_iter((0..4).filter_map(winner).map(Face::name)).join(" and ");
        (
            "way-down",
            format!("goes only {ways}, where it finds a way down {} blocks off", steps + 1),
        )
    } else if !state.bookings.is_flowing() {
        (
            "frozen",
            "would spread, but this map's fluids are frozen. `fluids = \"flow\"` lets them".into(),
        )
    } else {
        ("asleep", "is a build's, and sleeps until a block beside it changes".into())
    };
    blamed(rule, water, format!("The water at {water} {reason}."))
}

/// The nearest water that has an open way to this cell, sideways and down, and the first dry cell of that way.
fn nearest_shore(world: &World, cell: BlockPos) -> Option<(BlockPos, BlockPos)> {
    let (area, mut seen, mut waiting) =
        (BlockBox::of(cell).grown(RANGE), FxHashSet::from_iter([cell]), VecDeque::from([cell]));
    while let Some(dry) = waiting.pop_front() {
        for face in SIDES.into_iter().chain([Face::Up]) {
            let (next, block) = (dry + face.step(), world.block(dry + face.step()));
            if !area.contains(next) || !is_open(world.block(dry), face, block) {
                continue;
            } else if block.holds(Fluid::Water) {
                return Some((next, dry));
            }
            // Water passes over a hole only by falling into it.
            let is_on_the_way =
                face == Face::Up || !world.block(next.below()).is(BlockFlags::WASHES_AWAY);
            if block.is(BlockFlags::WASHES_AWAY) && is_on_the_way && seen.insert(next) {
                waiting.push_back(next);
            }
        }
    }
    None
}
