//! Builds a release's [`Registry`] from its table. The table's header describes its lines.

use super::block::USUAL_FRICTION;
use super::table::{Row, number, numbers, rows};
use super::*;
use crate::math::{Aabb, Vec3};
use crate::rules::PathType;
use crate::rules::SHAPE_UNITS;

/// A release is loaded once and used until the program ends, so its parts are leaked.
fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub fn read(table: &'static str, search: &SearchRules) -> Registry {
    let (mut shapes, mut masks, mut behaviours) = (Vec::new(), Vec::new(), Vec::new());
    let (mut types, mut states) = (Vec::new(), Vec::new());
    for mut row in rows(table) {
        match row.word() {
            "shape" => shapes.push(leak(shape(row))),
            "mask" => masks.push(leak(mask(row))),
            "acts" => behaviours.push(leak(behaviour(row, &shapes, &masks, search))),
            _ => {
                let (name, first) = (row.word(), states.len() as u16);
                let default = StateId(first + row.number::<u16>());
                for run in row.word().split(',') {
                    let (index, length) = run.split_once('*').unwrap_or((run, "1"));
                    let block = behaviours[number::<usize>(index)];
                    states.extend(std::iter::repeat_n(block, number(length)));
                }
                let properties = row.rest().filter_map(|property| property.split_once('='));
                let properties = properties.map(|(key, values)| (key, values.split(',').collect()));
                types.push(BlockType { name, first, default, properties: properties.collect() });
            }
        }
    }
    Registry::new(types, states)
}

fn shape(mut row: Row) -> Shape {
    let length = |units: f64| units / f64::from(SHAPE_UNITS);
    let largest_offset = length(row.number());
    let planes = [(); 3].map(|()| row.word().split(',').map(number).map(length).collect());
    let boxes = row.rest().map(|word| {
        let [x0, y0, z0, x1, y1, z1] = numbers(word).map(length);
        Aabb { min: Vec3::new(x0, y0, z0), max: Vec3::new(x1, y1, z1) }
    });
    Shape { boxes: boxes.collect(), planes, largest_offset }
}

fn mask(row: Row) -> FaceMask {
    let mut mask = FaceMask::default();
    for [left, low, right, high] in row.rest().map(numbers::<usize, 4>) {
        for line in &mut mask[low..high] {
            *line |= ((1u32 << right) - (1 << left)) as u16;
        }
    }
    mask
}

fn behaviour(
    mut row: Row,
    shapes: &[&'static Shape],
    masks: &[&'static FaceMask],
    search: &SearchRules,
) -> Block {
    let shape = shapes[row.number::<usize>()];
    // Fields are read in the order in which they are written here.
    let mut block = Block {
        shape,
        top: (shape.top() * f64::from(SHAPE_UNITS)) as u8,
        hazard: None,
        path_type: row.named(PathType::named),
        role: row.named(Role::named),
        fluid: Fluid::named(row.word()),
        fluid_amount: row.number(),
        friction: row.number(),
        speed_factor: row.number(),
        jump_factor: row.number(),
        bounce: row.number(),
        emission: row.number(),
        opacity: row.number(),
        sturdy_faces: row.number(),
        light_masks: numbers(row.word()).map(|index: usize| (index > 0).then(|| masks[index])),
        flags: row.flags(),
        floor_tags: row.flags(),
    };
    block.flags |= derived_flags(&block);
    block.hazard = hazard(&block, search.hazards_by_raw_type);
    block
}

fn derived_flags(block: &Block) -> BlockFlags {
    let boxes = &block.shape.boxes;
    let extent = boxes.iter().fold(Aabb::UNIT, |extent, part| extent.union(part));
    let conditional = match block.role {
        Role::Scaffolding | Role::HangingScaffolding | Role::PowderSnow => true,
        Role::Lava => block.is(BlockFlags::SOURCE),
        _ => false,
    };
    let acts_inside = matches!(
        block.role,
        Role::Cobweb
            | Role::BerryBush
            | Role::PowderSnow
            | Role::Honey
            | Role::BubbleColumnUp
            | Role::BubbleColumnDown
            | Role::Cactus
            | Role::WitherRose
    ) || block.is(BlockFlags::BURNING) && block.role != Role::Magma
        || block.holds(Fluid::Lava);
    let mut flags = BlockFlags::empty();
    flags.set(BlockFlags::CUBE, *boxes == [Aabb::UNIT]);
    flags.set(BlockFlags::SHAPED, conditional || !boxes.is_empty());
    flags.set(BlockFlags::CONDITIONAL, conditional);
    flags.set(BlockFlags::PROTRUDES, extent != Aabb::UNIT);
    flags.set(BlockFlags::OVERHANGS, Aabb { max: extent.max.with_y(1.0), ..extent } != Aabb::UNIT);
    flags.set(BlockFlags::ACTS_INSIDE, acts_inside);
    let is_unusual_floor = (block.friction, block.speed_factor, block.bounce)
        != (USUAL_FRICTION, 1.0, 0.0)
        || matches!(
            block.role,
            Role::Magma | Role::Slime | Role::Bed | Role::Hay | Role::DripstoneTip
        );
    let plain = if flags.contains(BlockFlags::CUBE) {
        Some((PathType::Blocked, SHAPE_UNITS as u8))
    } else {
        (!flags.contains(BlockFlags::SHAPED)).then_some((PathType::Open, 0))
    };
    let is_unusual_type = plain.is_some_and(|plain| plain != (block.path_type, block.top));
    flags.set(
        BlockFlags::SPECIAL,
        acts_inside
            || is_unusual_floor
            || is_unusual_type
            || block.fluid.is_some()
            || block.is(BlockFlags::CLIMBABLE),
    );
    flags.set(BlockFlags::LURE, block.role == Role::TurtleEgg);
    flags
}

fn hazard(block: &Block, by_raw_type: bool) -> Option<PathType> {
    let (burning, wet) = if by_raw_type {
        let raw = block.path_type;
        (matches!(raw, PathType::DamageFire | PathType::Lava), raw == PathType::Water)
    } else {
        (block.is(BlockFlags::BURNING), block.holds(Fluid::Water))
    };
    match block.path_type {
        PathType::DamageOther => Some(PathType::DangerOther),
        _ if burning => Some(PathType::DangerFire),
        _ if wet => Some(PathType::WaterBorder),
        PathType::DamageCautious => Some(PathType::DamageCautious),
        _ => None,
    }
}
