//! What a front end draws the layers on.

use crate::math::{Aabb, Axis, BlockBox, BlockPos, Vec3};
use crate::scene::Tone;

/// One flat view of the world. Positions are the world's. Whatever has a `meaning` that is not empty is listed in
/// the legend, if it is in view.
pub trait Canvas {
    /// The cells of the slice that are in view.
    fn cells(&self) -> BlockBox;
    /// The axis that runs into the screen, and the layer shown along it.
    fn slice(&self) -> (Axis, i32);
    /// Whether it looks through every layer, and not at one.
    fn sees_all(&self) -> bool;

    fn is_side(&self) -> bool {
        self.slice().0 != Axis::Y
    }

    fn shows(&self, cell: BlockPos) -> bool {
        let (depth, slice) = self.slice();
        self.sees_all() || cell[depth] == slice
    }

    /// The background of a cell of this slice.
    fn tint(&mut self, cell: BlockPos, tone: Tone);
    /// A sign on a cell. One in another slice shows faintly.
    fn mark(&mut self, cell: BlockPos, symbol: char, tone: Tone, meaning: &str);
    /// A sign beside whatever else is in a cell of this slice.
    fn badge(&mut self, cell: BlockPos, symbol: char, tone: Tone, meaning: &str);
    /// Text on a cell, whichever slice that is in. The legend shows a sample of such figures.
    fn figure(&mut self, cell: BlockPos, text: &str, tone: Tone, legend: (char, &str));
    /// A letter on a plate of colour.
    fn label(&mut self, point: Vec3, letter: char, tone: Tone, meaning: &str);
    /// Cells in the order in which they are walked.
    fn way(&mut self, cells: &[BlockPos], tone: Tone, meaning: &str);
    /// A box at its true size.
    fn fill(&mut self, bounds: &Aabb, pattern: char, tone: Tone, meaning: &str);
    fn outline(&mut self, bounds: &Aabb, tone: Tone, meaning: &str);
    fn selected_box(&mut self, cells: BlockBox);
    fn entity(&mut self, bounds: &Aabb, letter: char, tone: Tone, meaning: &str);
    /// One of a crowd.
    fn unit(&mut self, bounds: &Aabb, letter: char, tone: Tone, meaning: &str);
    fn add_to_legend(&mut self, symbol: char, tone: Tone, meaning: &str);
}
