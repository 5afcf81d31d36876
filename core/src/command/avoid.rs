//! One ORCA step for agents that a caller describes.

use anyhow::{Result, bail, ensure};
use serde_json::json;

use super::{Outcome, Output, classified};
use crate::Error;
use crate::crowd::MAX_NEIGHBORS;
use crate::crowd::avoid::AvoidRequest;

const MAX_AGENTS: usize = 10_000;
/// Beyond this, squares of an agent's numbers overflow.
const MAX_NUMBER: f32 = 1e9;

/// Answers the JSON of an `avoid` request, as the manual's page on commands gives it, with each agent's new velocity.
///
/// # Errors
/// If the request is malformed or out of range, or the output fails.
pub fn avoid(request: &[u8], output: &mut Output) -> Result<Outcome, Error> {
    answer(request, output).map_err(classified)
}

fn answer(request: &[u8], reply: &mut Output) -> Result<Outcome> {
    let request = &serde_json::from_slice::<AvoidRequest>(request)?;
    let AvoidRequest { time_step, time_horizon, neighbor_dist, max_neighbors, agents } = request;
    for (key, time) in [("time_step", time_step), ("time_horizon", time_horizon)] {
        let allowed = 1.0 / MAX_NUMBER..=MAX_NUMBER;
        ensure!(allowed.contains(time), "`{key}` must be above 0, and at most {MAX_NUMBER}");
    }
    ensure!(*neighbor_dist >= 0.0, "`neighbor_dist` must not be negative");
    ensure!(agents.len() <= MAX_AGENTS, "there are more agents than the limit of {MAX_AGENTS}");
    let neighbours = (*max_neighbors).min(agents.len().saturating_sub(1));
    ensure!(neighbours <= MAX_NEIGHBORS, "`max_neighbors` is above the limit of {MAX_NEIGHBORS}");
    for (index, agent) in agents.iter().enumerate() {
        let lengths = [agent.pos, agent.vel, agent.pref].map(|vector| vector.length());
        let mut numbers = lengths.into_iter().chain([agent.radius, agent.max_speed]);
        if !numbers.all(|number| (0.0..=MAX_NUMBER).contains(&number)) {
            bail!("agent {index} has a negative radius or speed, or a number beyond {MAX_NUMBER}");
        }
    }
    reply.write_json(json!({ "velocities": request.velocities() }))
}
