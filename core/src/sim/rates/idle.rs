//! Skipping the ticks in which nothing happens but countdowns. The state that results is the same.

use crate::entity::{Body, Class, MoveControl, Vitals};
use crate::rules::{MobFlags, Navigation};
use crate::sim::{Scratch, State};

/// Watches for a tick that changes no entity, after which none will until a spawner or an edit acts.
#[derive(Default)]
pub struct IdleSkipper {
    before: Vec<(u32, Body, Vitals, MoveControl)>,
    is_still: bool,
}

fn rows(state: &State) -> impl Iterator<Item = (u32, Body, Vitals, MoveControl)> {
    let entities = &state.entities;
    (0..entities.len()).map(|row| {
        (
            entities.identities[row].id,
            entities.bodies[row],
            entities.vitals[row],
            entities.control[row],
        )
    })
}

/// Whether no entity has a timer, a plan or a whim that could set it off.
fn is_passive(state: &State) -> bool {
    /// Cramming, which is random, begins with this many in one place.
    const CROWDED: usize = 25;
    let entities = &state.entities;
    let is_passive = |row: usize| match &entities.attributes[row] {
        None => entities.identities[row].class == Class::Player,
        Some(attributes) => {
            let (ai, navigator, body) =
                (&entities.ai[row], &entities.navigators[row], &entities.bodies[row]);
            let may_float = ai.floating || body.in_liquid() && attributes.has(MobFlags::CAN_FLOAT);
            let has_plans = ai.quarry().is_some()
                || navigator.next_node().is_some()
                || navigator.replan_pending;
            !(may_float || has_plans || body.in_powder_snow)
        }
    };
    state.crowds.is_empty() && entities.len() < CROWDED && (0..entities.len()).all(is_passive)
}

impl IdleSkipper {
    /// Skips what idle ticks it can, but not past `skip_until`, and then runs one tick.
    pub fn advance(&mut self, state: &mut State, scratch: &mut Scratch, skip_until: u64) {
        let has_only_players =
            state.entities.identities.iter().all(|identity| identity.class == Class::Player);
        // A removal between two ticks may have left the others room to move.
        if self.is_still && self.before.len() == state.entities.len()
            || has_only_players && state.crowds.is_empty()
        {
            let next_edit = state
                .constants
                .edits_from(state.tick + 1)
                .first()
                .map_or(u64::MAX, |edit| edit.tick);
            let ticks = state
                .spawners
                .idle_ticks()
                .min(skip_until.min(next_edit - 1).saturating_sub(state.tick));
            skip(state, ticks);
        }
        self.before.clear();
        // Nearly every tick of a working farm has something falling, and this test is cheaper.
        let may_be_still =
            state.entities.bodies.iter().all(|body| body.motion.x == 0.0 && body.motion.z == 0.0);
        if may_be_still {
            self.before.extend(rows(state));
        }
        state.advance(scratch);
        self.is_still = may_be_still
            && scratch.events.is_empty()
            && rows(state).eq(self.before.iter().copied())
            && is_passive(state);
    }
}

fn skip(state: &mut State, ticks: u64) {
    state.tick += ticks;
    state.spawners.count_down(ticks);
    let entities = &mut state.entities;
    for row in 0..entities.len() {
        let counts = entities.attributes[row]
            .is_some_and(|attributes| attributes.navigation != Navigation::Climbing);
        if counts && entities.identities[row].mount.is_none() {
            entities.navigators[row].ticks += ticks;
        }
    }
}
