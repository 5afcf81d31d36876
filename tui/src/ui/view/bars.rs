//! The one-line bars: header, cursor, status and key hints.

use mobstep_core::internals::path::{PathTypeReader, Profile, blame};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

use super::theme;
use super::write::{self, coloured};
use crate::ui::layout::Panes;
use crate::ui::scene::{Job, Overlay, SPEEDS, Scene, Selection, View};

pub fn draw(scene: &Scene, count: Option<i32>, panes: &Panes, buffer: &mut Buffer) {
    draw_header(scene, count, panes.header, buffer);
    cursor_line(scene).render(write::inset(panes.cursor), buffer);
    draw_status(scene, panes, buffer);
    write::hints(buffer, panes.hints, &hints(scene), 2);
}

pub fn tick_and_rules(scene: &Scene) -> String {
    format!("tick {} · rules {}", scene.state().tick, scene.world().rules().name)
}

pub fn brand() -> Span<'static> {
    coloured(" mobstep ", theme::BACKGROUND).bg(theme::ACCENT).bold()
}

fn draw_header(scene: &Scene, count: Option<i32>, area: Rect, buffer: &mut Buffer) {
    let (document, camera) = (&scene.document, &scene.camera);
    let title = Some(&scene.scenario().title).filter(|title| !title.is_empty()).map_or_else(
        || document.name.trim_end_matches('/').rsplit('/').next().unwrap_or_default(),
        String::as_str,
    );
    let mut view = vec![format!("level y {}", camera.cursor.y)];
    view.extend(
        (scene.overlay != Overlay::None).then(|| format!("{} overlay", scene.overlay.name())),
    );
    view.extend(count.map(|count| format!("{count} times")));
    let cut = if camera.is_cut { ", cut" } else { "" };
    view.extend((camera.view == View::Surface).then(|| format!("surface{cut}")));
    view.extend(match camera.scale() {
        _ if camera.view == View::Overview => Some(format!("overview{cut}")),
        1.0 => None,
        scale @ 1.0.. => Some(format!("zoom {scale}x")),
        scale => Some(format!("zoom 1/{}", 1.0 / scale)),
    });
    view.extend(document.has_unsaved_edits().then(|| "unsaved".to_owned()));
    write::blank(buffer, area, theme::BAR);
    let view = coloured(format!("  {} ", view.join(" · ")), theme::DIM);
    let title = write::shortened(
        title,
        usize::from(area.width).saturating_sub(brand().width() + view.width() + 1),
    );
    Line::from(vec![brand(), coloured(format!(" {title}"), theme::TEXT).bold()])
        .render(area, buffer);
    Line::from(view).right_aligned().render(area, buffer);
}

/// The block at the cursor, and what it is to the selected mob.
fn cursor_line(scene: &Scene) -> Line<'static> {
    let (world, cell) = (scene.world(), scene.camera.cursor);
    let state = world.text(world.state(cell));
    let mut spans =
        vec![coloured(format!("{cell} "), theme::ACCENT), coloured(state.name, theme::TEXT)];
    if world.is_ungenerated(cell) {
        spans.insert(1, coloured("not generated, taken as ", theme::BAD));
    }
    if world.block(cell).is_air() && !world.block(cell.below()).is_air() {
        spans.push(coloured(format!(" on {}", world.name_at(cell.below())), theme::DIM));
    }
    if let Some(entity @ Selection::Entity(_)) = scene.selection_at(cell) {
        spans.push(coloured(format!(" · {}", scene.name_of(entity)), theme::MOB));
    }
    if let Some(search_mob) =
        scene.walker_row().and_then(|row| scene.state().entities.search_mob(row, world))
    {
        let profile = Profile::of(world, &search_mob);
        let kind = PathTypeReader { world, profile: &profile }.node_type(cell);
        spans.push(coloured(format!(" · {} ", world.rules().type_name(kind)), theme::DIM));
        spans.push(match profile.costs[kind] {
            ..0.0 => coloured("impassable", theme::BAD),
            malus => coloured(
                format!("cost {malus}"),
                if malus > 0.0 { theme::ACCENT } else { theme::GOOD },
            ),
        });
        let blocker = blame(&PathTypeReader { world, profile: &profile }, cell, kind);
        if profile.costs[kind] != 0.0 && blocker != cell {
            spans.push(coloured(format!(": {} at {blocker}", world.name_at(blocker)), theme::TEXT));
        }
    }
    if scene.spawner().is_some() || scene.overlay == Overlay::Light {
        let light = scene.light_at(cell);
        spans.push(coloured(format!(" · light {}, sky {}", light.block, light.sky), theme::DIM));
    }
    if !state.properties.is_empty() {
        let pairs: Vec<_> =
            state.properties.iter().map(|(key, value)| format!("{key}={value}")).collect();
        spans.push(coloured(format!(" · [{}]", pairs.join(",")), theme::DIM));
    }
    spans.into()
}

fn draw_status(scene: &Scene, panes: &Panes, buffer: &mut Buffer) {
    let speed = SPEEDS[scene.speed];
    let doing = match (scene.job, &scene.recording) {
        (Some(Job::Play { .. }), _) => format!("playing {speed}/s"),
        (Some(Job::Seek { tick, .. }), _) => format!("going to {tick}"),
        (Some(Job::Continue { .. }), _) => "running".into(),
        (None, Some(recording)) if scene.step > 0 => {
            format!("paused · event {}/{}", scene.step, recording.steps())
        }
        (None, _) => format!("paused · {speed}/s"),
    };
    write::blank(buffer, panes.status, theme::BAR);
    let (bar, tick, frontier) = (panes.timeline(), scene.state().tick, scene.timeline.frontier());
    let done = (u64::from(bar.width.saturating_sub(1)) * tick / frontier.max(1)) as usize;
    let rest = "─".repeat(usize::from(bar.width).saturating_sub(done + 1));
    Line::from(vec![coloured("━".repeat(done) + "●", theme::ACCENT), coloured(rest, theme::FAINT)])
        .render(bar, buffer);
    let colour = if scene.job.is_some() { theme::GOOD } else { theme::DIM };
    let text = [
        coloured(format!(" {}", tick_and_rules(scene)), theme::TEXT).bold(),
        coloured(format!(" · {doing} "), colour),
    ];
    Line::from_iter(text).render(panes.status, buffer);
}

/// The most useful first.
fn hints(scene: &Scene) -> Vec<(&'static str, &'static str)> {
    let play = ("Space", if scene.job.is_some() { "pause" } else { "play" });
    let (tick, why, next) = ((". ,", "tick"), ("w", "why"), ("Tab", "next"));
    let is_a_build = scene.scenario().import.settled.world().is_some()
        && scene.state().rows_with_orders().next().is_none();
    let own = match scene.selection {
        _ if scene.anchor.is_some() => vec![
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
        _ if scene.job.is_some() => vec![play, ("[ ]", "speed"), tick, next],
        _ if is_a_build && scene.step == 0 => vec![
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
