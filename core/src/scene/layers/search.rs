//! The selected mob's search and path.

use super::Canvas;
use crate::math::BlockPos;
use crate::scene::{Neighbour, Scene, SearchReplay, Tone};
use crate::trace::Refusal;

pub fn draw(scene: &Scene, canvas: &mut dyn Canvas) {
    let search = scene.replay.current_search();
    if let Some(search) = search {
        draw_nodes(search, canvas);
    }
    for &cell in &scene.ghost {
        canvas.mark(cell, '°', Tone::Secondary, "old path");
    }
    match (scene.path(), search) {
        (Some((path, next)), _) => {
            canvas.way(&Vec::from_iter(path.cells().skip(next)), Tone::Path, "path");
        }
        (None, Some(search)) => canvas.way(&search.way(), Tone::Notable, "best way"),
        (None, None) => {}
    }
    let own = || scene.state().query(scene.walker_row()?).map(|query| query.targets);
    for target in search.map(|search| search.targets.clone()).or_else(own).unwrap_or_default() {
        if canvas.shows(target) {
            canvas.label(target.centre(), 'X', Tone::Bad, "target");
        } else {
            canvas.mark(target, 'X', Tone::Bad, "target");
        }
    }
}

fn draw_nodes(search: &SearchReplay, canvas: &mut dyn Canvas) {
    let mut nodes: Vec<_> = search.nodes.values().collect();
    let (depth, slice) = canvas.slice();
    // Nearer slices are drawn over further ones.
    let distance = |at: BlockPos| at[depth].abs_diff(slice);
    nodes.sort_by_key(|node| {
        (std::cmp::Reverse(distance(node.view.at)), node.is_open, node.view.at)
    });
    for node in nodes {
        if node.is_open {
            canvas.tint(node.view.at, Tone::Good);
            canvas.mark(node.view.at, '○', Tone::Good, "open");
        } else {
            canvas.tint(node.view.at, Tone::Neutral);
            canvas.mark(node.view.at, '•', Tone::Neutral, "closed");
        }
    }
    if search.ending.is_some() {
        return;
    }
    for neighbour in &search.neighbours {
        if let Neighbour::Refused(cell, why) = *neighbour
            && why != Refusal::Closed
            && canvas.shows(cell)
        {
            canvas.tint(cell, Tone::Bad);
            canvas.mark(cell, '×', Tone::Bad, "refused");
        }
    }
}

/// This goes over the mob, which stands on the first node.
pub fn draw_current(scene: &Scene, canvas: &mut dyn Canvas) {
    let search = scene.replay.current_search().filter(|search| search.ending.is_none());
    if let Some(node) = search.and_then(|search| search.current) {
        canvas.tint(node.at, Tone::Strong);
        canvas.mark(node.at, '◆', Tone::Notable, "current");
    }
}
