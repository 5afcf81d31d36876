//! Stopping when something happens.

use std::fmt;

use mobstep_core::internals::entity::Class;
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::trace::{CrowdEvent, Event, Happening, Listener, SearchEvent};

use super::tape::in_turns_of;
use super::{Scene, Subject};
use crate::text::happening_in_words;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breakpoint {
    /// By a search of the subject. The others are about any mob.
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

    fn waits_for(self, what: Happening) -> bool {
        matches!(
            (self, what),
            (Breakpoint::Collides, Happening::Collided)
                | (Breakpoint::GivesUp, Happening::GaveUp { .. })
                | (Breakpoint::Spawns, Happening::Spawned { .. })
                | (Breakpoint::Arrives, Happening::Arrived)
        )
    }
}

impl fmt::Display for Breakpoint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.cell().map_or(Ok(()), |cell| write!(f, " {cell}"))
    }
}

fn hits(breakpoints: &[Breakpoint], event: &Event) -> bool {
    breakpoints.iter().any(|breakpoint| match (breakpoint, event) {
        (Breakpoint::Expanded(cell), Event::Search(SearchEvent::Popped(node))) => node.at == *cell,
        (Breakpoint::Expanded(cell), Event::Crowd(CrowdEvent::Expanded { at, .. })) => {
            *at == [cell.x, cell.z]
        }
        _ => false,
    })
}

impl Scene {
    /// Stops at the next expansion of a watched block on the tape, if that is by step `last`.
    pub(super) fn stops_on_tape(&mut self, last: usize) -> bool {
        let (step, breakpoints) = (self.step, self.breakpoints.clone());
        let hit =
            self.tape().find(step, |event| hits(&breakpoints, event)).filter(|&hit| hit <= last);
        if let Some(step) = hit {
            self.job = None;
            self.set_step(step);
            self.say("Breakpoint: the search expands the watched block.");
        }
        hit.is_some()
    }

    /// The mobs and units that stand in a watched block.
    fn trespassers(&self) -> Vec<(Subject, BlockPos)> {
        if !self.breakpoints.iter().any(|breakpoint| matches!(breakpoint, Breakpoint::Enters(_))) {
            return Vec::new();
        }
        let (entities, crowds) = (&self.state().entities, &self.state().crowds);
        let mobs = entities
            .identities
            .iter()
            .zip(&entities.bodies)
            .filter(|pair| pair.0.class == Class::Mob);
        (mobs.map(|(identity, body)| (Subject::Entity(identity.id), body.at.cell())))
            .chain(crowds.units().map(|unit| (Subject::Unit(unit.id), unit.at.cell())))
            .filter(|&(_, cell)| self.breakpoints.contains(&Breakpoint::Enters(cell)))
            .collect()
    }

    /// Makes one tick, and ends the job if a breakpoint is hit in it.
    pub(super) fn tick_watching(&mut self) {
        let (tick, step, before) = (self.state().tick, self.step, self.trespassers());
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
            if self.stops_on_tape(usize::MAX) {
                return;
            }
            // It was the hit that this run set out from.
            self.timeline.step();
            self.after_tick();
        }
        let entered = self.trespassers().into_iter().find(|now| !before.contains(now));
        let entered = entered.map(|(subject, cell)| (subject, format!("entered {cell}")));
        let noticed = self.timeline.scratch.notices.iter().find_map(|notice| {
            self.breakpoints.iter().find(|breakpoint| breakpoint.waits_for(notice.what))?;
            Some((Subject::Entity(notice.entity?), happening_in_words(notice.what)))
        });
        if let Some((subject, what)) = entered.or(noticed) {
            self.job = None;
            self.select(Some(subject));
            self.say(format!("Breakpoint: {} {what}.", self.name_of(subject)));
        }
    }
}
