//! Offering a node's neighbours a way through it, by its noted moves.

use super::moves::{KnownMoves, MOVES, Moves};
use super::nodes::{NO_NODE, NodeId, NodePool};
use super::search::WEIGHT;
use super::targets::{Targets, distance};
use super::window::slot_beside;
use crate::math::BlockPos;

/// All eight offers, weighed without a branch. Few of them are accepted.
pub struct Offers {
    current: NodeId,
    at: BlockPos,
    slot: u32,
    moves: Moves,
    /// One bit for each.
    accepted: u32,
    ids: [NodeId; MOVES],
    walked: [f32; MOVES],
    g: [f32; MOVES],
    /// The distance to the target, if there is only one.
    remaining: [f32; MOVES],
}

impl Offers {
    #[inline(always)]
    pub fn weigh(
        nodes: &mut NodePool,
        targets: &Targets,
        current: NodeId,
        known: &KnownMoves,
        moves: Moves,
        range: f32,
    ) -> Self {
        let from = nodes[current];
        let (ids, walked, g, remaining) = Default::default();
        let mut offers = Offers {
            current,
            at: from.at,
            slot: from.slot,
            moves,
            accepted: 0,
            ids,
            walked,
            g,
            remaining,
        };
        for lane in 0..MOVES {
            let (slot_step, length) = known.stride(&moves, lane);
            let (id, walked) =
                (nodes.in_slot(slot_beside(from.slot, slot_step)), from.walked + length);
            let g = from.g + length + known.malus(&moves, lane);
            // The game writes this even when it then turns the offer down.
            nodes[id].walked = walked;
            offers.accepted |= u32::from((walked < range) & (g < nodes[id].bar)) << lane;
            (offers.ids[lane], offers.walked[lane], offers.g[lane]) = (id, walked, g);
        }
        let to_target = from.at - targets.only().unwrap_or(from.at);
        for (lane, remaining) in offers.remaining.iter_mut().enumerate() {
            *remaining = distance(moves.step(lane) + to_target, BlockPos::ZERO);
        }
        offers
    }

    #[inline(always)]
    pub fn settle(&self, nodes: &mut NodePool, targets: &mut Targets, known: &KnownMoves) {
        let (mut left, moves) = (self.accepted, &self.moves);
        while left != 0 {
            let lane = left.trailing_zeros() as usize % MOVES;
            left &= left - 1;
            let (at, g) = (self.at + moves.step(lane), self.g[lane]);
            let id = match self.ids[lane] {
                NO_NODE => nodes.add(at, slot_beside(self.slot, known.stride(moves, lane).0)),
                id => id,
            };
            let node = &mut nodes[id];
            (node.walked, node.malus, node.kind) =
                (self.walked[lane], known.malus(moves, lane), moves.kind(lane));
            (node.parent, node.g, node.bar) = (self.current, g, g);
            let h = match targets.only() {
                Some(_) => targets.note_only(id, self.remaining[lane]),
                None => targets.score(id, at),
            };
            known.warm(at);
            nodes.heap.put(id, g + h * WEIGHT);
        }
    }
}
