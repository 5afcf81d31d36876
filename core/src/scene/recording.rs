//! Recording what the selection does in the coming tick, and cutting that into steps.

use super::{Avoidance, Replay, Scene, Selection};
use crate::collide::Collider;
use crate::crowd::Planner;
use crate::entity::MoveOrder;
use crate::path::Path;
use crate::sim::State;
use crate::trace::{Actor, CrowdEvent, FlowEvent, Listener, SearchEvent, SweepEvent, TraceEvent};

/// Several times what the largest search of any mob of the game gives.
const MAX_EVENTS: usize = 1_000_000;

#[derive(Default)]
pub struct Recording {
    pub events: Vec<TraceEvent>,
    /// Where each step's events end.
    ends: Vec<usize>,
    /// The step at which each search ends.
    search_ends: Vec<usize>,
    /// The selection's path once its searches are over.
    pub path: Path,
    /// For a unit: how many cells each planner expands on its query.
    pub expansions: Vec<(Planner, u32)>,
    pub avoidance: Avoidance,
    /// For a sweep.
    pub blocks_read: Option<u64>,
    pub is_cut_short: bool,
}

/// An event's part in a step.
enum Part {
    /// The event belongs to the next step.
    Before,
    Head,
    After,
}

fn part_of(event: &TraceEvent) -> Part {
    match event {
        TraceEvent::Search(SearchEvent::Popped(_) | SearchEvent::Declined(_))
        | TraceEvent::Sweep(SweepEvent::Clipped { .. })
        | TraceEvent::Spawn(_)
        | TraceEvent::Goal(_)
        | TraceEvent::Flow(FlowEvent::Updated { .. } | FlowEvent::Column { .. })
        | TraceEvent::Crowd(
            CrowdEvent::Expanded { .. }
            | CrowdEvent::Scanned { .. }
            | CrowdEvent::Avoiding { .. }
            | CrowdEvent::Chose { .. },
        ) => Part::Head,
        TraceEvent::Search(SearchEvent::Started { .. } | SearchEvent::Target(_))
        | TraceEvent::Sweep(
            SweepEvent::Began { .. }
            | SweepEvent::Gathering
            | SweepEvent::Gathered { .. }
            | SweepEvent::SteppingUp { .. },
        )
        | TraceEvent::Crowd(CrowdEvent::Planning { .. } | CrowdEvent::Forced { .. }) => {
            Part::Before
        }
        _ => Part::After,
    }
}

impl Recording {
    fn push(&mut self, event: TraceEvent) {
        let ends_search = matches!(
            event,
            TraceEvent::Search(SearchEvent::Ended(_) | SearchEvent::Declined(_))
                | TraceEvent::Crowd(CrowdEvent::Routed { .. })
        );
        if self.events.len() >= MAX_EVENTS && !ends_search {
            self.is_cut_short = true;
            return;
        }
        self.events.push(event);
        match (part_of(&event), self.ends.last_mut()) {
            (Part::Before, _) => {}
            (Part::After, Some(end)) => *end = self.events.len(),
            _ => self.ends.push(self.events.len()),
        }
        self.search_ends.extend(ends_search.then_some(self.steps()));
    }

    pub fn steps(&self) -> usize {
        self.ends.len()
    }

    /// The events of the first `steps` steps.
    pub fn through(&self, steps: usize) -> &[TraceEvent] {
        &self.events[..steps.checked_sub(1).map_or(0, |last| self.ends[last])]
    }

    /// The first step after `step` at which a search ends.
    pub fn next_search_end(&self, step: usize) -> Option<usize> {
        self.search_ends.iter().copied().find(|&end| end > step)
    }

    /// The first step after `step` that has an event which passes a test.
    pub fn find(&self, step: usize, passes: impl Fn(&TraceEvent) -> bool) -> Option<usize> {
        let skipped = self.through(step).len();
        let index = skipped + self.through(self.steps())[skipped..].iter().position(passes)?;
        Some(self.ends.partition_point(|&end| end <= index) + 1)
    }
}

/// Passes on only the events of some actors' turns.
pub(super) fn in_turns_of(
    actors: Vec<Actor>,
    mut hear: impl FnMut(TraceEvent),
) -> impl FnMut(TraceEvent) {
    let mut is_their_turn = false;
    move |event| match event {
        TraceEvent::Turn(actor) => is_their_turn = actors.contains(&actor),
        _ if is_their_turn => hear(event),
        _ => {}
    }
}

impl Scene {
    pub(super) fn recording(&mut self) -> &Recording {
        let recording = self.recording.take().unwrap_or_else(|| self.record());
        self.recording.insert(recording)
    }

    /// Goes back to the start of the tick, as must be done whenever the tick or the selection changes.
    pub(super) fn drop_recording(&mut self) {
        (self.recording, self.step, self.replay) = (None, 0, Replay::default());
        (self.planner, self.answer) = (None, None);
    }

    /// Whose turns in a tick are the selection's.
    pub(super) fn actors(&self) -> Vec<Actor> {
        let id_of = |row: usize| Actor::Entity(self.state().entities.identities[row].id);
        match self.selection {
            Some(Selection::Spawner(index)) => vec![Actor::Spawner(index)],
            Some(Selection::Natural) => vec![Actor::Natural],
            Some(Selection::Fluids) => vec![Actor::Fluids],
            _ => self.row().into_iter().chain(self.walker_row()).map(id_of).collect(),
        }
    }

    fn record(&mut self) -> Recording {
        let mut recording = Recording::default();
        match self.selection.filter(|&selection| self.cell_of(selection).is_some()) {
            Some(Selection::Unit(id)) => self.record_unit(id, &mut recording),
            Some(Selection::Sweep(index)) => {
                let mut batch = self.scenario().sweep_batch(index..=index);
                let mut collider = Collider::new(self.gather);
                batch.run_observed(
                    self.world(),
                    &mut collider,
                    &mut Listener(&mut |event| recording.push(event)),
                );
                recording.blocks_read = batch.blocks_read.first().copied();
            }
            Some(_) => {
                self.record_first_search(&mut recording);
                self.record_tick(&mut recording);
            }
            None => {}
        }
        recording
    }

    /// A `goto` is planned before tick 1, so its search heads the recording of tick 0.
    fn record_first_search(&mut self, recording: &mut Recording) {
        let (Some(row), 0) = (self.walker_row(), self.state().tick) else { return };
        let (state, scratch) = self.timeline.state_and_scratch();
        let is_planned_ahead = state.order(row).is_some_and(MoveOrder::is_planned_once);
        if let Some(query) = state.query(row)
            && is_planned_ahead
        {
            let mut path = Path::default();
            // A search that does not run says why in the recording.
            _ = query.run_observed(
                &mut scratch.tick.pathfinder,
                &mut path,
                &mut Listener(&mut |event| recording.push(event)),
            );
            recording.path = state.entities.navigators[row].path.clone();
        }
    }

    fn record_tick(&mut self, recording: &mut Recording) {
        let walker = self.walker_row().map(|row| self.state().entities.identities[row].id);
        let (actors, searches) = (self.actors(), recording.search_ends.len());
        let mut after: State = self.state().clone();
        let scratch = &mut self.timeline.scratch;
        scratch.tick.collider.gather = self.gather;
        after.advance_observed(
            scratch,
            &mut Listener(&mut in_turns_of(actors, |event| recording.push(event))),
        );
        scratch.tick.collider.gather = Default::default();
        if let Some(row) = walker
            .and_then(|id| after.entities.row_of(id))
            .filter(|_| recording.search_ends.len() > searches)
        {
            recording.path = after.entities.navigators[row].path.clone();
        }
    }

    fn record_unit(&mut self, id: u32, recording: &mut Recording) {
        if self.state().tick == 0 {
            self.planner = self.planner.or(self.unit().map(|unit| unit.spec.planner));
        }
        let (state, scratch) = self.timeline.state_and_scratch();
        let mut preview = |planner, hear: &mut dyn FnMut(TraceEvent)| {
            state.crowds.preview(
                id,
                state.tick + 1,
                planner,
                &mut scratch.crowd,
                &mut Listener(hear),
            );
        };
        preview(self.planner, &mut |event| recording.push(event));
        let mut whole = Replay::default();
        whole.cover(&recording.events);
        recording.avoidance = whole.avoidance;
        if self.planner.is_none() {
            return;
        }
        for &planner in Planner::ALL {
            preview(Some(planner), &mut |event| {
                if let TraceEvent::Crowd(CrowdEvent::Routed { expanded, .. }) = event {
                    recording.expansions.push((planner, expanded));
                }
            });
        }
    }
}
