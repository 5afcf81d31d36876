//! One open map, as the stepping UI works on it: its timeline, what is selected, and how far into the next tick the
//! user has stepped. It knows nothing of terminals, and shows a front end nothing of the engine.

mod blocks;
mod boxes;
mod breakpoints;
mod camera;
mod cursor;
mod document;
mod editing;
mod entity_list;
mod files;
mod findings;
mod history;
mod layers;
mod matches;
mod measuring;
mod names;
mod overlay;
mod panel;
mod questions;
mod recording;
mod replay;
mod selection;
mod stepping;
mod tone;
mod versions;
mod village;
mod why;
mod words;

use std::cell::RefCell;

use anyhow::Result;
pub use blocks::BlockView;
pub use boxes::Clipboard;
use boxes::size_in_words;
use breakpoints::Breakpoint;
pub use camera::{Camera, View};
use document::Document;
pub use entity_list::ListedEntity;
use files::Files;
pub use files::{Place, Places};
use findings::Findings;
use history::History;
pub use layers::Canvas;
use matches::Matches;
use measuring::{Estimate, Measuring};
pub use names::Names;
use overlay::{Overlay, OverlayData};
pub use panel::Panel;
use recording::Recording;
use replay::{Avoidance, Neighbour, Replay, RouteReplay, SearchReplay, SweepReplay};
pub use selection::Selection;
use stepping::{Job, SPEEDS};
pub use tone::Tone;
use why::Answer;

use crate::collide::Gather;
use crate::command::input::{MapFlags, Opened};
use crate::crowd::Planner;
use crate::map::Format;
use crate::map::moving_ai::GridQuery;
use crate::math::{BlockBox, BlockPos};
use crate::path::Path;
use crate::sim::{DEFAULT_BUDGET, Scenario, State, Timeline};
use crate::trace::EntityId;
use crate::world::{Light, LightCache, World};

const LARGE_BUILD: u64 = 20_000;

/// Something to tell the user, until the next key.
#[derive(Clone, Debug, PartialEq)]
enum StatusMessage {
    Plain(String),
    Warning(String),
    Error(String),
}

pub struct Scene {
    document: Document,
    files: Files,
    timeline: Timeline,
    history: History,
    selection: Option<Selection>,
    /// The selection's work in the coming tick. It is recorded when first needed.
    recording: Option<Recording>,
    /// How many of the recording's steps have been taken, and what they add up to.
    step: usize,
    replay: Replay,
    job: Option<Job>,
    /// A place in [`SPEEDS`].
    speed: usize,
    breakpoints: Vec<Breakpoint>,
    pub camera: Camera,
    overlay: Overlay,
    overlay_data: OverlayData,
    /// The selection's path before the last edit.
    ghost: Vec<BlockPos>,
    answer: Option<Answer>,
    note: Option<StatusMessage>,
    gather: Gather,
    /// The planner whose search a unit's recording shows. After tick 0 it shows none unless asked.
    planner: Option<Planner>,
    /// The corner of the selected box that the cursor has left.
    anchor: Option<BlockPos>,
    last_box: Option<BlockBox>,
    pen: Option<BlockBox>,
    matches: Option<Matches>,
    /// Among the matches, or else among the overlay's marks.
    match_place: Option<usize>,
    measuring: Option<Measuring>,
    /// Of a Moving AI scenario.
    queries: Vec<GridQuery>,
    light: RefCell<LightCache>,
}

impl Scene {
    fn new(opened: Opened, flags: &MapFlags) -> Result<Self> {
        let timeline = Timeline::new(&opened.scenario, DEFAULT_BUDGET)?;
        let files = Files::new(&opened, flags);
        let mut warnings = opened.warnings;
        warnings.extend(timeline.state().crowds.cut_off_warning());
        let mut scene = Scene {
            camera: Camera::new(&opened.scenario),
            document: Document::new(opened.name, opened.scenario),
            files,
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

    pub(super) fn scenario(&self) -> &Scenario {
        self.document.scenario()
    }

    pub(super) fn state(&self) -> &State {
        self.timeline.state()
    }

    pub(super) fn world(&self) -> &World {
        &self.state().world
    }

    pub(super) fn light_at(&self, cell: BlockPos) -> Light {
        self.light.borrow_mut().at(self.world(), cell)
    }

    /// The light of each cell of a slice.
    pub(super) fn light_among(&self, cells: BlockBox) -> Vec<(BlockPos, Light)> {
        let mut cache = self.light.borrow_mut();
        cells.cells().zip(cache.of_slice(self.world(), cells).iter().copied()).collect()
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

    pub fn say_error(&mut self, error: &anyhow::Error) {
        self.note = Some(StatusMessage::Error(format!("{error:#}")));
    }

    pub fn clear_note(&mut self) {
        self.note = None;
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.document.has_unsaved_edits()
    }

    /// A build with no mob that has an aim is there to be looked round, until the user steps into a tick.
    pub fn is_only_a_build(&self) -> bool {
        self.scenario().import.settled.world().is_some()
            && self.state().rows_with_orders().next().is_none()
            && self.step == 0
    }

    /// The selection's path as far as it is known at this step, and the node that it is heading for.
    pub(super) fn path(&self) -> Option<(&Path, usize)> {
        match &self.replay.search {
            Some(search) => search.ending.and(Some((&self.recording.as_ref()?.path, 0))),
            None => {
                let navigator = &self.state().entities.navigators[self.walker_row()?];
                Some((&navigator.path, navigator.next))
            }
        }
    }

    /// The selected unit's avoidance: as far as it has been stepped through, or else all of it.
    pub(super) fn avoidance(&self) -> Avoidance {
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

#[cfg(feature = "testing")]
impl Scene {
    /// The map, the present state and the step inside the next tick, for tests to look at.
    pub fn inspect(&self) -> (&Scenario, &State, usize) {
        (self.scenario(), self.state(), self.step)
    }

    pub fn has_finished_measuring(&self) -> bool {
        self.measuring.as_ref().is_some_and(Measuring::is_done)
    }
}
