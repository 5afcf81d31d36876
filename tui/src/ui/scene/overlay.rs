//! The overlays, and the figures behind those that take some working out.

use mobstep_core::internals::explain::{Reach, reach};
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::sim::rehearse;
use mobstep_core::internals::trace::Attempt;
use rustc_hash::FxHashMap;

use super::{Scene, Subject};

/// Enough that the corners of the spawn volume, where few attempts fall, get some.
const REHEARSALS: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    None,
    Cost,
    Reach,
    Light,
    Spawns,
}

impl Overlay {
    pub const NAMES: [(&str, Overlay); 5] = [
        ("none", Overlay::None),
        ("cost", Overlay::Cost),
        ("reach", Overlay::Reach),
        ("light", Overlay::Light),
        ("spawns", Overlay::Spawns),
    ];

    pub fn name(self) -> &'static str {
        Overlay::NAMES[self as usize].0
    }
}

/// All that a survey depends on: the revision, the world's version, the subject and its cell.
type Basis = (Overlay, u64, u64, Option<Subject>, Option<BlockPos>);

#[derive(Default)]
pub struct Survey {
    basis: Option<Basis>,
    pub reach: Reach,
    /// For each cell: the attempts that succeeded, and all that fell there.
    pub spawns: FxHashMap<BlockPos, [u32; 2]>,
}

impl Scene {
    /// Goes to the next overlay that means something here.
    pub fn cycle_overlay(&mut self) {
        let has_mob = self.subject.is_some_and(|subject| self.is_mob(subject));
        let applies = |overlay: &Overlay| match overlay {
            Overlay::Cost | Overlay::Reach => has_mob,
            Overlay::Spawns => self.spawner().is_some(),
            Overlay::None | Overlay::Light => true,
        };
        let mut later = Overlay::NAMES.iter().map(|entry| entry.1).skip(self.overlay as usize + 1);
        self.overlay = later.find(applies).unwrap_or(Overlay::None);
    }

    /// Attempts that change nothing, by a spawner with its present entry.
    pub(super) fn rehearsed_attempts(&mut self, spawner: usize) -> Vec<Attempt> {
        let (state, scratch) = self.timeline.state_and_scratch();
        let Some(entry) = state.spawners.entry(spawner) else { return Vec::new() };
        rehearse(state, scratch, spawner, entry, |attempts| attempts.take(REHEARSALS).collect())
    }

    pub(super) fn update_survey(&mut self) {
        let cell = self
            .subject
            .and_then(|subject| self.cell_of(subject))
            .filter(|_| self.overlay == Overlay::Reach);
        let basis = Some((
            self.overlay,
            self.document.revision,
            self.world().version(),
            self.subject,
            cell,
        ));
        if self.survey.basis == basis {
            return;
        }
        self.survey = Survey { basis, ..Survey::default() };
        match (self.overlay, self.walker_row(), self.spawner()) {
            (Overlay::Reach, Some(row), _) => {
                let (state, scratch) = self.timeline.state_and_scratch();
                let seeker = state.entities.seeker(row, &state.world);
                let found = seeker.and_then(|seeker| {
                    reach(&state.world, &seeker, None, &mut scratch.tools.pathfinder).ok()
                });
                self.survey.reach = found.unwrap_or_default();
            }
            (Overlay::Spawns, _, Some(spawner)) => {
                for attempt in self.rehearsed_attempts(spawner) {
                    let [made, tried] = self.survey.spawns.entry(attempt.cell).or_default();
                    (*made, *tried) = (*made + u32::from(attempt.failure.is_none()), *tried + 1);
                }
            }
            _ => {}
        }
    }
}
