//! One open map: its timeline, what is selected, and how far into the next tick the user has stepped.

mod boxes;
mod breakpoints;
mod camera;
mod document;
mod editing;
mod findings;
mod history;
mod matches;
mod measuring;
mod overlay;
mod questions;
mod recording;
mod replay;
mod selection;
mod stepping;
mod versions;
mod village;
mod why;

use self::matches::Matches;
use std::cell::RefCell;

use anyhow::Result;
pub use boxes::size_in_words;
pub use breakpoints::Breakpoint;
pub use camera::{Camera, View};
pub use document::Document;
pub use findings::{Findings, Tone};
use history::History;
pub use measuring::{Estimate, Measuring};
use mobstep_core::internals::collide::Gather;
use mobstep_core::internals::crowd::Planner;
use mobstep_core::internals::map::Format;
use mobstep_core::internals::map::GridQuery;
use mobstep_core::internals::math::{BlockBox, BlockPos};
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

use mobstep_core::internals::input::Opened;

const LARGE_BUILD: u64 = 20_000;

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
    /// The corner of the selected box that the cursor has left.
    pub anchor: Option<BlockPos>,
    pub last_box: Option<BlockBox>,
    pub pen: Option<BlockBox>,
    pub matches: Option<Matches>,
    /// Among the matches, or else among the overlay's marks.
    match_place: Option<usize>,
    pub measuring: Option<Measuring>,
    /// Of a Moving AI scenario.
    pub queries: Vec<GridQuery>,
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
            anchor: None,
            last_box: None,
            pen: None,
            matches: None,
            match_place: None,
            measuring: None,
            queries: opened.queries,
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
        // One level of a large build shows little of what it is.
        let is_large = scene.world().bounds().is_some_and(|bounds| bounds.volume() > LARGE_BUILD);
        if opened.format == Format::Build
            && is_large
            && scene.state().rows_with_orders().next().is_none()
        {
            scene.camera.set_view(View::Overview);
        }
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

    /// The light of each cell of a slice.
    pub fn light_among(&self, cells: BlockBox) -> Vec<(BlockPos, Light)> {
        let mut cache = self.light.borrow_mut();
        cells.cells().zip(cache.of_slice(self.world(), cells).iter().copied()).collect()
    }

    /// Puts the cursor on a place of a world, and selects what stands there.
    pub fn go_to(&mut self, cell: BlockPos) {
        self.select(self.selection_at(cell));
        self.camera.move_cursor(cell);
        self.camera.zoom_to_blocks();
    }

    /// Puts away the box if there is one, and else all that has been asked.
    pub fn dismiss(&mut self) {
        if self.anchor.take().is_none() && self.job.take().is_none() && self.answer.take().is_none()
        {
            self.matches = None;
            self.dismiss_question();
        }
        self.ghost.clear();
        self.dismiss_unfinished_overlay();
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
