//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).

mod half_plane;
mod lanes;
mod solve;

pub use half_plane::{Disc, HalfPlane};
pub use lanes::Discs;
use serde::Deserialize;
pub use solve::{MAX_PLANES, nearest_allowed, sampled};

use crate::math::Vec2;

#[derive(Clone, Copy, Debug, Deserialize)]
pub struct Agent {
    pub pos: Vec2,
    pub vel: Vec2,
    pub pref: Vec2,
    pub radius: f32,
    pub max_speed: f32,
}

/// One step of avoidance alone, with no map: the `avoid` request.
#[derive(Clone, Debug, Deserialize)]
pub struct Encounter {
    pub time_step: f32,
    pub time_horizon: f32,
    pub neighbor_dist: f32,
    pub max_neighbors: usize,
    pub agents: Vec<Agent>,
}

impl Encounter {
    /// Each agent's safe velocity.
    pub fn velocities(&self) -> Vec<Vec2> {
        let disc =
            |agent: &Agent| Disc { at: agent.pos, velocity: agent.vel, radius: agent.radius };
        let solve = |(index, agent): (usize, &Agent)| {
            let distance = |other: &Agent| (other.pos - agent.pos).length_squared();
            let is_near = |&(place, other): &(usize, &Agent)| {
                place != index && distance(other) < self.neighbor_dist.powi(2)
            };
            let mut near: Vec<_> = self.agents.iter().enumerate().filter(is_near).collect();
            near.sort_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
            near.truncate(self.max_neighbors.min(super::MAX_NEIGHBORS));
            let rates = (1.0 / self.time_horizon, 1.0 / self.time_step);
            let planes: Vec<_> = near
                .iter()
                .map(|pair| HalfPlane::between(&disc(agent), &disc(pair.1), rates))
                .collect();
            nearest_allowed(&planes, 0, agent.pref, agent.max_speed)
        };
        self.agents.iter().enumerate().map(solve).collect()
    }
}
