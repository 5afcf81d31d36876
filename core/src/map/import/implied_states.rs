//! What the game worked out from a block's neighbours before 1.13, and so did not save.

use crate::math::{BlockBox, BlockPos, Face};
use crate::rules::{Role, StateId};
use crate::world::{World, WorldError, join_neighbours};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Implied {
    Nothing,
    Sides,
    DoorHalf,
    /// The upper half of a tall plant, which does not say which plant.
    PlantTop,
    StairShape,
    ChestHalf,
    ChorusArms,
}

fn implied(world: &World, state: StateId) -> Implied {
    let blocks = world.rules().blocks();
    match (blocks.block(state).role, world.name(state)) {
        (Role::Fence | Role::Wall | Role::Pane, _) => Implied::Sides,
        (Role::Door, _) => Implied::DoorHalf,
        (_, "chest" | "trapped_chest") => Implied::ChestHalf,
        (_, "chorus_plant") => Implied::ChorusArms,
        (_, name) if name.ends_with("_stairs") => Implied::StairShape,
        _ if blocks.property(state, "half") == Some("upper") => Implied::PlantTop,
        _ => Implied::Nothing,
    }
}

pub fn work_out_implied_states(world: &mut World, parts: &[BlockBox]) -> Result<(), WorldError> {
    let saved = world.clone();
    let mut known = vec![None; if parts.is_empty() { 0 } else { 1 << u16::BITS }];
    for cell in parts.iter().flat_map(|part| part.cells()) {
        let state = saved.state(cell);
        let whole = match *known[usize::from(state.0)].get_or_insert_with(|| implied(&saved, state))
        {
            Implied::Nothing => None,
            Implied::Sides => Some(join_neighbours(&saved, cell, false)),
            Implied::DoorHalf => door_half(&saved, cell),
            Implied::PlantTop => plant_top(&saved, cell),
            Implied::StairShape => stair_shape(&saved, cell),
            Implied::ChestHalf => chest_half(&saved, cell),
            Implied::ChorusArms => chorus_arms(&saved, cell),
        };
        whole.map(|whole| world.set(cell, whole)).transpose()?;
    }
    Ok(())
}

fn facing(world: &World, cell: BlockPos) -> Option<Face> {
    Face::named(world.property(cell, "facing")?)
}

fn clockwise(face: Face) -> Face {
    Face::SIDES
        [Face::SIDES.iter().position(|&side| side == face).map_or(0, |index| (index + 1) % 4)]
}

/// The lower half saved which way a door faces and whether it is open, and the upper its hinge.
fn door_half(world: &World, cell: BlockPos) -> Option<StateId> {
    let is_lower = world.property(cell, "half") == Some("lower");
    let (other, keys) = if is_lower {
        (cell.above(), &["hinge"][..])
    } else {
        (cell.below(), &["facing", "open"][..])
    };
    if world.block(other).role != Role::Door {
        return None;
    }
    keys.iter().try_fold(world.state(cell), |state, key| {
        world.rules().blocks().with(state, key, world.property(other, key)?)
    })
}

fn plant_top(world: &World, cell: BlockPos) -> Option<StateId> {
    if world.block(cell.below()).role == Role::Door {
        return None;
    }
    world.rules().blocks().with(world.state(cell.below()), "half", "upper")
}

/// A stair that meets another at a right angle becomes a corner: an outer one if the other is behind
/// its high side, an inner one if it is in front. A stair that carries its own run on prevents that.
fn stair_shape(world: &World, cell: BlockPos) -> Option<StateId> {
    let stair_toward = |side: Face| {
        let other = cell + side.step();
        let matches = world.name_at(other).ends_with("_stairs")
            && world.property(other, "half") == world.property(cell, "half");
        if matches { facing(world, other) } else { None }
    };
    let own = facing(world, cell)?;
    let across = |side: Face| stair_toward(side).filter(|other| other.axis() != own.axis());
    let outer = across(own).filter(|other| stair_toward(other.opposite()) != Some(own));
    let inner = across(own.opposite()).filter(|&other| stair_toward(other) != Some(own));
    let shape = match (outer, inner) {
        (Some(other), _) if other == clockwise(own) => "outer_right",
        (Some(_), _) => "outer_left",
        (_, Some(other)) if other == clockwise(own) => "inner_right",
        (_, Some(_)) => "inner_left",
        _ => "straight",
    };
    world.rules().blocks().with(world.state(cell), "shape", shape)
}

/// Two like chests side by side were always one double chest.
fn chest_half(world: &World, cell: BlockPos) -> Option<StateId> {
    let side = clockwise(facing(world, cell)?);
    let is_twin = |side: Face| world.state(cell + side.step()) == world.state(cell);
    let half =
        [(side, "left"), (side.opposite(), "right")].into_iter().find(|pair| is_twin(pair.0))?;
    world.rules().blocks().with(world.state(cell), "type", half.1)
}

fn chorus_arms(world: &World, cell: BlockPos) -> Option<StateId> {
    Face::ALL.into_iter().try_fold(world.state(cell), |state, face| {
        let other = world.name_at(cell + face.step());
        let joins = other.starts_with("chorus_") || face == Face::Down && other == "end_stone";
        world.rules().blocks().with(state, face.name(), if joins { "true" } else { "false" })
    })
}
