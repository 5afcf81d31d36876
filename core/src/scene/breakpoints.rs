//! Stopping when something happens.

use std::fmt;

use anyhow::Result;

use super::names::chosen;
use super::recording::in_turns_of;
use super::{Scene, Selection};
use crate::entity::EntityType;
use crate::math::BlockPos;
use crate::text::event_in_words;
use crate::trace::{CrowdEvent, EventKind, Listener, SearchEvent, TraceEvent};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// By a search of the selection. The others are about any mob.
    Expanded(BlockPos),
    Enters(BlockPos),
    Collides,
    GivesUp,
    Spawns,
    Arrives,
}

impl Breakpoint {
    /// One of each sort.
    pub fn all(cell: BlockPos) -> [Breakpoint; 6] {
        use Breakpoint::{Arrives, Collides, Enters, Expanded, GivesUp, Spawns};
        [Expanded(cell), Enters(cell), Collides, GivesUp, Spawns, Arrives]
    }

    pub fn name(self) -> &'static str {
        match self {
            Breakpoint::Expanded(_) => "expanded",
            Breakpoint::Enters(_) => "enters",
            Breakpoint::Collides => "collides",
            Breakpoint::GivesUp => "gives-up",
            Breakpoint::Spawns => "spawns",
            Breakpoint::Arrives => "arrives",
        }
    }

    pub fn cell(self) -> Option<BlockPos> {
        match self {
            Breakpoint::Expanded(cell) | Breakpoint::Enters(cell) => Some(cell),
            _ => None,
        }
    }

    fn waits_for(self, what: EventKind) -> bool {
        matches!(
            (self, what),
            (Breakpoint::Collides, EventKind::Collided)
                | (Breakpoint::GivesUp, EventKind::GaveUp { .. })
                | (Breakpoint::Spawns, EventKind::Spawned { .. })
                | (Breakpoint::Arrives, EventKind::Arrived)
        )
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.cell().map_or(Ok(()), |cell| write!(f, " {cell}"))
    }
}

fn hits(breakpoints: &[Breakpoint], event: &TraceEvent) -> bool {
    breakpoints.iter().any(|breakpoint| match (breakpoint, event) {
        (Breakpoint::Expanded(cell), TraceEvent::Search(SearchEvent::Popped(node))) => {
            node.at == *cell
        }
        (Breakpoint::Expanded(cell), TraceEvent::Crowd(CrowdEvent::Expanded { at, .. })) => {
            *at == [cell.x, cell.z]
        }
        _ => false,
    })
}

impl Scene {
    /// `cell` counts only for the sorts that watch one.
    pub fn toggle_breakpoint(&mut self, when: &str, cell: BlockPos) -> Result<()> {
        let breakpoint = chosen("breakpoint", when, &Breakpoint::all(cell), Breakpoint::name)?;
        if self.breakpoints.contains(&breakpoint) {
            self.breakpoints.retain(|&other| other != breakpoint);
            self.say(format!("Took away the breakpoint: {breakpoint}."));
        } else {
            self.breakpoints.push(breakpoint);
            self.say(format!("Set a breakpoint: {breakpoint}. c runs to it."));
        }
        Ok(())
    }

    pub fn clear_breakpoints(&mut self) {
        self.breakpoints.clear();
        self.say("Took away all breakpoints.");
    }

    /// Stops at the next expansion of a watched block in the recording, if that is by step `last`.
    pub(super) fn stops_in_recording(&mut self, last: usize) -> bool {
        let (step, breakpoints) = (self.step, self.breakpoints.clone());
        let hit = self
            .recording()
            .find(step, |event| hits(&breakpoints, event))
            .filter(|&hit| hit <= last);
        if let Some(step) = hit {
            self.job = None;
            self.set_step(step);
            self.say("Breakpoint: the search expands the watched block.");
        }
        hit.is_some()
    }

    /// The mobs and units that stand in a watched block.
    fn watched_occupants(&self) -> Vec<(Selection, BlockPos)> {
        if !self.breakpoints.iter().any(|breakpoint| matches!(breakpoint, Breakpoint::Enters(_))) {
            return Vec::new();
        }
        let (entities, crowds) = (&self.state().entities, &self.state().crowds);
        let mobs = entities
            .identities
            .iter()
            .zip(&entities.bodies)
            .filter(|pair| pair.0.entity_type == EntityType::Mob);
        (mobs.map(|(identity, body)| (Selection::Entity(identity.id), body.at.cell())))
            .chain(crowds.units().map(|unit| (Selection::Unit(unit.id), unit.at.cell())))
            .filter(|&(_, cell)| self.breakpoints.contains(&Breakpoint::Enters(cell)))
            .collect()
    }

    /// Makes one tick, and ends the job if a breakpoint is hit in it.
    pub(super) fn tick_watching(&mut self) {
        let (tick, step, before) = (self.state().tick, self.step, self.watched_occupants());
        let (actors, mut expanded) = (self.actors(), false);
        if self.breakpoints.iter().any(|breakpoint| matches!(breakpoint, Breakpoint::Expanded(_))) {
            let mut hear = in_turns_of(actors, |event| expanded |= hits(&self.breakpoints, &event));
            self.timeline.step_observed(&mut Listener(&mut hear));
        } else {
            self.timeline.step();
        }
        self.after_tick();
        if expanded {
            self.timeline.seek(tick);
            self.set_step(step);
            if self.stops_in_recording(usize::MAX) {
                return;
            }
            // That was the hit that this run set out from.
            self.timeline.step();
            self.after_tick();
        }
        let entered = self.watched_occupants().into_iter().find(|now| !before.contains(now));
        let entered = entered.map(|(selection, cell)| (selection, format!("entered {cell}")));
        let noticed = self.timeline.scratch.events.iter().find_map(|event| {
            self.breakpoints.iter().find(|breakpoint| breakpoint.waits_for(event.what))?;
            Some((Selection::Entity(event.entity?), event_in_words(event.what)))
        });
        if let Some((selection, what)) = entered.or(noticed) {
            self.job = None;
            self.select(Some(selection));
            self.say(format!("Breakpoint: {} {what}.", self.name_of(selection)));
        }
    }
}
