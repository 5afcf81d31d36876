//! The flying evaluator.

use super::*;
use crate::math::{Axis, Rng, floor};
use crate::rules::{MobFlags, Role};

/// How many random cells a small flyer tries when it starts inside a block.
const FALLBACK_TRIES: usize = 10;

/// All 26 moves in the game's order. Each comes after the moves that are parts of it.
const MOVES: [BlockPos; 26] = {
    const STRAIGHT: [BlockPos; 4] = [SOUTH, WEST, EAST, NORTH];
    const DIAGONAL: [BlockPos; 4] = [
        NORTH.offset(1, 0, 0),
        SOUTH.offset(1, 0, 0),
        NORTH.offset(-1, 0, 0),
        SOUTH.offset(-1, 0, 0),
    ];
    let mut moves = [BlockPos::ZERO; 26];
    (moves[4].y, moves[5].y) = (1, -1);
    let mut side = 0;
    while side < 4 {
        moves[side] = STRAIGHT[side];
        (moves[6 + side], moves[10 + side]) = (STRAIGHT[side].above(), STRAIGHT[side].below());
        moves[14 + side] = DIAGONAL[side];
        (moves[18 + side], moves[22 + side]) = (DIAGONAL[side].above(), DIAGONAL[side].below());
        side += 1;
    }
    moves
};

/// For each move, a bit for each earlier one that is part of it, and so must have a node.
const PARTS: [u32; 26] = {
    let mut parts = [0; 26];
    let mut pair = 0;
    while pair < 26 * 26 {
        let (whole, part) = (MOVES[pair / 26], MOVES[pair % 26]);
        let within = (part.x == 0 || part.x == whole.x)
            && (part.y == 0 || part.y == whole.y)
            && (part.z == 0 || part.z == whole.z);
        if within && pair / 26 != pair % 26 {
            parts[pair / 26] |= 1 << (pair % 26);
        }
        pair += 1;
    }
    parts
};

pub struct Flyer;

impl Evaluate for Flyer {
    const MOVES: &[BlockPos] = &MOVES;

    /// Floor level gets costlier each time that it is looked at.
    #[inline(always)]
    fn penalty<O, N>(_: &Context<O, N>, _: BlockPos, kind: PathType) -> f32 {
        f32::from(kind == PathType::Walkable)
    }

    fn start<O: Observer>(&mut self, context: &mut Context<O>) -> NodeId {
        let (search_mob, body) = (context.search_mob, context.search_mob.body());
        let mut own = search_mob.at.cell();
        if search_mob.attributes.has(MobFlags::CAN_FLOAT) && search_mob.in_water {
            while context.world.block(own).role == Role::Water {
                own = own.above();
            }
        } else {
            own.y = floor(search_mob.at.y + 0.5);
        }
        let other = if context.is_passable(own) {
            None
        } else if mean_extent(&body) >= 1.0 {
            corners(&body, search_mob.at.cell().y).into_iter().find(|&at| context.is_passable(at))
        } else {
            random_start(context, body)
        };
        context.typed_start(other.unwrap_or(own))
    }

    fn expand<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        current: NodeFacts,
        listed: &mut Neighbours<N::Id>,
    ) {
        let at = current.at;
        let mut absent = 0;
        for (index, toward) in MOVES.iter().map(|&step| at + step).enumerate() {
            let kind = context.cell(toward).kind;
            let found = (context.malus(kind) >= 0.0).then(|| context.touch(toward, kind));
            match found {
                Some(id) => context.nodes.penalise(id, Flyer::penalty(context, toward, kind)),
                None => absent |= 1u32 << index,
            }
            let missing = MOVES.get((absent & PARTS[index]).trailing_zeros() as usize);
            context.list_free(toward, found, missing.map(|&part| at + part), listed);
        }
    }
}

fn random_start<O: Observer>(context: &mut Context<O>, body: Aabb) -> Option<BlockPos> {
    let mut margin = Vec3::ZERO;
    for axis in Axis::ALL {
        let (extent, wide) = (body.size()[axis], context.rules.wide_flyer_fallback);
        margin[axis] =
            if wide { f64::from(1.1f32) - extent } else { (1.5 - extent) / 2.0 }.max(0.0);
    }
    let cells = Aabb { min: body.min - margin, max: body.max + margin }.cells();
    let mut rng = Rng::new(context.search_mob.seed);
    let mut draw = || Axis::ALL.map(|axis| rng.between(cells.min[axis], cells.max[axis])).into();
    (0..FALLBACK_TRIES).map(|_| draw()).find(|&at| context.is_passable(at))
}
