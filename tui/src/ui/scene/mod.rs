//! One open map: its timeline, what is selected, and how far into the next tick the user has stepped.

mod breakpoints;
mod camera;
mod document;
mod editing;
mod history;
mod overlay;
mod recording;
mod replay;
mod selection;
mod stepping;
mod versions;
mod why;

use std::cell::RefCell;

use anyhow::Result;
pub use breakpoints::Breakpoint;
pub use camera::Camera;
pub use document::Document;
use history::History;
use mobstep_core::internals::collide::Gather;
use mobstep_core::internals::crowd::Planner;
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::path::Path;
use mobstep_core::internals::sim::{DEFAULT_BUDGET, Scenario, State, Timeline};
use mobstep_core::internals::trace::EntityId;
use mobstep_core::internals::world::{Light, LightCache, World};
pub use overlay::{Overlay, OverlayData};
use recording::Recording;
pub use replay::{Avoidance, Neighbour, Replay, RouteReplay, SearchReplay, SweepReplay};
pub use selection::Selection;
pub use stepping::{Job, SPEEDS};
pub use why::Answer;

use crate::input::Opened;

/// Something to tell the user, until the next key.
#[derive(Clone, Debug, PartialEq)]
pub enum StatusMessage {
    Plain(String),
    Warning(String),
    Error(String),
}

pub struct Scene {
    pub document: Document,
    pub timeline: Timeline,
    pub history: History,
    pub selection: Option<Selection>,
    /// The selection's work in the coming tick. It is recorded when first needed.
    pub recording: Option<Recording>,
    /// How many of the recording's steps have been taken, and what they add up to.
    pub step: usize,
    pub replay: Replay,
    pub job: Option<Job>,
    /// A place in [`SPEEDS`].
    pub speed: usize,
    pub breakpoints: Vec<Breakpoint>,
    pub camera: Camera,
    pub overlay: Overlay,
    pub overlay_data: OverlayData,
    /// The selection's path before the last edit.
    pub ghost: Vec<BlockPos>,
    pub answer: Option<Answer>,
    pub note: Option<StatusMessage>,
    pub gather: Gather,
    /// The planner whose search a unit's recording shows. After tick 0 it shows none unless asked.
    pub planner: Option<Planner>,
    light: RefCell<LightCache>,
}

impl Scene {
    pub fn new(opened: Opened) -> Result<Self> {
        let timeline = Timeline::new(&opened.scenario, DEFAULT_BUDGET)?;
        let mut warnings = opened.warnings;
        warnings.extend(timeline.state().crowds.cut_off_warning());
        let mut scene = Scene {
            camera: Camera::new(&opened.scenario),
            document: Document::new(opened.name, opened.scenario),
            timeline,
            history: History::default(),
            selection: None,
            recording: None,
            step: 0,
            replay: Replay::default(),
            job: None,
            speed: stepping::GAME_SPEED,
            breakpoints: Vec::new(),
            overlay: Overlay::None,
            overlay_data: OverlayData::default(),
            ghost: Vec::new(),
            answer: None,
            note: (!warnings.is_empty()).then(|| StatusMessage::Warning(warnings.join("; "))),
            gather: Gather::default(),
            planner: None,
            light: RefCell::default(),
        };
        // On a map that is about its fluids, a mob with no aim is a bystander.
        let is_asked_about = |id: &EntityId| {
            !scene.state().bookings.is_flowing()
                || scene.scenario().ai
                || scene.state().order(id.index()).is_some()
        };
        scene.select(
            opened
                .subject
                .filter(is_asked_about)
                .map(Selection::Entity)
                .or_else(|| scene.first_selection()),
        );
        scene.camera.side = scene.likeliest_side();
        Ok(scene)
    }

    pub fn scenario(&self) -> &Scenario {
        self.document.scenario()
    }

    pub fn state(&self) -> &State {
        self.timeline.state()
    }

    pub fn world(&self) -> &World {
        &self.state().world
    }

    pub fn light_at(&self, cell: BlockPos) -> Light {
        self.light.borrow_mut().at(self.world(), cell)
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.note = Some(StatusMessage::Plain(text.into()));
    }

    /// The selection's path as far as it is known at this step, and the node that it is heading for.
    pub fn path(&self) -> Option<(&Path, usize)> {
        match &self.replay.search {
            Some(search) => search.ending.and(Some((&self.recording.as_ref()?.path, 0))),
            None => {
                let navigator = &self.state().entities.navigators[self.walker_row()?];
                Some((&navigator.path, navigator.next))
            }
        }
    }

    /// The selected unit's avoidance: as far as it has been stepped through, or else all of it.
    pub fn avoidance(&self) -> Avoidance {
        match self.recording.as_ref().filter(|_| self.step == 0 && self.unit().is_some()) {
            Some(recording) => recording.avoidance.clone(),
            None => self.replay.avoidance.clone(),
        }
    }

    /// Drops all that an interruption may have left half made, and whatever would start the work again.
    pub fn recover(&mut self) {
        let tick = self.state().tick;
        self.timeline.recover();
        self.light = RefCell::default();
        self.job = None;
        self.drop_recording();
        self.dismiss_unfinished_overlay();
        if self.overlay == Overlay::Light {
            self.overlay = Overlay::None;
        }
        if matches!(self.selection, Some(Selection::Unit(_))) {
            self.selection = None;
        }
        let now = self.state().tick;
        self.say(if now + 1 < tick {
            format!("Stopped inside tick {tick}, and went back to tick {now}.")
        } else {
            "Stopped.".into()
        });
    }

    /// Works out what the next frame needs and only that frame: this is not done for every tick.
    pub fn prepare_to_draw(&mut self) {
        if matches!(self.selection, Some(Selection::Unit(_))) {
            self.recording();
        }
        self.update_overlay_data();
    }
}
