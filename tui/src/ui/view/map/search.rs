//! The selected mob's search and path.

use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::trace::Refusal;
use ratatui::style::Color;

use super::Painter;
use crate::ui::scene::{Neighbour, Scene, SearchReplay};
use crate::ui::view::theme;

pub fn draw(scene: &Scene, painter: &mut Painter) {
    let search = scene.replay.current_search();
    if let Some(search) = search {
        draw_nodes(search, painter);
    }
    for &cell in &scene.ghost {
        painter.mark(cell, '°', theme::GHOST, "old path");
    }
    match (scene.path(), search) {
        (Some((path, next)), _) => {
            draw_way(&Vec::from_iter(path.cells().skip(next)), theme::PATH, "path", painter);
        }
        (None, Some(search)) => draw_way(&search.way(), theme::ACCENT, "best way", painter),
        (None, None) => {}
    }
    let own = || scene.state().query(scene.walker_row()?).map(|query| query.targets);
    for target in search.map(|search| search.targets.clone()).or_else(own).unwrap_or_default() {
        if painter.shows(target) {
            let is_seen = painter.label(target.centre(), 'X', theme::BAD);
            painter.explain(is_seen, 'X', theme::BAD, "target");
        } else {
            painter.mark(target, 'X', theme::BAD, "target");
        }
    }
}

fn draw_nodes(search: &SearchReplay, painter: &mut Painter) {
    let mut nodes: Vec<_> = search.nodes.values().collect();
    // Nearer slices are drawn over further ones.
    let distance = |at: BlockPos| at[painter.viewport.depth].abs_diff(painter.viewport.slice);
    nodes.sort_by_key(|node| {
        (std::cmp::Reverse(distance(node.view.at)), node.is_open, node.view.at)
    });
    for node in nodes {
        if node.is_open {
            painter.tint(node.view.at, theme::GOOD_TINT);
            painter.mark(node.view.at, '○', theme::GOOD, "open");
        } else {
            painter.tint(node.view.at, theme::COOL_TINT);
            painter.mark(node.view.at, '•', theme::COOL, "closed");
        }
    }
    if search.ending.is_some() {
        return;
    }
    for neighbour in &search.neighbours {
        if let Neighbour::Refused(cell, why) = *neighbour
            && why != Refusal::Closed
            && painter.shows(cell)
        {
            painter.tint(cell, theme::BAD_TINT);
            painter.mark(cell, '×', theme::BAD, "refused");
        }
    }
}

pub fn arrow(across: i32, down: i32) -> char {
    const ARROWS: [[char; 3]; 3] = [['↖', '↑', '↗'], ['←', '◆', '→'], ['↙', '↓', '↘']];
    ARROWS[(down.signum() + 1) as usize][(across.signum() + 1) as usize]
}

/// Arrows from each cell to the next, with a sign where the way leaves the level.
pub fn draw_way(way: &[BlockPos], colour: Color, meaning: &str, painter: &mut Painter) {
    let viewport = painter.viewport;
    let nexts = way.iter().skip(1).chain(way.last());
    let mut moves: Vec<_> =
        way.iter().zip(nexts).map(|(&cell, &next)| (cell, next - cell)).collect();
    moves.sort_by_key(|&(cell, _)| painter.shows(cell));
    let is_seen = way.iter().any(|cell| viewport.spot(cell.centre()).is_some());
    painter.explain(is_seen, '→', colour, meaning);
    for (cell, step) in moves {
        let down = if viewport.is_side() { -step.y } else { step[viewport.down] };
        painter.mark(cell, arrow(step[viewport.across], down), colour, "");
        if step.y != 0 && !viewport.is_side() {
            let (sign, words) = if step.y > 0 { ('▲', "goes up") } else { ('▼', "goes down") };
            painter.badge(cell, sign, colour, words);
        }
    }
}

/// This goes over the mob, which stands on the first node.
pub fn draw_current(scene: &Scene, painter: &mut Painter) {
    let search = scene.replay.current_search().filter(|search| search.ending.is_none());
    if let Some(node) = search.and_then(|search| search.current) {
        painter.tint(node.at, theme::HOT_TINT);
        painter.mark(node.at, '◆', theme::ACCENT, "current");
    }
}
