//! A walker's neighbours from a table, with few branches, for the fast search to cache.
//!
//! Most lie level, one block up or one block down, and two types tell which. The evaluator is asked about the rest.

use std::hint::select_unpredictable;

use super::candidate::ceiling;
use super::walk::Compass;
use super::*;
use crate::path::Profile;
use crate::path::pages::{ROW, is_inside_page};
use crate::rules::MobFlags;

/// A way from a node. One of no length stands for none.
#[derive(Clone, Copy)]
pub struct Step {
    pub by: BlockPos,
    pub kind: PathType,
}

/// What a walker does at a cell of some type, as the bits below.
#[derive(Debug)]
pub struct StepTable([u8; PathType::ALL.len()]);

const STAYS: u8 = 1;
const JUMPS: u8 = 2;
const FALLS: u8 = 4;
const IMPASSABLE: u8 = 8;
/// The table does not tell.
const OTHER: u8 = 16;

impl StepTable {
    pub fn of(profile: &Profile) -> Self {
        use PathType::*;
        StepTable(PathType::ALL.map(|kind| match (kind, profile.costs[kind] >= 0.0) {
            (Open, true) => FALLS,
            (Water, true) if !profile.buoyant => OTHER,
            (_, true) => STAYS,
            (Open | Water | Walkable, false) => IMPASSABLE | OTHER,
            (UnpassableRail | Trapdoor | PowderSnow | Fence, false) => IMPASSABLE,
            (_, false) => IMPASSABLE | JUMPS,
        }))
    }
}

/// Written out, so that each lane's step is a constant.
#[inline(always)]
fn for_each_lane(mut work: impl FnMut(usize)) {
    _ = [work(0), work(1), work(2), work(3), work(4), work(5), work(6), work(7)];
}

/// The cell a step from a node, and its bits. `place` is that of the node's own column on the cell's level.
#[inline(always)]
fn read<N>(context: &mut Context<(), N>, place: usize, node: BlockPos, by: BlockPos) -> (Cell, u8) {
    let cell = match context
        .cache
        .types
        .in_place(place.wrapping_add_signed(by.z as isize * ROW as isize + by.x as isize))
    {
        Some(cell) => cell,
        None => context.cache.cell_uncached(context.world, node + by),
    };
    (cell, context.cache.steps.0[cell.kind as usize])
}

impl Walker {
    #[inline(always)]
    pub(super) fn steps_by_table(
        &mut self,
        context: &mut Context<(), impl NodeStore<Id = NodeFacts>>,
        at: BlockPos,
        (straights, diagonals): &Compass,
    ) -> Option<[Step; 8]> {
        let (mob, width) = (context.search_mob, context.search_mob.attributes.dimensions.width);
        // Thinner mobs slip between fences, and wider ones keep clear of costly sides.
        let is_usual = (0.5..=1.0).contains(&width)
            && self.climb == 1
            && mob.fall_limit > 0
            && !mob.attributes.has(MobFlags::CAN_WALK_OVER_FENCES);
        if !(is_usual && is_inside_page(at) && context.cache.types.has_room()) {
            return None;
        }
        let origin = self.origin(
            context,
            NodeFacts { at, kind: PathType::Walkable, malus: 0.0, is_closed: true },
        );
        if origin.kind.is_partial() {
            return None;
        }
        let types = &mut context.cache.types;
        let levels = [types.place(at.below()), types.place(at), types.place(at.above())];
        let (may_jump, highest) =
            (if origin.allowance > 0 { JUMPS } else { 0 }, origin.floor + self.highest_rise);
        let sides_of = |lane: usize| diagonals[lane % 4];
        let mut steps = [Step { by: BlockPos::ZERO, kind: PathType::Blocked }; 8];
        // A bit for each lane: that is listed; that lets a diagonal pass; that needs headroom; that the table cannot tell.
        let (mut listed, mut passes, mut climbs, mut others) = (0u32, 0u32, 0u32, 0u32);
        for_each_lane(
            #[inline(always)]
            |lane| {
                let by = if lane < 4 {
                    straights[lane]
                } else {
                    straights[sides_of(lane).0] + straights[sides_of(lane).1]
                };

                let (level, first) = read(context, levels[1], at, by);
                let (jumps, falls) = (first & may_jump != 0, first & FALLS != 0);
                let up = i32::from(jumps) - i32::from(falls);
                let (end, last) = read(context, levels[(up + 1) as usize], at, by.with_y(up));
                let is_low = (level.floor_at(at.y) <= highest)
                    & (!jumps | (end.floor_at(at.y + 1) <= highest));
                let lands = is_low & (last & STAYS != 0);
                steps[lane] = Step { by: by.with_y(up), kind: end.kind };
                listed |= u32::from(lands) << lane;
                passes |= u32::from(
                    is_low & !jumps & (falls | lands) & (end.kind != PathType::WalkableDoor),
                ) << lane;
                climbs |= u32::from(lands & jumps & (end.kind == PathType::Walkable)) << lane;
                others |= u32::from((last & OTHER != 0) | falls & (last & FALLS != 0)) << lane;
            },
        );
        let heading = |lane: usize| straights[if lane < 4 { lane } else { sides_of(lane).0 }];
        while let Some(lane) = take_lane(&mut others) {
            let step = &mut steps[lane];
            let found = self.candidate(
                context,
                &origin,
                at + step.by.with_y(0),
                origin.allowance,
                heading(lane),
            );
            (listed, passes, climbs) =
                (listed & !(1 << lane), passes & !(1 << lane), climbs & !(1 << lane));
            if let Some(node) = found {
                *step = Step { by: node.at - at, kind: node.kind };
                listed |= u32::from(node.malus >= 0.0) << lane;
                passes |= u32::from(
                    (step.by.y < 0 || step.by.y == 0 && node.malus >= 0.0)
                        && node.kind != PathType::WalkableDoor,
                ) << lane;
            }
        }
        for (lane, &(one, other)) in (4..).zip(diagonals) {
            let is_open = passes >> one
                & passes >> other
                & u32::from(steps[lane].kind != PathType::WalkableDoor);
            listed &= !(1 << lane) | is_open << lane;
        }
        climbs &= if width < 1.0 { listed } else { 0 };
        while let Some(lane) = take_lane(&mut climbs) {
            let landing = at + steps[lane].by;
            listed &=
                !(u32::from(ceiling(context, landing - heading(lane), landing).is_some()) << lane);
        }
        for (lane, step) in steps.iter_mut().enumerate() {
            let keep = select_unpredictable(listed >> lane & 1 == 1, -1, 0);
            step.by = BlockPos::new(step.by.x & keep, step.by.y & keep, step.by.z & keep);
        }
        Some(steps)
    }
}
