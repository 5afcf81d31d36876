//! The swimming evaluator.

use super::*;
use crate::math::Face;
use crate::rules::MobFlags;

/// How far above the lowest corner of its box a swimmer starts.
pub const START_LIFT: f64 = 0.5;
/// Added to a node in the air, on every lookup.
const BREACH_PENALTY: f32 = 8.0;

pub struct Swimmer;

impl Evaluate for Swimmer {
    fn start<O: Observer>(&mut self, context: &mut Context<O>) -> NodeId {
        context.nodes.get(context.search_mob.body().min.raised(START_LIFT).cell())
    }

    fn expand<O: Observer>(
        &mut self,
        context: &mut Context<O>,
        current: NodeId,
        listed: &mut Neighbours,
    ) {
        let at = context.nodes[current].at;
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
fn look<O: Observer>(context: &mut Context<O>, at: BlockPos) -> Option<NodeId> {
    let kind = context.cell(at).kind;
    let breaches =
        kind == PathType::Breach && context.search_mob.attributes.has(MobFlags::ALLOW_BREACHING);
    if !(kind == PathType::Water || breaches) || context.malus(kind) < 0.0 {
        return None;
    }
    let id = context.touch(at, kind);
    if breaches && context.world.block(at).fluid.is_none() {
        context.nodes[id].malus += BREACH_PENALTY;
    }
    Some(id)
}
