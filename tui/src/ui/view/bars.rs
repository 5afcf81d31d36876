//! The one-line bars: header, cursor, status and key hints.

use mobstep_core::internals::{Scene, Selection, View};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::theme;
use super::write::{self, coloured};
use crate::ui::layout::Panes;

pub fn draw(scene: &Scene, count: Option<i32>, panes: &Panes, buffer: &mut Buffer) {
    draw_header(scene, count, panes.header, buffer);
    let about_cursor =
        scene.cursor_in_words().into_iter().map(|(text, tone)| coloured(text, theme::colour(tone)));
    Line::from_iter(about_cursor).render(write::inset(panes.cursor), buffer);
    draw_status(scene, panes, buffer);
    write::hints(buffer, panes.hints, &hints(scene), 2);
}

pub fn tick_and_rules(scene: &Scene) -> String {
    format!("tick {} · rules {}", scene.tick(), scene.release())
}

pub fn brand() -> Span<'static> {
    coloured(" mobstep ", theme::BACKGROUND).bg(theme::ACCENT).bold()
}

fn draw_header(scene: &Scene, count: Option<i32>, area: Rect, buffer: &mut Buffer) {
    let camera = &scene.camera;
    let mut view = vec![format!("level y {}", camera.cursor.y)];
    view.extend(scene.overlay_name().map(|name| format!("{name} overlay")));
    view.extend(count.map(|count| format!("{count} times")));
    let cut = if camera.is_cut { ", cut" } else { "" };
    view.extend((camera.view == View::Surface).then(|| format!("surface{cut}")));
    view.extend(match camera.scale() {
        _ if camera.view == View::Overview => Some(format!("overview{cut}")),
        1.0 => None,
        scale @ 1.0.. => Some(format!("zoom {scale}x")),
        scale => Some(format!("zoom 1/{}", 1.0 / scale)),
    });
    view.extend(scene.has_unsaved_edits().then(|| "unsaved".to_owned()));
    write::blank(buffer, area, theme::BAR);
    let view = coloured(format!("  {} ", view.join(" · ")), theme::DIM);
    let title = write::shortened(
        scene.title(),
        usize::from(area.width).saturating_sub(brand().width() + view.width() + 1),
    );
    Line::from(vec![brand(), coloured(format!(" {title}"), theme::TEXT).bold()])
        .render(area, buffer);
    Line::from(view).right_aligned().render(area, buffer);
}

fn draw_status(scene: &Scene, panes: &Panes, buffer: &mut Buffer) {
    write::blank(buffer, panes.status, theme::BAR);
    let (bar, tick, frontier) = (panes.timeline(), scene.tick(), scene.frontier());
    let done = (u64::from(bar.width.saturating_sub(1)) * tick / frontier.max(1)) as usize;
    let rest = "─".repeat(usize::from(bar.width).saturating_sub(done + 1));
    Line::from(vec![coloured("━".repeat(done) + "●", theme::ACCENT), coloured(rest, theme::FAINT)])
        .render(bar, buffer);
    let colour = if scene.is_busy() { theme::GOOD } else { theme::DIM };
    let text = [
        coloured(format!(" {}", tick_and_rules(scene)), theme::TEXT).bold(),
        coloured(format!(" · {} ", scene.activity()), colour),
    ];
    Line::from_iter(text).render(panes.status, buffer);
}

/// The most useful first.
fn hints(scene: &Scene) -> Vec<(&'static str, &'static str)> {
    let play = ("Space", if scene.is_busy() { "pause" } else { "play" });
    let (tick, why, next) = ((". ,", "tick"), ("w", "why"), ("Tab", "next"));
    let own = match scene.selection() {
        _ if scene.selected_box().is_some() => vec![
            ("x", "clear"),
            ("b", "fill"),
            ("y", "copy"),
            ("R", "turn"),
            ("|", "mirror"),
            ("Esc", "drop"),
        ],
        _ if scene.camera.view != View::Slice => vec![
            ("Enter", "this level"),
            ("/", "find"),
            ("< >", "cut"),
            ("+ -", "zoom"),
            (":rates", "measure"),
        ],
        _ if scene.is_busy() => vec![play, ("[ ]", "speed"), tick, next],
        _ if scene.is_only_a_build() => vec![
            ("/", "find"),
            ("z", "overview"),
            ("T", "surface"),
            ("V", "box"),
            (":rates", "measure"),
            play,
            why,
        ],
        Some(Selection::Spawner(_)) => {
            vec![("n N", "attempt"), play, why, ("o", "overlay"), tick, next]
        }
        Some(Selection::Unit(_)) => {
            vec![("n N", "step"), ("e", "end"), ("P", "JPS/A*"), play, tick, next]
        }
        Some(_) => vec![
            ("n N", "step"),
            ("e", "end"),
            tick,
            play,
            why,
            ("g", "goal"),
            ("o", "overlay"),
            next,
        ],
        None => vec![("a", "add mob"), ("{ }", "occupied level")],
    };
    let common = [
        ("< >", "level"),
        ("+ -", "zoom"),
        ("b", "block"),
        ("x", "remove"),
        ("u", "undo"),
        ("v", "side"),
        (":", "command"),
    ];
    let common = common.into_iter().filter(|hint| own.iter().all(|known| known.0 != hint.0));
    own.iter().copied().chain(common).chain([("?", "help"), ("q", "quit")]).collect()
}
