//! The overlays, and the figures behind those that take some working out.

use rustc_hash::FxHashMap;

use super::findings::Findings;
use super::{Scene, Selection};
use crate::explain::{Drift, Reach, Survey, drifts, reach, settle, stroll_chances};
use crate::math::{BlockBox, BlockPos};
use crate::rules::{Attributes, StateId};
use crate::sim::{MobSpec, dry_run};
use crate::trace::Attempt;
use crate::world::Version;

/// Enough that the corners of the spawn volume, where few attempts fall, get some.
const DRY_RUN_ATTEMPTS: usize = 40_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Overlay {
    None,
    Cost,
    Reach,
    Light,
    Spawns,
    Flow,
    Drift,
    Stroll,
    Spawnable,
    /// From here on, each is the answer to a question: see [`Findings`].
    Spawned,
    Stays,
    Deaths,
    Claims,
    Golems,
    Melee,
    Proof,
    Sight,
    Pen,
    Torches,
}

impl Overlay {
    pub const NAMES: [(&str, Overlay); 19] = [
        ("none", Overlay::None),
        ("cost", Overlay::Cost),
        ("reach", Overlay::Reach),
        ("light", Overlay::Light),
        ("spawns", Overlay::Spawns),
        ("flow", Overlay::Flow),
        ("drift", Overlay::Drift),
        ("stroll", Overlay::Stroll),
        ("spawnable", Overlay::Spawnable),
        ("spawned", Overlay::Spawned),
        ("stays", Overlay::Stays),
        ("deaths", Overlay::Deaths),
        ("claims", Overlay::Claims),
        ("golems", Overlay::Golems),
        ("melee", Overlay::Melee),
        ("proof", Overlay::Proof),
        ("sight", Overlay::Sight),
        ("pen", Overlay::Pen),
        ("torches", Overlay::Torches),
    ];

    pub fn is_question(self) -> bool {
        self >= Overlay::Spawned
    }

    pub fn is_measured(self) -> bool {
        matches!(self, Overlay::Spawned | Overlay::Stays | Overlay::Deaths)
    }

    pub fn name(self) -> &'static str {
        Overlay::NAMES[self as usize].0
    }
}

/// All that an overlay's data depends on: the revision, the world's version, the selection, some cells, and the
/// readings of a rate.
type OverlayInputs = (Overlay, u64, Version, Option<Selection>, Option<BlockBox>, u64);

#[derive(Default)]
pub struct OverlayData {
    inputs: Option<OverlayInputs>,
    pub reach: Reach,
    pub findings: Option<Findings>,
    /// The cells that will have changed once the fluids are at rest.
    pub flow: Vec<(BlockPos, StateId)>,
    pub drifts: Vec<Drift>,
    /// For each cell, the chance that a stroll is aimed there, or the best that a natural spawn has there.
    pub chances: FxHashMap<BlockPos, f64>,
    /// For each cell: the attempts that succeeded, and all that fell there.
    pub spawns: FxHashMap<BlockPos, [u32; 2]>,
}

impl Scene {
    /// Goes to the next overlay that means something here.
    pub fn cycle_overlay(&mut self) {
        let has_mob = self.selection.is_some_and(|selection| self.is_mob(selection));
        let has_villagers = self.scenario().mobs.iter().any(MobSpec::is_villager);
        let applies = |overlay: &Overlay| match overlay {
            Overlay::Spawned | Overlay::Stays | Overlay::Deaths => self.measuring.is_some(),
            Overlay::Claims | Overlay::Golems => has_villagers,
            Overlay::Sight => has_villagers && has_mob,
            Overlay::Pen => self.pen.is_some(),
            // These take long on a large map, and wait to be asked for by name.
            Overlay::Melee | Overlay::Proof | Overlay::Torches => false,
            Overlay::Cost | Overlay::Reach => has_mob,
            Overlay::Spawns => self.spawner().is_some(),
            Overlay::None | Overlay::Light => true,
            Overlay::Stroll => {
                self.walker_row().is_some_and(|row| self.state().entities.ai[row].decides)
            }
            Overlay::Spawnable => self.scenario().natural.is_some(),
            Overlay::Flow => self.state().bookings.is_flowing(),
            Overlay::Drift => {
                self.world().placed_sections().any(|(_, section)| section.may_have_fluid())
            }
        };
        let mut later = Overlay::NAMES.iter().map(|entry| entry.1).skip(self.overlay as usize + 1);
        let next = later.find(applies).unwrap_or(Overlay::None);
        (self.overlay, self.matches, self.match_place) = (next, None, None);
    }

    /// Attempts that change nothing, by a spawner with its present entry.
    pub(super) fn dry_run_attempts(&mut self, spawner: usize) -> Vec<Attempt> {
        let (state, scratch) = self.timeline.state_and_scratch();
        let Some(entry) = state.spawners.entry(spawner) else { return Vec::new() };
        dry_run(state, scratch, spawner, entry, |attempts| {
            attempts.take(DRY_RUN_ATTEMPTS).collect()
        })
    }

    fn overlay_inputs(&self) -> OverlayInputs {
        let (revision, version) = (self.document.revision, self.world().version());
        match self.overlay {
            overlay @ (Overlay::Reach | Overlay::Stroll | Overlay::Sight) => (
                overlay,
                revision,
                version,
                self.selection,
                self.selection.and_then(|selection| self.cell_of(selection)).map(BlockBox::of),
                0,
            ),
            // Drifts are of the fluids at rest, which no tick of their way there changes.
            Overlay::Drift => {
                (Overlay::Drift, revision, Version::default(), self.selection, None, 0)
            }
            overlay if overlay.is_question() => {
                let readings = self
                    .measuring
                    .as_ref()
                    .filter(|_| overlay.is_measured())
                    .map_or(0, |measuring| measuring.readings);
                (overlay, revision, Version::default(), None, self.pen, readings)
            }
            overlay => (overlay, revision, version, self.selection, None, 0),
        }
    }

    /// Puts away an overlay that has yet to be worked out.
    pub(super) fn dismiss_unfinished_overlay(&mut self) {
        if !matches!(self.overlay, Overlay::Cost | Overlay::Light)
            && self.overlay_data.inputs != Some(self.overlay_inputs())
        {
            self.overlay = Overlay::None;
        }
    }

    pub(super) fn update_overlay_data(&mut self) {
        let inputs = Some(self.overlay_inputs());
        if self.overlay_data.inputs == inputs {
            return;
        }
        self.overlay_data = OverlayData::default();
        match (self.overlay, self.walker_row(), self.spawner()) {
            (overlay, ..) if overlay.is_question() => {
                self.overlay_data.findings = Some(self.find_out().unwrap_or_else(Findings::saying));
            }
            (Overlay::Reach, Some(row), _) => {
                let (state, scratch) = self.timeline.state_and_scratch();
                let search_mob = state.entities.search_mob(row, &state.world);
                let found = search_mob.and_then(|search_mob| {
                    reach(&state.world, &search_mob, None, &mut scratch.tick.pathfinder).ok()
                });
                self.overlay_data.reach = found.unwrap_or_default();
            }
            (overlay @ (Overlay::Flow | Overlay::Drift), row, _) => {
                let selected = row.and_then(|row| self.state().entities.attributes[row]);
                let attributes = selected.unwrap_or(Attributes::of(self.scenario().usual_kind()));
                let (state, scratch) = self.timeline.state_and_scratch();
                let settled = settle(state, scratch);
                match overlay {
                    Overlay::Flow => {
                        self.overlay_data.flow = settled.world.changes_since(&state.world);
                    }
                    _ => self.overlay_data.drifts = drifts(&settled, attributes, None),
                }
            }
            (Overlay::Stroll, Some(row), _) => {
                let (state, scratch) = self.timeline.state_and_scratch();
                self.overlay_data.chances = stroll_chances(state, row, scratch);
            }
            (Overlay::Spawnable, ..) => {
                let mut survey = Survey::new(self.scenario(), self.world());
                let kinds =
                    survey.kinds(&self.scenario().natural.clone().unwrap_or_default().categories);
                for (cell, chance) in survey.cells(&kinds).into_values().flatten() {
                    let best = self.overlay_data.chances.entry(cell).or_default();
                    *best = best.max(chance);
                }
            }
            (Overlay::Spawns, _, Some(spawner)) => {
                for attempt in self.dry_run_attempts(spawner) {
                    let [made, tried] = self.overlay_data.spawns.entry(attempt.cell).or_default();
                    (*made, *tried) = (*made + u32::from(attempt.failure.is_none()), *tried + 1);
                }
            }
            _ => {}
        }
        self.overlay_data.inputs = inputs;
    }
}
