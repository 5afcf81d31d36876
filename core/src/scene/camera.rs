//! The cursor, and which part of the world is in view.

use std::ops::RangeInclusive;

use crate::limits::ALTITUDE;
use crate::math::{Axis, BlockBox, BlockPos};
use crate::sim::Scenario;
use crate::text::first_level;
use crate::world::MAX_COORDINATE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Slice,
    /// The top block of each column.
    Surface,
    /// The surface of the whole map, fitted to the screen, and for a build its front.
    Overview,
}

#[derive(Clone, Debug)]
pub struct Camera {
    pub view: View,
    /// Whether the surface leaves out all that is above the cursor.
    pub is_cut: bool,
    /// A world's surface is its ground, and from the front it is a wall of earth.
    is_cut_out: bool,
    /// The middle and the scale of the overview.
    pub fitted: (BlockPos, f64),
    /// The level on which the user last put the cursor.
    own_level: i32,
    /// The user has pressed the key for the side view, which then no longer opens by itself.
    has_chosen_side: bool,
    /// The cursor's y is the level shown.
    pub cursor: BlockPos,
    /// What must stay in view. The side view cuts through it.
    pub focus: BlockPos,
    pub centre: BlockPos,
    /// `None` until the size of the screen is known.
    pub zoom: Option<i32>,
    /// Whether the first view is of the whole map, however large.
    pub opens_wide: bool,
    /// The axis that runs across the side view, if there is one.
    pub side: Option<Axis>,
    pub follows: bool,
}

impl Camera {
    /// The scale is two to the power of the zoom.
    pub const ZOOMS: RangeInclusive<i32> = -6..=3;

    pub(super) fn new(scenario: &Scenario) -> Self {
        let centre = scenario.world.bounds().map(BlockBox::middle).unwrap_or_default();
        let cursor = centre.with_y(first_level(scenario));
        let opens_wide = !scenario.crowds.is_empty()
            || scenario.mobs.is_empty()
                && scenario.spawners.is_empty()
                && scenario.tnt.is_empty()
                && scenario.sweeps.is_empty();
        Camera {
            view: View::Slice,
            is_cut: false,
            is_cut_out: scenario.is_cut_out,
            fitted: (centre, 1.0),
            own_level: cursor.y,
            has_chosen_side: false,
            cursor,
            focus: cursor,
            centre,
            zoom: None,
            opens_wide,
            side: None,
            follows: true,
        }
    }

    pub fn scale(&self) -> f64 {
        if self.view == View::Overview { self.fitted.1 } else { 2f64.powi(self.zoom.unwrap_or(0)) }
    }

    pub fn set_view(&mut self, view: View) {
        if self.view == View::Overview && view != View::Overview {
            self.zoom_to_blocks();
        }
        (self.view, self.is_cut) = (view, self.is_cut && view != View::Slice);
    }

    /// Near enough to tell one block from the next, round the cursor.
    pub(super) fn zoom_to_blocks(&mut self) {
        self.zoom = Some(self.zoom.unwrap_or(0).max(0));
        self.centre = self.focus;
    }

    pub fn has_side(&self) -> bool {
        match self.view {
            View::Slice => self.side.is_some(),
            View::Surface => false,
            View::Overview => !self.is_cut_out,
        }
    }

    pub fn cycle_side(&mut self) {
        self.set_view(View::Slice);
        self.has_chosen_side = true;
        self.side = match self.side {
            None => Some(Axis::X),
            Some(Axis::X) => Some(Axis::Z),
            Some(_) => None,
        };
    }

    pub(super) fn suggest_side(&mut self, axis: Option<Axis>) {
        if !self.has_chosen_side {
            self.side = self.side.or(axis);
        }
    }

    /// Opens the side view if the action has left the user's level by more than a jump.
    pub(super) fn open_side_for(&mut self, action: BlockPos) {
        let way = action - self.cursor;
        self.suggest_side(
            (action.y.abs_diff(self.own_level) >= 2).then_some(if way.z.abs() > way.x.abs() {
                Axis::Z
            } else {
                Axis::X
            }),
        );
    }

    pub fn zoom_by(&mut self, change: i32) {
        if self.view == View::Overview {
            (self.view, self.zoom) = (View::Surface, Some(self.fitted.1.log2().round() as i32));
        }
        self.zoom =
            Some((self.zoom.unwrap_or(0) + change).clamp(*Self::ZOOMS.start(), *Self::ZOOMS.end()));
        self.centre = self.focus;
    }

    pub fn move_cursor(&mut self, to: BlockPos) {
        let limit = BlockPos::new(MAX_COORDINATE, ALTITUDE as i32, MAX_COORDINATE);
        self.cursor = to.zip(limit, |value, limit| value.clamp(-limit, limit));
        (self.focus, self.own_level) = (self.cursor, self.cursor.y);
    }

    /// Brings a cell and its level into view. The cursor keeps its column if it can.
    pub(super) fn look_at(&mut self, cell: BlockPos) {
        let (column, own_level) = (self.cursor, self.own_level);
        self.move_cursor(cell);
        (self.cursor, self.own_level) = (column.with_y(self.focus.y), own_level);
    }
}
