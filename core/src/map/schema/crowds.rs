//! The keys of crowds.

use super::forms::{Cells, Choice, Flag, Maybe, forms};
use super::record::record;
use crate::crowd::{Avoid, CrowdSpec, MAX_NEIGHBORS, Moves, Planner};
use crate::limits;

record! {
    CrowdSpec = CrowdSpec::new(count, from, to);
    required count: 0..=limits::UNITS as u32;
    required from: Cells;
    required to: Cells;
    // Routes lead through gaps one block wide, so a unit has to fit them.
    optional radius: limits::UNIT_RADIUS;
    optional max_speed: limits::UNIT_SPEED;
    optional time_horizon: 0.01..=100.0;
    optional neighbor_dist: 0.0..=64.0;
    optional max_neighbors: 0..=MAX_NEIGHBORS as u32;
    optional avoid: Choice(Avoid::NAMES, Avoid::named);
    optional planner: Choice(Planner::NAMES, Planner::named);
    optional moves: MoveCount;
    optional stay: Flag;
    optional max_acceleration: Maybe(0.01..=1e6);
    optional max_turn_rate: Maybe(1.0..=1e6);
    optional replan_ticks: 1..=1_000_000;
    optional replan_dist: 0.1..=1e6;
    optional waypoint_radius: 0.05..=4.0;
    optional speed_group: 0..=u32::MAX;
    optional player_range: Maybe(0.0..=1e6);
}

forms! {
    MoveCount: Moves = |node, _| {
        Moves::named(&node.version()?).ok_or_else(|| node.expected("8 or 4"))
    }, written |moves| if *moves == Moves::Four { 4 } else { 8 };
}
