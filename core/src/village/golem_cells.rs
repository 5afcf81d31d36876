//! Where an iron golem can appear round the villager that summons it.

use crate::entity::{Body, Vehicle};
use crate::math::{Aabb, BlockBox, BlockPos, Vec3};
use crate::rules::{Block, BlockFlags, Role};
use crate::sim::State;
use crate::spawn::is_clear;
use crate::world::World;
/// How far from the summoner, sideways and in height.
const ACROSS: i32 = 8;
const UP: i32 = 6;
const TRIES: i32 = 10;
/// Solid blocks that a summons looks past, besides those of glass and leaves.
const NO_FLOOR: [&str; 9] = [
    "ice",
    "frosted_ice",
    "cobweb",
    "cactus",
    "conduit",
    "tnt",
    "glowstone",
    "beacon",
    "sea_lantern",
];

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct GolemCells {
    /// By x, and then z.
    pub cells: Vec<BlockPos>,
    /// The chance that a summons puts the golem in one given cell, and in none.
    pub each: f64,
    pub fails: f64,
}

fn stops_the_descent(world: &World, cell: BlockPos) -> bool {
    let (own, below) = (world.block(cell), world.block(cell.below()));
    let is_empty = own.is_air()
        || matches!(
            own.role,
            Role::Water | Role::Lava | Role::BubbleColumnUp | Role::BubbleColumnDown
        );
    let is_passed = |name: &str| {
        name.ends_with("glass") || name.ends_with("glass_pane") || NO_FLOOR.contains(&name)
    };
    is_empty
        && (below.is(BlockFlags::SOLID) || below.role == Role::PowderSnow)
        && below.role != Role::Leaves
        && !is_passed(world.name_at(cell.below()))
}

fn has_full_top(block: &Block) -> bool {
    const JUST_UNDER_THE_TOP: f64 = 0.999_999_9;
    let at_the_top = block
        .shape
        .boxes
        .iter()
        .filter(|part| (part.min.y..part.max.y).contains(&JUST_UNDER_THE_TOP));
    at_the_top.map(|part| part.size().x * part.size().z).sum::<f64>() >= 1.0
}

/// The one cell that a column offers a summoner at this level; or else the reason, with the block that it names.
pub fn golem_column(
    state: &State,
    column: BlockPos,
) -> Result<BlockPos, (&'static str, Option<BlockPos>)> {
    let (world, entities) = (&state.world, &state.entities);
    let golem = world.rules().mob_kind("iron_golem").expect("a kind of every release");
    let Vec3 { x, z, .. } = column.corner();
    if world
        .setting
        .border
        .is_some_and(|[west, north, east, south]| x < west || z < north || x >= east || z >= south)
    {
        return Err(("lies beyond the world border", None));
    }
    let mut descent = (-UP..=UP).rev().map(|up| column.offset(0, up, 0));
    let cell = descent.find(|&cell| stops_the_descent(world, cell)).ok_or((
        "has no solid floor within 6 levels of the villager; glass and leaves are none",
        None,
    ))?;
    let room = [0, 1, 2].map(|up| cell.offset(0, up, 0));
    let body = Aabb::standing(cell.bottom_centre(), golem.adult.width, golem.adult.height);
    let seats = entities
        .identities
        .iter()
        .zip(&entities.bodies)
        .filter(|pair| pair.0.vehicle == Some(Vehicle::Minecart))
        .map(|pair| Aabb::standing(pair.1.at, 0.98, 0.7));
    let mut others = entities
        .bodies
        .iter()
        .map(Body::bounds)
        .chain(seats)
        .chain(state.constants.solids.iter().chain(&state.constants.carts).copied());
    if !has_full_top(world.block(cell.below())) {
        Err((
            "has a highest floor with no full top, which shields all below it",
            Some(cell.below()),
        ))
    } else if let Some(&blocked) = room.iter().find(|&&cell| !is_clear(world.block(cell), golem)) {
        Err(("has no three clear cells over its highest floor", Some(blocked)))
    } else if let Some(&wet) = room[1..].iter().find(|&&cell| world.block(cell).fluid.is_some()) {
        Err(("has fluid over the golem's feet", Some(wet)))
    } else if others.any(|other| other.overlaps(&body)) {
        Err(("has an entity in the way", None))
    } else {
        Ok(cell)
    }
}

impl GolemCells {
    /// The columns that a summoner in a cell tries, at its level.
    pub fn columns(summoner: BlockPos) -> BlockBox {
        BlockBox {
            min: summoner.offset(-ACROSS, 0, -ACROSS),
            max: summoner.offset(ACROSS, 0, ACROSS),
        }
    }

    pub fn around(state: &State, summoner: BlockPos) -> Self {
        let columns = GolemCells::columns(summoner);
        let cells =
            Vec::from_iter(columns.cells().filter_map(|column| golem_column(state, column).ok()));
        let fails = (1.0 - cells.len() as f64 / columns.volume() as f64).powi(TRIES);
        GolemCells { each: (1.0 - fails) / cells.len().max(1) as f64, fails, cells }
    }
}
