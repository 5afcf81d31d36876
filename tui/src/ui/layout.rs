//! Where each part of the screen goes.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};

/// Below this the screen holds only the status line and a plea for room.
pub const MIN_SIZE: (u16, u16) = (40, 12);
/// From this width on, the map has room for the side view beside the slice rather than under it.
const SIDE_BY_SIDE: u16 = 70;
const MIN_WIDTH_FOR_PANEL: u16 = 64;
const TALL: u16 = 36;
/// The columns that the status line keeps for its words, before the timeline.
const STATUS_TEXT: u16 = 54;

#[derive(Clone, Copy, Debug)]
pub struct Panes {
    pub header: Rect,
    pub slice: Rect,
    pub side: Option<Rect>,
    pub legend: Rect,
    pub panel: Rect,
    pub cursor: Rect,
    pub caption: Rect,
    pub status: Rect,
    pub hints: Rect,
}

impl Panes {
    pub fn new(screen: Rect, has_side: bool, has_panel: bool) -> Self {
        let text_rows = match screen.height {
            TALL.. => 4,
            20.. => 3,
            _ => 1,
        };
        let rows = [Length(1), Fill(1), Length(1), Length(text_rows), Length(1), Length(1)];
        let [header, middle, cursor, caption, status, hints] = Layout::vertical(rows).areas(screen);
        let has_panel = has_panel && screen.width >= MIN_WIDTH_FOR_PANEL;
        let panel_width = if has_panel { (screen.width / 3).clamp(34, 46) } else { 0 };
        let [left, panel] = Layout::horizontal([Fill(1), Length(panel_width)]).areas(middle);
        let [map, legend] =
            Layout::vertical([Fill(1), Length(text_rows.min(if has_panel { 3 } else { 2 }))])
                .areas(left);
        let [slice, side] = match (has_side, map.width) {
            (false, _) => [map, map],
            (true, SIDE_BY_SIDE..) => Layout::horizontal([Fill(1); 2]).spacing(1).areas(map),
            (true, _) => Layout::vertical([Fill(1); 2]).areas(map),
        };
        let side = has_side.then_some(side);
        Panes { header, slice, side, legend, panel, cursor, caption, status, hints }
    }

    /// The part of the status line that the timeline takes.
    pub fn timeline(&self) -> Rect {
        let width = self.status.width.saturating_sub(STATUS_TEXT);
        Rect { x: self.status.right().saturating_sub(width + 1), width, ..self.status }
    }
}

/// The list of examples and the preview beside it.
pub fn picker_panes(screen: Rect) -> [Rect; 3] {
    let [_, middle, _] = Layout::vertical([Length(2), Fill(1), Length(1)]).areas(screen);
    let [list, right] = Layout::horizontal([Length(24), Fill(1)]).areas(middle);
    let [about, preview] = Layout::vertical([Length(8), Fill(1)]).areas(right);
    [list, about, preview]
}

/// A list's line of typed text, its rows under their headings, and its message.
pub fn list_panes(screen: Rect) -> [Rect; 4] {
    let [_, filter, headings, rows, message, _] =
        Layout::vertical([Length(1), Length(1), Length(1), Fill(1), Length(2), Length(1)])
            .areas(screen);
    [filter, headings, rows, message]
}
