//! Drawing. Each file draws one part of the screen from `&App`, and changes nothing.

mod abilities;
mod bars;
mod caption;
mod map;
mod page;
mod panel;
mod picker;
mod prompt;
mod theme;
mod write;

pub use abilities::{Abilities, Colours};
pub use page::last_scroll;
use ratatui::buffer::Buffer;
use ratatui::style::Style;

use super::app::{App, Dialog};
use super::layout::SMALLEST;
use super::scene::Scene;

pub fn draw(app: &App, abilities: Abilities, buffer: &mut Buffer) {
    let screen = buffer.area;
    // Its own background keeps every colour readable on a light terminal too.
    buffer.set_style(screen, Style::new().fg(theme::TEXT).bg(theme::BACKGROUND));
    if screen.width < SMALLEST.0 || screen.height < SMALLEST.1 {
        let status = app.scene.as_ref().map(bars::tick_and_rules).unwrap_or_default();
        let plea =
            format!("{status} Too small: mobstep needs {}x{}. q quits.", SMALLEST.0, SMALLEST.1);
        write::lines(buffer, screen, write::wrapped(plea.trim(), screen.width, theme::TEXT));
    } else {
        match (&app.dialog, &app.scene) {
            (Some(Dialog::Picker(picker)), _) => picker::draw(picker, app.scene.is_some(), buffer),
            (_, Some(scene)) => draw_scene(app, scene, buffer),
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
    abilities.adapt(buffer);
}

fn draw_scene(app: &App, scene: &Scene, buffer: &mut Buffer) {
    let panes = app.panes();
    let mut legend = map::Legend::default();
    map::draw(scene, scene.camera.top_lens(panes.slice), &mut legend, buffer);
    if let Some(lens) = scene.camera.side_lens(panes.side) {
        map::draw(scene, lens, &mut legend, buffer);
    }
    legend.draw(panes.legend, buffer);
    panel::draw(scene, app.panel, panes.panel, buffer);
    caption::draw(scene, panes.caption, buffer);
    bars::draw(scene, &panes, buffer);
}
