//! What goes on top of the blocks: overlays, searches, moves, entities and answers.

mod canvas;
mod decisions;
mod entities;
mod findings;
mod flow;
mod overlay;
mod route;
mod search;
mod spawner;
mod sweep;

pub use canvas::Canvas;

use super::{Scene, Tone};

impl Scene {
    /// Each layer covers those before it.
    pub fn draw_layers(&self, canvas: &mut dyn Canvas) {
        overlay::draw(self, canvas);
        spawner::draw_zones(self, canvas);
        search::draw(self, canvas);
        route::draw(self, canvas);
        flow::draw_update(self, canvas);
        sweep::draw(self, canvas);
        decisions::draw(self, canvas);
        findings::draw_trails(self, canvas);
        findings::draw_boxes(self, canvas);
        entities::draw(self, canvas);
        findings::draw_marks(self, canvas);
        search::draw_current(self, canvas);
        spawner::draw_attempts(self, canvas);
        for cell in self.breakpoints.iter().filter_map(|breakpoint| breakpoint.cell()) {
            canvas.badge(cell, '●', Tone::Bad, "breakpoint");
        }
        findings::draw_answer(self, canvas);
    }
}
