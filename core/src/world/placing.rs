//! What the game works out when a block is placed, for states that leave it unstated.

use std::sync::Arc;

use super::{World, WorldError};
use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::{Role, SiteClass, StateId};

/// The upper half that belongs above this door.
pub fn upper_half(world: &World, door: StateId) -> Option<StateId> {
    let blocks = world.rules().blocks();
    (blocks.block(door).role == Role::Door).then(|| blocks.with(door, "half", "upper"))?
}

/// The fence, wall, pane or bars at `cell`, joined to what stands beside it.
/// A wall's post is worked out too, unless `keep_post` is set.
pub fn join_neighbours(world: &World, cell: BlockPos, keep_post: bool) -> StateId {
    let blocks = world.rules().blocks();
    let is_wall = world.block(cell).role == Role::Wall;
    let joined = Face::SIDES.map(|face| joins(world, cell, face));
    let mut state = world.state(cell);
    for (face, joined) in Face::SIDES.into_iter().zip(joined) {
        let value = if is_wall { ["none", "low"] } else { ["false", "true"] }[usize::from(joined)];
        state = blocks.with(state, face.name(), value).unwrap_or(state);
    }
    if is_wall && !keep_post {
        let straight = matches!(joined, [true, false, true, false] | [false, true, false, true]);
        state = blocks.with(state, "up", if straight { "false" } else { "true" }).unwrap_or(state);
    }
    state
}

fn joins(world: &World, cell: BlockPos, face: Face) -> bool {
    let beside = cell + face.step();
    let is_nether_brick = |at| world.name_at(at) == "nether_brick_fence";
    let alike = match (world.block(cell).role, world.block(beside).role) {
        (Role::Fence, Role::Fence) => is_nether_brick(cell) == is_nether_brick(beside),
        (Role::Wall | Role::Pane, Role::Wall | Role::Pane) => true,
        (Role::Fence | Role::Wall, Role::Gate) => {
            let facing = world.property(beside, "facing").and_then(Face::named);
            facing.is_some_and(|facing| facing.axis() != face.axis())
        }
        _ => false,
    };
    alike || world.block(beside).is_sturdy(face.opposite())
}

impl World {
    /// The same blocks and biomes, so many blocks higher.
    #[cfg(feature = "parsers")]
    pub fn raised(&self, by: i32) -> Result<World, WorldError> {
        let up = BlockPos::new(0, by, 0);
        let raise = |cells: &BlockBox| BlockBox { min: cells.min + up, max: cells.max + up };
        let mut new = World {
            setting: self.setting,
            unknown: self.unknown.clone(),
            biomes: self.biomes.clone(),
            ..World::new(self.rules)
        };
        new.ungenerated = self.ungenerated.iter().map(raise).collect();
        new.biomes.iter_mut().for_each(|biomes| Arc::make_mut(biomes).shift.y += by);
        self.bounds.iter().try_for_each(|bounds| new.include(raise(bounds)))?;
        self.cells().try_for_each(|(cell, state)| new.set(cell + up, state).map(drop))?;
        new.clear_journal();
        Ok(new)
    }
}

impl World {
    /// The bed or workstation that a villager would use at a cell. The foot of a bed stands for its head.
    pub fn usable_site(&self, cell: BlockPos) -> Option<(BlockPos, SiteClass)> {
        let is_foot =
            self.block(cell).role == Role::Bed && self.property(cell, "part") == Some("foot");
        let site =
            if is_foot { cell + Face::named(self.property(cell, "facing")?)?.step() } else { cell };
        let (class, _) = self.rules.blocks().site(self.state(site))?;
        (class == SiteClass::Bed || class == SiteClass::Job && !is_foot).then_some((site, class))
    }
}
