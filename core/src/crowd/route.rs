//! A unit's route: when to plan it again, and the velocity that follows it.

use arrayvec::ArrayVec;

use super::plan::{Cell, GridSearch, cell_centre, cell_of};
use super::units::TIME_STEP;
use super::{CrowdSpec, Level};
use crate::math::{Vec2, hash_fields};

/// A unit keeps this many corners of its route, and plans again when they run out.
const KEPT_CORNERS: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Route {
    /// The next one is last.
    corners: ArrayVec<[i16; 2], KEPT_CORNERS>,
    /// Whether the first of `corners` is the goal.
    complete: bool,
    /// The cell that the route was planned from; `None` if it is due whatever the timer says.
    planned_from: Option<[i16; 2]>,
    /// Where the present leg began.
    leg_start: Vec2,
    /// The last plan found no way.
    pub cut_off: bool,
}

fn short(cell: Cell) -> [i16; 2] {
    cell.map(|value| value as i16)
}

impl Route {
    /// The corners still to come, in order.
    pub fn corners(&self) -> impl Iterator<Item = Cell> {
        self.corners.iter().rev().map(|corner| corner.map(i32::from))
    }

    /// Makes the unit plan in its next step.
    pub fn expire(&mut self) {
        self.planned_from = None;
    }

    #[inline]
    pub fn is_due(&self, spec: &CrowdSpec, at: Vec2, is_timer_due: bool) -> bool {
        let (Some(planned_from), Some(next)) = (self.planned_from, self.corners().next()) else {
            return self.planned_from.is_none() || !self.cut_off;
        };
        // From the same cell, among the same walls, a plan would give the same route.
        if planned_from == short(cell_of(at)) {
            return false;
        }
        let (leg, gone) = (cell_centre(next) - self.leg_start, at - self.leg_start);
        let share = (gone.dot(leg) / leg.length_squared().max(f32::MIN_POSITIVE)).clamp(0.0, 1.0);
        is_timer_due || (gone - leg * share).length_squared() > spec.replan_dist * spec.replan_dist
    }

    pub fn plan(&mut self, level: &Level, spec: &CrowdSpec, at: Vec2, search: &mut GridSearch) {
        let from = cell_of(at);
        *self = Route {
            planned_from: Some(short(from)),
            leg_start: at,
            complete: true,
            ..Route::default()
        };
        let Some(goal) = level.nearest_goal(from, spec.to) else {
            self.cut_off = true;
            return;
        };
        let [min, max] =
            [i32::min, i32::max].map(|pick| [pick(from[0], goal[0]), pick(from[1], goal[1])]);
        // Nothing is shorter than a clear straight line.
        if (min[0] == max[0] || min[1] == max[1]) && level.grid.is_clear(min, max) {
            return self.corners.push(short(goal));
        }
        search.moves = spec.moves;
        search.find(&level.grid, spec.planner, from, goal);
        // The unit's own cell is left out: its centre is often behind the unit.
        let ahead = &search.corners[..search.corners.len().saturating_sub(1)];
        self.complete = ahead.len() <= KEPT_CORNERS;
        self.corners.extend(
            ahead[ahead.len().saturating_sub(KEPT_CORNERS)..].iter().map(|&cell| short(cell)),
        );
    }

    /// Passes the waypoints that have been reached, and aims at the next.
    #[inline]
    pub fn preferred_velocity(&mut self, spec: &CrowdSpec, at: Vec2) -> Vec2 {
        loop {
            let Some(next) = self.corners().next().map(cell_centre) else { return Vec2::ZERO };
            let way = next - at;
            if self.complete && self.corners.len() == 1 {
                return (way * (1.0 / TIME_STEP)).at_most(spec.max_speed);
            } else if way.length_squared() >= spec.waypoint_radius * spec.waypoint_radius {
                return way.unit() * spec.max_speed.min(way.length() / TIME_STEP);
            }
            self.corners.pop();
            self.leg_start = next;
        }
    }
}

hash_fields!(Route { corners, complete, planned_from, leg_start, cut_off });
