//! The selected unit's route, and the search for it.

use super::Canvas;
use crate::crowd::{Moves, Planner, UnitView};
use crate::math::{Aabb, BlockPos};
use crate::scene::{RouteReplay, Scene, Tone};

/// The cells from one corner to the next, without the last.
fn leg(from: BlockPos, to: BlockPos, moves: Moves) -> impl Iterator<Item = BlockPos> {
    let toward = move |at: &BlockPos| {
        let step = to.zip(*at, |to, at| (to - at).signum());
        Some(
            *at + if moves == Moves::Four && step.z != 0 {
                BlockPos { x: 0, ..step }
            } else {
                step
            },
        )
    };
    std::iter::successors(Some(from), toward).take_while(move |&at| at != to)
}

fn through(corners: &[BlockPos], moves: Moves) -> Vec<BlockPos> {
    corners
        .windows(2)
        .flat_map(|pair| leg(pair[0], pair[1], moves))
        .chain(corners.last().copied())
        .collect()
}

pub fn draw(scene: &Scene, canvas: &mut dyn Canvas) {
    for crowd in scene.state().crowds.specs.iter() {
        canvas.outline(&Aabb::of_cells(crowd.to), Tone::Good, "crowd's goal");
    }
    let Some(unit) = scene.unit() else { return };
    match &scene.replay.route {
        Some(route) => draw_search(route, &unit, scene.planner == Some(Planner::Jps), canvas),
        None => {
            let corners: Vec<_> = [unit.at.cell()].into_iter().chain(unit.route()).collect();
            canvas.way(&through(&corners, unit.spec.moves)[1..], Tone::Path, "route");
        }
    }
}

fn draw_search(route: &RouteReplay, unit: &UnitView, jumps: bool, canvas: &mut dyn Canvas) {
    let (y, moves) = (unit.level.y, unit.spec.moves);
    let block = |[x, z]: [i32; 2]| BlockPos::new(x, y, z);
    let Some((current, ..)) = route.current else { return };
    for &cell in route.parents.keys().filter(|cell| !route.expanded.contains(*cell)) {
        canvas.mark(block(cell), '○', Tone::Good, if jumps { "jump point" } else { "open" });
    }
    for &cell in &route.expanded {
        canvas.tint(block(cell), Tone::Neutral);
        canvas.mark(block(cell), '•', Tone::Neutral, "expanded");
    }
    if route.outcome.is_some() {
        let back = std::iter::successors(Some(current), |cell| route.parents.get(cell).copied());
        let mut corners: Vec<_> = back.take(route.expanded.len()).map(block).collect();
        corners.reverse();
        canvas.way(&through(&corners, moves), Tone::Path, "route");
    } else {
        for &(end, found) in &route.scans {
            let scan = through(&[block(current), block(end)], moves);
            scan.iter().for_each(|&cell| canvas.tint(cell, Tone::Notable));
            canvas.way(&scan, Tone::Notable, "scan");
            let (sign, tone, meaning) = if found {
                ('○', Tone::Good, "jump point")
            } else {
                ('×', Tone::Bad, "dead end")
            };
            canvas.mark(block(end), sign, tone, meaning);
        }
        for &cell in &route.forced {
            canvas.mark(block(cell), '!', Tone::Secondary, "forced");
        }
        canvas.mark(block(current), '◆', Tone::Notable, "current");
    }
    canvas.mark(block(route.goal), 'X', Tone::Bad, "target");
}
