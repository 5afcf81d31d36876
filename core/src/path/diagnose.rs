//! Working out which block is to blame for a type or a refusal. Only observers pay for this.

use super::PathTypeReader;
use crate::math::BlockPos;
use crate::rules::{Evaluator, Fluid, PathType, SHAPE_UNITS};
use crate::trace::Refusal;

/// A place to stand that is higher than this is the top of a wall, not a jump that failed.
const MAX_LEDGE: i32 = 2;

/// The block that gives the node at `node` its type. It may be under, over or beside the node.
pub fn blame(reader: &PathTypeReader, node: BlockPos, kind: PathType) -> BlockPos {
    let (world, footprint) = (reader.world, reader.profile.footprint(node));
    if reader.profile.evaluator == Evaluator::Swim {
        return footprint
            .cells()
            .find(|&at| !world.block(at).holds(Fluid::Water))
            .unwrap_or(footprint.max);
    }
    let type_at = |at| reader.converted(reader.cell_type(at));
    let costliest = |a: &BlockPos, b: &BlockPos| {
        reader.profile.costs[type_at(*a)].total_cmp(&reader.profile.costs[type_at(*b)])
    };
    let same = footprint.cells().find(|&at| type_at(at) == kind);
    let cell = same.or_else(|| footprint.cells().max_by(costliest)).unwrap_or(node);
    if world.block(cell).path_type != PathType::Open {
        return cell;
    }
    match reader.nearby_hazard(cell) {
        Some((hazard, at))
            if hazard == type_at(cell) && world.block(cell.below()).path_type != hazard =>
        {
            at
        }
        _ => cell.below(),
    }
}

pub fn impassable(reader: &PathTypeReader, node: BlockPos) -> Refusal {
    let kind = reader.node_type(node);
    if reader.profile.evaluator == Evaluator::Swim
        && reader.world.block(blame(reader, node, kind)).is_air()
    {
        return Refusal::Dry;
    }
    Refusal::Impassable { kind, block: blame(reader, node, kind) }
}

/// Why a walker at `from` finds nothing at the cell `to` beside it, nor by jumping there.
pub fn obstacle(
    reader: &PathTypeReader,
    from: BlockPos,
    to: BlockPos,
    highest_rise: i32,
) -> Refusal {
    let floor = |at: BlockPos| at.y * SHAPE_UNITS + i32::from(reader.floor(at));
    let passable = |at| reader.profile.costs[reader.node_type(at)] >= 0.0;
    let refused = impassable(reader, to);
    let ledge = match refused {
        _ if passable(to) => to,
        // Free at the feet, but not at the head.
        Refusal::Impassable { kind: PathType::Blocked | PathType::Leaves, block }
            if block.y > to.y =>
        {
            let roofed = block.y == reader.profile.footprint(to).max.y
                && reader.world.block(to).top < SHAPE_UNITS as u8;
            return if roofed { Refusal::Headroom { block } } else { refused };
        }
        Refusal::Impassable { kind: PathType::Blocked | PathType::Leaves, .. } => {
            let heights = 1..=MAX_LEDGE + highest_rise / SHAPE_UNITS - 1;
            match heights.map(|up| to.offset(0, up, 0)).find(|&at| passable(at)) {
                Some(ledge) => ledge,
                None => return wall_or_low_gap(reader, to, refused),
            }
        }
        _ => return refused,
    };
    let rise = floor(ledge) - floor(from);
    if reader.node_type(ledge) == PathType::Open && ledge.y > to.y {
        refused
    } else if rise > highest_rise || ledge.y > from.y + 1 {
        Refusal::Jump { rise: rise as f32 / SHAPE_UNITS as f32, block: ledge.below() }
    } else if reader.node_type(from) == PathType::StickyHoney {
        Refusal::Sticky { block: blame(reader, from, PathType::StickyHoney) }
    } else if !passable(from.above()) {
        Refusal::Headroom { block: blame(reader, from.above(), reader.node_type(from.above())) }
    } else {
        refused
    }
}

/// A step whose top is free, but has too little room or something impassable on it, is not a wall.
fn wall_or_low_gap(reader: &PathTypeReader, step: BlockPos, wall: Refusal) -> Refusal {
    match impassable(reader, step.above()) {
        Refusal::Impassable { kind: PathType::Blocked | PathType::Leaves, block } => {
            if block.y > step.y + 1 { Refusal::Headroom { block } } else { wall }
        }
        other => other,
    }
}
