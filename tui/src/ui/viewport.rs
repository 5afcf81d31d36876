//! From the world to the screen and back, for one flat view.

use mobstep_core::internals::{Aabb, Axis, BlockBox, BlockPos, Vec3};
use ratatui::layout::{Position, Rect};

/// A terminal's cells are about twice as high as wide.
const COLUMNS_A_ROW: f64 = 2.0;

#[derive(Clone, Copy, Debug)]
pub struct Viewport {
    /// The whole view, and the part of it inside the rulers.
    pub frame: Rect,
    pub area: Rect,
    /// The axes that run across, down (y runs up), and into the screen.
    pub across: Axis,
    pub down: Axis,
    pub depth: Axis,
    /// The layer shown, along `depth`.
    pub slice: i32,
    /// Whether it looks through every layer, and not at one.
    pub sees_all: bool,
    /// Rows a block.
    pub scale: f64,
    /// The top left corner, in blocks across and down.
    corner: [f64; 2],
}

impl Viewport {
    pub fn new(
        frame: Rect,
        [across, down]: [Axis; 2],
        centre: BlockPos,
        slice: BlockPos,
        scale: f64,
    ) -> Self {
        let depth =
            Axis::ALL.into_iter().find(|&axis| axis != across && axis != down).unwrap_or(Axis::Y);
        let furthest = centre[down].unsigned_abs() + (f64::from(frame.height) / scale) as u32;
        let gutter = (furthest.to_string().len() as u16 + 2).min(frame.width);
        let ruler = frame.height.min(1);
        let area = Rect::new(
            frame.x + gutter,
            frame.y + ruler,
            frame.width - gutter,
            frame.height - ruler,
        );
        let mut viewport = Viewport {
            frame,
            area,
            across,
            down,
            depth,
            slice: slice[depth],
            sees_all: false,
            scale,
            corner: [0.0; 2],
        };
        let (middle, span) = (viewport.in_blocks(centre.centre()), viewport.span());
        viewport.corner = [0, 1].map(|index| (middle[index] - span[index] / 2.0).round());
        viewport
    }

    pub fn through_all(self, sees_all: bool) -> Self {
        Viewport { sees_all, ..self }
    }

    pub fn is_side(&self) -> bool {
        self.down == Axis::Y
    }

    /// How many blocks fit across and down.
    pub fn span(&self) -> [f64; 2] {
        [f64::from(self.area.width) / COLUMNS_A_ROW, f64::from(self.area.height)]
            .map(|rows| rows / self.scale)
    }

    fn in_blocks(&self, point: Vec3) -> [f64; 2] {
        [point[self.across], if self.is_side() { -point.y } else { point[self.down] }]
    }

    /// A point's column and row, from the corner of `area`.
    pub fn project(&self, point: Vec3) -> [f64; 2] {
        let [across, down] = self.in_blocks(point);
        [
            (across - self.corner[0]) * self.scale * COLUMNS_A_ROW,
            (down - self.corner[1]) * self.scale,
        ]
    }

    /// A box's left, top, right and bottom.
    pub fn project_box(&self, bounds: &Aabb) -> [f64; 4] {
        let ([left, a], [right, b]) = (self.project(bounds.min), self.project(bounds.max));
        [left, a.min(b), right, a.max(b)]
    }

    /// The place on screen of a column and row of `area`, if it is in view.
    pub fn place(&self, column: f64, row: f64) -> Option<Position> {
        let inside = |value: f64, length: u16| (0.0..f64::from(length)).contains(&value);
        (inside(column, self.area.width) && inside(row, self.area.height))
            .then(|| Position::new(self.area.x + column as u16, self.area.y + row as u16))
    }

    /// Where a letter for this point goes. A block's centre gives the left of its middle columns.
    pub fn spot(&self, point: Vec3) -> Option<Position> {
        const NUDGE: f64 = 1e-3;
        let [column, row] = self.project(point);
        self.place(column - NUDGE, row - NUDGE)
    }

    pub fn cell_at(&self, column: f64, row: f64) -> BlockPos {
        let down = self.corner[1] + row / self.scale;
        let mut point = Vec3::ZERO;
        point[self.across] = self.corner[0] + column / self.scale / COLUMNS_A_ROW;
        point[self.down] = if self.is_side() { -down } else { down };
        point[self.depth] = self.slice.into();
        point.cell()
    }

    pub fn cell_under(&self, place: Position) -> Option<BlockPos> {
        let inward = |at: u16, edge: u16| f64::from(at - edge) + 0.5;
        (self.area.contains(place))
            .then(|| self.cell_at(inward(place.x, self.area.x), inward(place.y, self.area.y)))
    }

    /// The cells of the slice that are in view.
    pub fn cells(&self) -> BlockBox {
        let last = |length: u16| (f64::from(length) - 0.5).max(0.5);
        BlockBox::between(
            self.cell_at(0.5, 0.5),
            self.cell_at(last(self.area.width), last(self.area.height)),
        )
    }

    /// Whether the slice cuts a box.
    pub fn cuts(&self, bounds: &Aabb) -> bool {
        let slice = f64::from(self.slice);
        self.sees_all || bounds.min[self.depth] < slice + 1.0 && bounds.max[self.depth] > slice
    }
}
