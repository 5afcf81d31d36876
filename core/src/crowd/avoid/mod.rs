//! Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha, 2011).

mod half_plane;
mod planes;
mod solve;

pub use half_plane::{Disc, HalfPlane, Rates};
pub use planes::Planes;
pub use solve::{nearest_allowed, sampled};

use crate::math::{Vec2, with_vectors};

/// The safe velocity of one disc among its neighbours, which are given by their places in `discs`,
/// nearest first. `planes` is scratch space.
pub fn safe_velocity(
    own: &Disc,
    (discs, neighbours): (&[Disc], &[u32]),
    rates: Rates,
    (preferred, max_speed): (Vec2, f32),
    planes: &mut Planes,
) -> Vec2 {
    with_vectors!(planes, |simd, planes| {
        planes.clear();
        planes.add_neighbours(simd, own, discs, neighbours, rates);
        nearest_allowed(simd, planes, 0, preferred, max_speed)
    })
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "parsers", derive(serde::Deserialize))]
pub struct Agent {
    pub pos: Vec2,
    pub vel: Vec2,
    pub pref: Vec2,
    pub radius: f32,
    pub max_speed: f32,
}

/// One step of avoidance alone, with no map: the `avoid` request.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "parsers", derive(serde::Deserialize))]
pub struct AvoidRequest {
    pub time_step: f32,
    pub time_horizon: f32,
    pub neighbor_dist: f32,
    pub max_neighbors: usize,
    pub agents: Vec<Agent>,
}

impl AvoidRequest {
    /// Each agent's safe velocity.
    pub fn velocities(&self) -> Vec<Vec2> {
        let disc =
            |agent: &Agent| Disc { at: agent.pos, velocity: agent.vel, radius: agent.radius };
        let (discs, mut planes) = (Vec::from_iter(self.agents.iter().map(disc)), Planes::default());
        let rates = (1.0 / self.time_horizon, 1.0 / self.time_step);
        let solve = |(index, agent): (usize, &Agent)| {
            let distance = |other: u32| (discs[other as usize].at - agent.pos).length_squared();
            let is_near = |&other: &u32| {
                other as usize != index && distance(other) < self.neighbor_dist.powi(2)
            };
            let mut near: Vec<_> = (0..discs.len() as u32).filter(is_near).collect();
            near.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
            near.truncate(self.max_neighbors.min(super::MAX_NEIGHBORS));
            safe_velocity(
                &discs[index],
                (&discs, &near),
                rates,
                (agent.pref, agent.max_speed),
                &mut planes,
            )
        };
        self.agents.iter().enumerate().map(solve).collect()
    }
}
