//! One mob with an order, apart from all others, so that its search and its walk can be tried in changed worlds.

use crate::entity::{AiState, Destination, EntityType, MoveOrder, Navigator};
use crate::math::BlockPos;
use crate::navigation::targets_of;
use crate::path::Query;
use crate::rules::StateId;
use crate::sim::{Scratch, State};
use crate::trace::{EntityId, NoPath};

/// A mob that is still in the air after this long is falling out of the map.
const MAX_LANDING_TICKS: u64 = 200;

#[derive(Clone)]
pub struct LoneMob {
    pub state: State,
    /// The mob asked about, and the one that does its walking: itself, or its mount.
    pub id: EntityId,
    pub walker: EntityId,
    pub order: MoveOrder,
}

impl LoneMob {
    /// The mob in a row, about to set out anew. Only its mount, its rider, its target and the players stay.
    pub fn new(state: &State, row: usize, order: MoveOrder) -> Option<Self> {
        state.entities.attributes[row]?;
        let (own, mut state) = (state.entities.identities[row], state.clone());
        let target = if let Destination::Entity(id) = order.destination { Some(id) } else { None };
        for other in &mut state.entities.identities {
            let belongs = [Some(own.id), own.mount, own.rider, target].contains(&Some(other.id));
            other.removed = !belongs && other.entity_type != EntityType::Player;
        }
        state.entities.clear_removed(drop);
        state.stop_spawning();
        let mut lone = LoneMob { state, id: own.id, walker: own.mount.unwrap_or(own.id), order };
        lone.give_order(lone.order.clone());
        Some(lone)
    }

    pub fn give_order(&mut self, order: MoveOrder) {
        if let Some(row) = self.walker_row() {
            let entities = &mut self.state.entities;
            if let Some(attributes) =
                entities.attributes[row].as_mut().filter(|_| entities.ai[row].decides)
            {
                attributes.instincts = true;
            }
            entities.ai[row] = AiState::new(Some(order.clone()), entities.ai[row].rng);
            entities.navigators[row] = Navigator::default();
        }
        self.order = order;
    }

    pub fn speed(&self) -> f64 {
        let attributes =
            self.walker_row().and_then(|row| self.state.entities.attributes[row].as_ref());
        attributes.map_or(1.0, |attributes| self.order.speed.of(attributes.kind))
    }

    pub fn walker_row(&self) -> Option<usize> {
        self.state.entities.row_of(self.walker)
    }

    /// A chaser plans once it has landed, and so does any mob that is asked in mid-run.
    pub fn land(&mut self, scratch: &mut Scratch) {
        if self.state.tick == 0 && self.order.is_planned_once() {
            return;
        }
        let mut later = self.clone();
        for _ in 0..MAX_LANDING_TICKS {
            match later.query().map(|query| query.search_mob.may_search()) {
                Some(Err(NoPath::Airborne)) => later.state.advance(scratch),
                Some(Ok(())) => {
                    later.give_order(self.order.clone());
                    return *self = later;
                }
                _ => return,
            }
        }
    }

    /// `None` once the mob has left the world.
    pub fn query(&self) -> Option<Query<'_>> {
        let State { world, entities, .. } = &self.state;
        let search_mob = entities.search_mob(entities.row_of(self.id)?, world)?;
        // A villager's own search aims at the top of its site, but getting beside the site is all that it needs.
        if let Some((site, class)) = self.order.site() {
            return Some(Query { world, search_mob, targets: vec![site], reach: class.reach() });
        }
        let targets =
            targets_of(world, entities, search_mob.attributes.navigation, &self.order.destination);
        Some(Query { world, search_mob, targets, reach: self.order.reach })
    }

    /// `None` if a change lies where no block can be, or moves the goal: snapping follows the floor.
    pub fn with_changes(&self, changes: &[(BlockPos, StateId)]) -> Option<Self> {
        let mut changed = self.clone();
        for &(at, state) in changes {
            let site = self.order.site();
            if site.is_some() && self.state.world.usable_site(at) == site {
                return None;
            }
            changed.state.world.place(at, state).ok()?;
        }
        (changed.query()?.targets == self.query()?.targets).then_some(changed)
    }
}
