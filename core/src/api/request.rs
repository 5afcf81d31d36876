//! What a search is asked.

use super::{Agent, Error, ErrorKind, checks};
use crate::collide::Surroundings;
use crate::entity::Body;
use crate::limits;
use crate::math::{BOTTOM, BlockPos, TOP};
use crate::path::{SearchMob, snap};
use crate::rules::Attributes;
use crate::sim::place_mob;
use crate::world::World;

/// Where an agent stands, and where it is to go. What is left unstated is as the game has it for the agent's kind.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Request<'a> {
    start: [f64; 3],
    targets: &'a [[i32; 3]],
    pub(super) reach: u32,
    range: Option<f32>,
    budget: Option<u32>,
    max_fall: Option<u32>,
    on_ground: Option<bool>,
    snaps: bool,
}

impl<'a> Request<'a> {
    /// From the centre of the agent's feet to whichever of up to 1,024 blocks the game would choose.
    pub fn new(start: [f64; 3], targets: &'a [[i32; 3]]) -> Self {
        Request {
            start,
            targets,
            reach: 1,
            range: None,
            budget: None,
            max_fall: None,
            on_ground: None,
            snaps: false,
        }
    }

    /// The Manhattan distance from a target that counts as there. It is 1 unless stated.
    pub fn with_reach(self, reach: u32) -> Self {
        Request { reach, ..self }
    }

    /// The limit on the length of the path, up to 2,048. In newer releases it sets the budget too.
    pub fn with_range(self, range: f32) -> Self {
        Request { range: Some(range), ..self }
    }

    /// The game's limit on visited nodes, up to 500,000. A search expands one fewer.
    pub fn with_budget(self, nodes: u32) -> Self {
        Request { budget: Some(nodes), ..self }
    }

    /// The deepest drop to plan. It is 3 unless stated, as for a mob with no attack target.
    pub fn with_max_fall(self, blocks: u32) -> Self {
        Request { max_fall: Some(blocks), ..self }
    }

    /// For a host that knows, as it does when the agent stands on a boat. Otherwise the blocks decide.
    pub fn with_on_ground(self, on_ground: bool) -> Self {
        Request { on_ground: Some(on_ground), ..self }
    }

    /// Moves a target that hangs in the air, or is buried, to a surface in its column. The game does so when a
    /// walker is sent to one block or entity, and not when it is given a set of blocks.
    pub fn with_snapping(self, snaps: bool) -> Self {
        Request { snaps, ..self }
    }

    /// The agent's attributes, with this request's limits. Leaves the cells to search for in `targets`.
    #[inline]
    pub(super) fn resolve(
        &self,
        world: &World,
        agent: &Agent,
        targets: &mut Vec<BlockPos>,
    ) -> Result<Attributes, Error> {
        let mut attributes = *agent.attributes_under(world.rules())?;
        if let Some(range) = self.range {
            attributes.set_range(
                world.rules(),
                checks::within("a range", range, 0.0..=limits::FOLLOW_RANGE)?,
            );
        }
        if let Some(budget) = self.budget {
            attributes.budget = checks::within("a budget", budget, 0..=limits::BUDGET)?;
        }
        if self.targets.is_empty() {
            return Err(Error::new(ErrorKind::InvalidInput, "a request needs a target"));
        }
        checks::within("the number of targets", self.targets.len(), 1..=limits::TARGETS)?;
        targets.clear();
        for &target in self.targets {
            let cell = checks::entity_cell(target)?;
            targets.push(if self.snaps { snap(world, attributes.navigation, cell) } else { cell });
        }
        Ok(attributes)
    }

    #[inline]
    pub(super) fn search_mob<'b>(
        &self,
        world: &World,
        attributes: &'b Attributes,
    ) -> Result<SearchMob<'b>, Error> {
        let size = attributes.dimensions;
        let mut body = Body::new(checks::point(self.start)?, size.width, size.height);
        place_mob(&mut body, Surroundings { world, solids: &[] }, attributes, self.on_ground);
        let usual_fall = || {
            attributes.fall_limit(world.rules(), attributes.max_health, world.setting.difficulty)
        };
        Ok(SearchMob {
            attributes,
            at: body.at,
            on_ground: body.on_ground,
            in_water: body.water.inside,
            in_lava: body.lava.inside,
            riding: false,
            fall_distance: 0.0,
            fall_limit: self
                .max_fall
                .map_or_else(usual_fall, |blocks| blocks.min(TOP.abs_diff(BOTTOM) + 1) as i32),
            seed: 0,
        })
    }
}
