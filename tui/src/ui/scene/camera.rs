//! The cursor, and which part of the world is in view.

use mobstep_core::internals::limits::ALTITUDE;
use mobstep_core::internals::math::{Axis, BlockBox, BlockPos};
use mobstep_core::internals::sim::Scenario;
use mobstep_core::internals::world::{MAX_COORDINATE, World};
use ratatui::layout::Rect;

use crate::ui::viewport::Viewport;
use mobstep_core::internals::text::first_level;

/// The scale is two to the power of the zoom.
const ZOOMS: std::ops::RangeInclusive<i32> = -6..=3;
/// A view at least this high shows a small map doubled.
const MIN_HEIGHT_FOR_ZOOM: u16 = 24;
/// What is drawn smaller than this is only an outline, which no user has asked for.
const MIN_FIRST_ZOOM: i32 = -4;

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
    fitted: (BlockPos, f64),
    /// The level on which the user last put the cursor.
    own_level: i32,
    /// The user has pressed the key for the side view, which then no longer opens by itself.
    has_chosen_side: bool,
    /// The cursor's y is the level shown.
    pub cursor: BlockPos,
    /// What must stay in view. The side view cuts through it.
    pub focus: BlockPos,
    centre: BlockPos,
    /// `None` until the size of the screen is known.
    zoom: Option<i32>,
    /// Whether the first view is of the whole map, however large.
    opens_wide: bool,
    /// The axis that runs across the side view, if there is one.
    pub side: Option<Axis>,
    pub follows: bool,
}

fn middle(bounds: BlockBox) -> BlockPos {
    bounds.min.zip(bounds.max, |low, high| low + (high - low) / 2)
}

impl Camera {
    pub fn new(scenario: &Scenario) -> Self {
        let centre = scenario.world.bounds().map(middle).unwrap_or_default();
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
    pub fn zoom_to_blocks(&mut self) {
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

    pub fn suggest_side(&mut self, axis: Option<Axis>) {
        if !self.has_chosen_side {
            self.side = self.side.or(axis);
        }
    }

    /// Opens the side view if the action has left the user's level by more than a jump.
    pub fn open_side_for(&mut self, action: BlockPos) {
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
        self.zoom = Some((self.zoom.unwrap_or(0) + change).clamp(*ZOOMS.start(), *ZOOMS.end()));
        self.centre = self.focus;
    }

    pub fn move_cursor(&mut self, to: BlockPos) {
        let limit = BlockPos::new(MAX_COORDINATE, ALTITUDE as i32, MAX_COORDINATE);
        self.cursor = to.zip(limit, |value, limit| value.clamp(-limit, limit));
        (self.focus, self.own_level) = (self.cursor, self.cursor.y);
    }

    /// Brings a cell and its level into view. The cursor keeps its column if it can.
    pub fn look_at(&mut self, cell: BlockPos) {
        let (column, own_level) = (self.cursor, self.own_level);
        self.move_cursor(cell);
        (self.cursor, self.own_level) = (column.with_y(self.focus.y), own_level);
    }

    fn viewport(&self, frame: Rect, axes: [Axis; 2], slice: BlockPos) -> Viewport {
        let centre = if self.view == View::Overview { self.fitted.0 } else { self.centre };
        Viewport::new(frame, axes, centre, slice, self.scale())
            .through_all(self.view != View::Slice)
    }

    pub fn top_viewport(&self, frame: Rect) -> Viewport {
        self.viewport(frame, [Axis::X, Axis::Z], self.cursor)
    }

    pub fn side_viewport(&self, frame: Option<Rect>) -> Option<Viewport> {
        let across = if self.view == View::Overview { Axis::X } else { self.side? };
        Some(self.viewport(frame?, [across, Axis::Y], self.focus))
    }

    /// The largest scale at which all of a box is in each view.
    fn fit(&mut self, bounds: BlockBox, top: Rect, side: Option<Rect>) {
        const MAX_SCALE: f64 = 2.0;
        // Twice, since the width of a ruler depends on the scale.
        for _ in 0..2 {
            let viewports = [Some(self.top_viewport(top)), self.side_viewport(side)];
            let scales = viewports.into_iter().flatten().flat_map(|viewport| {
                [0, 1].map(|index| {
                    viewport.span()[index] * viewport.scale
                        / f64::from(bounds.size()[[viewport.across, viewport.down][index]] + 2)
                })
            });
            let scale = scales.fold(MAX_SCALE, f64::min).max(2f64.powi(2 * *ZOOMS.start()));
            self.fitted = (middle(bounds), if scale >= 1.0 { scale.floor() } else { scale });
        }
    }

    /// Moves the view if it must. It moves in jumps, since every pan redraws the whole map.
    pub fn frame(&mut self, world: &World, top: Rect, side: Option<Rect>) {
        let bounds = world.bounds().unwrap_or(BlockBox::of(self.focus));
        if self.view == View::Overview {
            return self.fit(bounds, top, side);
        }
        if self.zoom.is_none() {
            let ([wide, deep], size) = (self.top_viewport(top).span(), bounds.size());
            let fitting =
                (wide / f64::from(size.x)).min(deep / f64::from(size.z)).log2().floor() as i32;
            let least = if self.opens_wide { MIN_FIRST_ZOOM } else { 0 };
            self.zoom = Some(fitting.clamp(least, i32::from(top.height >= MIN_HEIGHT_FOR_ZOOM)));
        }
        let viewports = [Some(self.top_viewport(top)), self.side_viewport(side)];
        for axis in Axis::ALL {
            let spans = viewports.iter().flatten().flat_map(|viewport| {
                [viewport.across, viewport.down].into_iter().zip(viewport.span())
            });
            let Some(span) = spans.filter(|pair| pair.0 == axis).map(|pair| pair.1 as i32).min()
            else {
                continue;
            };
            let whole = bounds.union(BlockBox::of(self.focus));
            if whole.size()[axis] <= span - i32::from(whole.size()[axis] % 2 == 0) {
                self.centre[axis] = middle(whole)[axis];
            } else if (self.focus[axis] - self.centre[axis]).abs() > (span - 1) / 2 - span / 8 {
                self.centre[axis] = self.focus[axis];
            }
        }
        if !self.top_viewport(top).cells().contains(self.cursor) {
            self.cursor = self.focus;
        }
    }
}
