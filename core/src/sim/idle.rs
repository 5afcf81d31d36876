//! Skipping the ticks in which no system has work. The state that results is the same.

use super::{Scratch, State};
use crate::entity::{Body, EntityType, MoveControl, Vitals};
use crate::trace::EntityId;
use crate::{ai, damage, navigation};

/// Physics has no timers, so it is idle once a tick has changed no entity. This watches for such a
/// tick, and then asks every other system when it next has work.
#[derive(Default)]
pub struct IdleSkipper {
    before: Vec<(EntityId, Body, Vitals, MoveControl)>,
    is_at_rest: bool,
}

fn rows(state: &State) -> impl Iterator<Item = (EntityId, Body, Vitals, MoveControl)> {
    let entities = &state.entities;
    (0..entities.len()).map(|row| {
        (
            entities.identities[row].id,
            entities.bodies[row],
            entities.vitals[row],
            entities.controls[row],
        )
    })
}

impl IdleSkipper {
    /// Skips what idle ticks it can, but not past `skip_until`, and then runs one tick.
    pub fn advance(&mut self, state: &mut State, scratch: &mut Scratch, skip_until: u64) {
        let has_only_players = state
            .entities
            .identities
            .iter()
            .all(|identity| identity.entity_type == EntityType::Player);
        if state.is_natural {
            return state.advance(scratch);
        }
        // A removal between two ticks may have left the others room to move.
        if has_only_players || self.is_at_rest && self.before.len() == state.entities.len() {
            state.skip(state.idle_ticks().min(skip_until.saturating_sub(state.tick)));
        }
        self.before.clear();
        // Nearly every tick of a working farm has something moving, and this test is cheaper.
        let may_be_at_rest =
            state.entities.bodies.iter().all(|body| body.motion.x == 0.0 && body.motion.z == 0.0);
        if may_be_at_rest {
            self.before.extend(rows(state));
        }
        let version = state.world.version();
        state.advance(scratch);
        self.is_at_rest = may_be_at_rest
            && version == state.world.version()
            && scratch.events.is_empty()
            && rows(state).eq(self.before.iter().copied());
    }
}

impl State {
    /// How many ticks from now no system has work in, given that every body is at rest.
    fn idle_ticks(&self) -> u64 {
        // Destructured, so that a new system does not compile until it is asked.
        let State {
            tick,
            entities,
            spawners,
            crowds,
            constants,
            world,
            bookings,
            spawned: _,
            collected: _,
            is_natural,
        } = self;
        let is_idle = |row: usize| match &entities.attributes[row] {
            None => entities.identities[row].entity_type == EntityType::Player,
            Some(attributes) => {
                ai::is_idle(&entities.ai[row], &entities.bodies[row], attributes)
                    && navigation::is_idle(&entities.navigators[row])
                    && damage::is_idle(world, &entities.bodies[row], attributes)
            }
        };
        let mobs = entities.attributes.iter().flatten().count();
        let may_cram = mobs > 0 && entities.len() > damage::MAX_CRAMMING;
        if may_cram
            || *is_natural
            || *tick == 0 && bookings.is_flowing()
            || !crowds.is_empty()
            || !(0..entities.len()).all(is_idle)
        {
            return 0;
        }
        let next_change = [constants.next_edit(tick + 1), bookings.next_due(tick + 1)]
            .into_iter()
            .flatten()
            .min();
        spawners.idle_ticks().min(next_change.map_or(u64::MAX, |due| due - 1 - tick))
    }

    fn skip(&mut self, ticks: u64) {
        if ticks == 0 {
            return;
        }
        self.tick += ticks;
        self.spawners.count_down(ticks);
        for row in 0..self.entities.len() {
            if let Some(mut mob) = self.entities.mob(row) {
                navigation::skip_ticks(&mut mob, ticks);
            }
        }
    }
}
