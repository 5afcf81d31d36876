//! The terminal UI.
//!
//! The library's `Scene` is one open map, and all that can be done to it. `app` turns keys into that, and does
//! no I/O. `view` draws an `app`. `host` owns the terminal and the clock, and opens and saves maps.

mod app;
mod framing;
mod host;
mod layout;
#[cfg(test)]
mod tests;
mod view;
mod viewport;

use app::{App, Dialog};
pub use host::run;
use ratatui::buffer::Buffer;

/// Fits the app to the screen, and draws it.
fn render(app: &mut App, capabilities: view::Capabilities, buffer: &mut Buffer) {
    app.prepare_to_draw(buffer.area);
    if let Some(Dialog::Page { page, scroll }) = &mut app.dialog {
        *scroll = view::last_scroll(*page, app.scene.as_ref(), buffer.area).min(*scroll);
    }
    view::draw(app, capabilities, buffer);
}
