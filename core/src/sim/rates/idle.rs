//! Skipping the ticks in which nothing happens but countdowns. The state that results is the same.

use crate::entity::{Body, Class, Steering, Vitals};
use crate::rules::{Abilities, Navigation};
use crate::sim::{Scratch, State};

/// Watches for a tick that changes no entity, after which none will until a spawner or an edit acts.
#[derive(Default)]
pub struct Stillness {
    before: Vec<(u32, Body, Vitals, Steering)>,
    is_still: bool,
}

fn rows(state: &State) -> impl Iterator<Item = (u32, Body, Vitals, Steering)> {
    let entities = &state.entities;
    (0..entities.len()).map(|row| {
        (
            entities.identities[row].id,
            entities.bodies[row],
            entities.vitals[row],
            entities.steering[row],
        )
    })
}

/// Whether no entity has a timer, a plan or a whim that could set it off.
fn is_passive(state: &State) -> bool {
    /// Cramming, which is random, begins with this many in one place.
    const CROWDED: usize = 25;
    let entities = &state.entities;
    let is_passive = |row: usize| match &entities.traits[row] {
        None => entities.identities[row].class == Class::Player,
        Some(traits) => {
            let (mind, navigator, body) =
                (&entities.minds[row], &entities.navigators[row], &entities.bodies[row]);
            let may_paddle = mind.paddling || body.in_liquid() && traits.can(Abilities::FLOATS);
            let has_plans = mind.quarry().is_some()
                || navigator.next_node().is_some()
                || navigator.replan_pending;
            !(may_paddle || has_plans || body.in_powder_snow)
        }
    };
    state.crowds.is_empty() && entities.len() < CROWDED && (0..entities.len()).all(is_passive)
}

impl Stillness {
    /// Skips what idle ticks it can, but not past `skip_until`, and then runs one tick.
    pub fn advance(&mut self, state: &mut State, scratch: &mut Scratch, skip_until: u64) {
        let has_only_players =
            state.entities.identities.iter().all(|identity| identity.class == Class::Player);
        // A removal between two ticks may have left the others room to move.
        if self.is_still && self.before.len() == state.entities.len()
            || has_only_players && state.crowds.is_empty()
        {
            let next_edit = state
                .fixtures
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
            && scratch.notices.is_empty()
            && rows(state).eq(self.before.iter().copied())
            && is_passive(state);
    }
}

fn skip(state: &mut State, ticks: u64) {
    state.tick += ticks;
    state.spawners.count_down(ticks);
    let entities = &mut state.entities;
    for row in 0..entities.len() {
        let counts =
            entities.traits[row].is_some_and(|traits| traits.navigation != Navigation::Climbing);
        if counts && entities.identities[row].mount.is_none() {
            entities.navigators[row].ticks += ticks;
        }
    }
}
