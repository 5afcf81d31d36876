//! Drawing. Each file draws one part of the screen from `&App`, and changes nothing.

mod bars;
mod capabilities;
mod caption;
mod colours;
mod list;
mod map;
mod page;
mod panel;
mod picker;
mod prompt;
mod theme;
mod velocity_space;
mod write;

pub use capabilities::{Capabilities, Colours};
use mobstep_core::internals::Scene;
pub use page::last_scroll;
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::app::{App, Dialog};
use super::framing::{side_viewport, top_viewport};
use super::layout::MIN_SIZE;

pub fn draw(app: &App, capabilities: Capabilities, buffer: &mut Buffer) {
    let screen = buffer.area;
    // A background of our own keeps every colour readable on a light terminal too.
    buffer.set_style(screen, Style::new().fg(theme::TEXT).bg(theme::BACKGROUND));
    if screen.width < MIN_SIZE.0 || screen.height < MIN_SIZE.1 {
        let status = app.scene.as_ref().map(bars::tick_and_rules).unwrap_or_default();
        let message =
            format!("{status} Too small: mobstep needs {}x{}. q quits.", MIN_SIZE.0, MIN_SIZE.1);
        write::lines(buffer, screen, write::wrapped(message.trim(), screen.width, theme::TEXT));
    } else {
        match (&app.dialog, &app.scene) {
            (Some(Dialog::Picker(picker)), _) => picker::draw(picker, app.scene.is_some(), buffer),
            (Some(Dialog::List(list)), _) => list::draw(list, app.scene.is_some(), buffer),
            (_, Some(scene)) => draw_scene(app, scene, capabilities.has_half_blocks(), buffer),
            _ => {}
        }
        match &app.dialog {
            Some(Dialog::Prompt(prompt)) => prompt::draw(prompt, &app.panes(), buffer),
            Some(Dialog::Page { page, scroll }) => {
                page::draw(*page, *scroll, app.scene.as_ref(), buffer);
            }
            Some(Dialog::Confirm(_)) => prompt::draw_confirmation(&app.panes(), buffer),
            _ => {}
        }
    }
    capabilities.adapt(buffer);
}

/// Over the last line of a frame, while the next is held up by long work.
pub fn draw_busy(seconds: u64, capabilities: Capabilities, buffer: &mut Buffer) {
    let Some(line) = buffer.area.rows().next_back() else { return };
    let mut own = Buffer::empty(line);
    write::hints(&mut own, line, &[("Working", &format!("{seconds} s")), ("Esc", "stops it")], 2);
    capabilities.adapt(&mut own);
    buffer.merge(&own);
}

fn draw_scene(app: &App, scene: &Scene, has_half_blocks: bool, buffer: &mut Buffer) {
    let panes = app.panes();
    let mut legend = map::Legend::default();
    map::draw(
        scene,
        top_viewport(&scene.camera, panes.slice),
        has_half_blocks,
        &mut legend,
        buffer,
    );
    if let Some(viewport) = side_viewport(&scene.camera, panes.side) {
        map::draw(scene, viewport, has_half_blocks, &mut legend, buffer);
    }
    legend.draw(panes.legend, buffer);
    panel::draw(scene, app.panel, panes.panel, buffer);
    caption::draw(scene, panes.caption, buffer);
    bars::draw(scene, app.count, &panes, buffer);
}
