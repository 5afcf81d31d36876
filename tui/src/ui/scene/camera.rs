//! The cursor, and which part of the world is in view.

use mobstep_core::internals::map::limits::ALTITUDE;
use mobstep_core::internals::math::{Axis, BlockBox, BlockPos};
use mobstep_core::internals::sim::Scenario;
use mobstep_core::internals::world::{MAX_COORDINATE, World};
use ratatui::layout::Rect;

use crate::text::first_level;
use crate::ui::viewport::Viewport;

/// The scale is two to the power of the zoom.
const ZOOMS: std::ops::RangeInclusive<i32> = -6..=3;
/// A view at least this high shows a small map doubled.
const MIN_HEIGHT_FOR_ZOOM: u16 = 24;
/// What is drawn smaller than this is only an outline, which no user has asked for.
const MIN_FIRST_ZOOM: i32 = -4;

#[derive(Clone, Debug)]
pub struct Camera {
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
        Camera { cursor, focus: cursor, centre, zoom: None, opens_wide, side: None, follows: true }
    }

    pub fn scale(&self) -> f64 {
        2f64.powi(self.zoom.unwrap_or(0))
    }

    pub fn zoom_by(&mut self, change: i32) {
        self.zoom = Some((self.zoom.unwrap_or(0) + change).clamp(*ZOOMS.start(), *ZOOMS.end()));
        self.centre = self.focus;
    }

    pub fn move_cursor(&mut self, to: BlockPos) {
        let limit = BlockPos::new(MAX_COORDINATE, ALTITUDE as i32, MAX_COORDINATE);
        self.cursor = to.zip(limit, |value, limit| value.clamp(-limit, limit));
        self.focus = self.cursor;
    }

    /// Brings a cell and its level into view. The cursor keeps its column if it can.
    pub fn look_at(&mut self, cell: BlockPos) {
        let column = self.cursor;
        self.move_cursor(cell);
        self.cursor = column.with_y(self.focus.y);
    }

    pub fn top_viewport(&self, frame: Rect) -> Viewport {
        Viewport::new(frame, [Axis::X, Axis::Z], self.centre, self.cursor, self.scale())
    }

    pub fn side_viewport(&self, frame: Option<Rect>) -> Option<Viewport> {
        Some(Viewport::new(frame?, [self.side?, Axis::Y], self.centre, self.focus, self.scale()))
    }

    /// Moves the view if it must. It moves in jumps, since every pan redraws the whole map.
    pub fn frame(&mut self, world: &World, top: Rect, side: Option<Rect>) {
        let bounds = world.bounds().unwrap_or(BlockBox::of(self.focus));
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
