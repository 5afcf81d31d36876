//! The swimming evaluator.

use super::*;
use crate::math::Face;

/// How far above the lowest corner of its box a swimmer starts.
pub const START_LIFT: f64 = 0.5;
/// Added to a node in the air, on every lookup.
const BREACH_PENALTY: f32 = 8.0;

/// The six faces, and then the level diagonals.
const MOVES: [BlockPos; 10] = {
    let (mut moves, mut index) = ([BlockPos::ZERO; 10], 0);
    while index < 6 {
        moves[index] = Face::ALL[index].step();
        index += 1;
    }
    while index < 10 {
        let second = Face::SIDES[(index - 5) % 4].step();
        moves[index] = Face::SIDES[index - 6].step().offset(second.x, 0, second.z);
        index += 1;
    }
    moves
};

pub struct Swimmer;

impl Evaluate for Swimmer {
    const MOVES: &[BlockPos] = &MOVES;
    const MEDIUM: PathType = PathType::Water;

    #[inline(always)]
    fn penalty<O, N>(context: &Context<O, N>, at: BlockPos, kind: PathType) -> f32 {
        if kind == PathType::Breach && context.world.block(at).fluid.is_none() {
            BREACH_PENALTY
        } else {
            0.0
        }
    }

    fn start<O: Observer>(&mut self, context: &mut Context<O>) -> NodeId {
        context.nodes.get(context.search_mob.body().min.raised(START_LIFT).cell())
    }

    fn expand<O: Observer, N: NodeStore>(
        &mut self,
        context: &mut Context<O, N>,
        current: NodeFacts,
        listed: &mut Neighbours<N::Id>,
    ) {
        let at = current.at;
        let faces = Face::ALL.map(|face| {
            let found = look(context, at + face.step());
            context.list_free(at + face.step(), found, None, listed);
            found
        });
        for (index, first) in Face::SIDES.into_iter().enumerate() {
            let sides = [first, Face::SIDES[(index + 1) % 4]];
            let toward = at + sides[0].step() + sides[1].step();
            let missing = sides.into_iter().find(|&side| faces[side as usize].is_none());
            let skipped = missing.is_some() && context.rules.sides_before_diagonals;
            let found = if skipped { None } else { look(context, toward) };
            context.list_free(toward, found, missing.map(|side| at + side.step()), listed);
        }
    }
}

#[inline(always)]
fn look<O: Observer, N: NodeStore>(context: &mut Context<O, N>, at: BlockPos) -> Option<N::Id> {
    let kind = context.cell(at).kind;
    let breaches = kind == PathType::Breach && context.cache.profile.breaches;
    if !(kind == PathType::Water || breaches) || context.malus(kind) < 0.0 {
        return None;
    }
    let id = context.touch(at, kind);
    context.nodes.penalise(id, Swimmer::penalty(context, at, kind));
    Some(id)
}
