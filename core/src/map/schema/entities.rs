//! The keys of mobs, players, TNT, solids, sweeps and collectors.

use std::collections::BTreeMap;

use super::forms::{Cell, Choice, Flag, Inline, Kind, Maybe, Motion, Position, Text, forms};
use super::record::record;
use super::root::Seed;
use super::{Context, Node, Part, Read, Record, Table};
use crate::collide::Sweep;
use crate::entity::{Speed, Vehicle};
use crate::limits;
use crate::math::{Aabb, BlockBox, BlockPos, Vec3};
use crate::rules::{PathType, Profession, UnknownName, bare_name};
use crate::sim::{
    AttributeOverrides, DestinationSpec, MobSpec, Mount, MoveOrderSpec, PlayerSpec, SolidKind,
    SolidSpec, SweepSpec, TntSpec, VillagerSpec,
};

record! {
    MobSpec = MobSpec::new(kind, at), checked_by check_mob;
    required kind: Kind;
    required at: Position;
    optional from_base: Flag;
    skipped saved_as;
    optional name: Maybe(Text);
    optional baby: Flag;
    optional health: Maybe(0.0..=1024.0);
    optional yaw: -1e6..=1e6;
    optional motion: Motion;
    optional on_ground: Maybe(Flag);
    optional follow_range: Maybe(0.0..=limits::FOLLOW_RANGE);
    optional budget_multiplier: 0.0..=1e5;
    optional avoid_sun: Flag;
    optional can_open_doors: Maybe(Flag);
    optional can_float: Maybe(Flag);
    optional has_target: Maybe(Flag);
    optional instincts: Flag;
    optional riding: Maybe(Riding);
    optional size: Maybe(1..=127);
    optional attributes: Inline;
    optional leather_boots: Flag;
    optional no_ai: Flag;
    optional no_gravity: Flag;
    optional ai: Maybe(Flag);
    optional rng: Maybe(Seed);
    optional can_break_doors: Flag;
    optional persistent: Flag;
    optional malus: Malus;
    flattened villager;
    flattened order;
}

record! {
    AttributeOverrides = AttributeOverrides::default();
    optional scale: Maybe(limits::SCALE);
    optional movement_speed: Maybe(0.0..=1024.0);
    optional flying_speed: Maybe(0.0..=1024.0);
    optional max_health: Maybe(1.0..=1024.0);
    optional step_height: Maybe(0.0..=10.0);
    optional jump_strength: Maybe(0.0..=32.0);
    optional safe_fall_distance: Maybe(-1024.0..=1024.0);
    optional fall_damage_multiplier: Maybe(0.0..=100.0);
}

record! {
    VillagerSpec = VillagerSpec::default();
    optional profession: Choice(Profession::NAMES, Profession::named);
    optional slept: Flag;
    optional sleeping: Flag;
    optional home: Maybe(Cell);
    optional job_site: Maybe(Cell);
    optional meeting_point: Maybe(Cell);
}

fn check_mob(mob: &MobSpec, node: &Node, context: Context) -> Read<()> {
    if mob.ai == Some(true) && mob.order.is_some() {
        return Err(node
            .need("ai")?
            .fault("a mob with `ai` chooses its own aims, so it cannot be given one"));
    }
    let attributes = mob.attributes(context.rules);
    if attributes.dimensions.width.max(attributes.dimensions.height) > limits::MOB_SIZE {
        return Err(node.fault(format!(
            "this makes a mob over {} blocks across, which is the limit",
            limits::MOB_SIZE
        )));
    }
    match attributes.max_pops() {
        ..=limits::BUDGET => Ok(()),
        pops => Err(node.need("budget_multiplier")?.fault(format!(
            "this gives a budget of {pops} nodes, and the limit is {}",
            limits::BUDGET
        ))),
    }
}

/// An order, as the keys of a mob or a spawner state it.
struct OrderKeys {
    goto: Option<BlockPos>,
    goto_any: Option<Vec<BlockPos>>,
    chase: Option<String>,
    r#use: Option<BlockPos>,
    reach: u32,
    speed: Speed,
}

const NO_ORDER: OrderKeys = OrderKeys {
    goto: None,
    goto_any: None,
    chase: None,
    r#use: None,
    reach: 1,
    speed: Speed::Times(1.0),
};

record! {
    OrderKeys = NO_ORDER;
    optional goto: Maybe(Cell);
    optional goto_any: Maybe(Targets);
    optional chase: Maybe(Text);
    optional r#use: Maybe(Cell);
    optional reach: 0..=4096;
    optional speed: Pace;
}

impl Record for Option<MoveOrderSpec> {
    fn list_keys(keys: &mut Vec<&'static str>) {
        OrderKeys::list_keys(keys);
    }

    fn read(node: &Node, context: Context) -> Read<Self> {
        let OrderKeys { goto, goto_any, chase, r#use, reach, speed } = Record::read(node, context)?;
        let destinations = [
            goto.map(DestinationSpec::Goto),
            goto_any.map(DestinationSpec::GotoAny),
            chase.map(DestinationSpec::Chase),
            r#use.map(DestinationSpec::Use),
        ];
        let mut stated = OrderKeys::keys()
            .into_iter()
            .zip(destinations)
            .filter_map(|(key, destination)| Some((key, destination?)));
        match (stated.next(), stated.next()) {
            (Some((first, _)), Some((second, _))) => Err(node.need(second)?.fault_in(
                Part::ItsKey,
                format!(
                    "there can be one aim at most, but both `{first}` and `{second}` are given"
                ),
            )),
            (only, _) => {
                Ok(only.map(|(_, destination)| MoveOrderSpec { destination, reach, speed }))
            }
        }
    }

    fn write(&self, table: &mut Table, context: Context) {
        let Some(MoveOrderSpec { destination, reach, speed }) = self.clone() else { return };
        let mut keys = OrderKeys { reach, speed, ..NO_ORDER };
        match destination {
            DestinationSpec::Goto(cell) => keys.goto = Some(cell),
            DestinationSpec::GotoAny(cells) => keys.goto_any = Some(cells),
            DestinationSpec::Chase(name) => keys.chase = Some(name),
            DestinationSpec::Use(cell) => keys.r#use = Some(cell),
        }
        keys.write(table, context);
    }
}

record! {
    PlayerSpec = PlayerSpec { at, name: None };
    required at: Position;
    optional name: Maybe(Text);
}

record! {
    TntSpec = TntSpec { at, motion: Vec3::ZERO, fuse: 80 };
    required at: Position;
    optional motion: Motion;
    optional fuse: 0..=i32::MAX, written_if true;
}

record! {
    SolidSpec = SolidSpec { kind, at };
    required kind: Choice(SolidKind::NAMES, SolidKind::named);
    required at: Position;
}

record! {
    Sweep = Sweep { at, width, height, motion, step_height: 0.0, on_ground: false };
    required at: Position;
    required width: 0.001..=limits::SIZE;
    required height: 0.001..=limits::SIZE;
    required motion: Motion;
    optional step_height: 0.0..=limits::SIZE;
    optional on_ground: Flag;
}

record! {
    SweepSpec = SweepSpec { sweep, boxes: Vec::new() };
    included sweep;
    optional boxes: Boxes;
}

/// A collector, by two opposite corners.
struct Corners {
    from: BlockPos,
    to: BlockPos,
}

record! {
    Corners = Corners { from, to };
    required from: Cell;
    required to: Cell;
}

impl Record for BlockBox {
    fn list_keys(keys: &mut Vec<&'static str>) {
        Corners::list_keys(keys);
    }

    fn read(node: &Node, context: Context) -> Read<Self> {
        Corners::read(node, context).map(|Corners { from, to }| BlockBox::between(from, to))
    }

    fn write(&self, table: &mut Table, context: Context) {
        Corners { from: self.min, to: self.max }.write(table, context);
    }
}

forms! {
    Riding: Mount = |node, context| match Vehicle::named(&bare_name(&node.text()?)) {
        Some(vehicle) => Ok(Mount::Vehicle(vehicle)),
        None => Kind.read(node, context).map(Mount::Mob),
    }, written |mount| mount.name();
    Pace: Speed = |node, _| match node.string().map(str::to_ascii_lowercase).as_deref() {
        Ok("idle") => Ok(Speed::Idle),
        Ok("chase") => Ok(Speed::Chase),
        Ok(_) => Err(node.expected("a number, \"idle\" or \"chase\"")),
        Err(_) => node.number(limits::SPEED).map(Speed::Times),
    }, written |speed| match *speed {
        Speed::Times(factor) => serde_json::json!(factor),
        Speed::Idle => "idle".into(),
        Speed::Chase => "chase".into(),
    };

    Targets: Vec<BlockPos> = |node, _| match node.list(Node::cell)? {
        cells if cells.len() <= limits::TARGETS => Ok(cells),
        _ => Err(node.expected(format!("at most {} blocks", limits::TARGETS))),
    };
    Malus: Vec<(PathType, f32)> = |node, context| {
        let known = PathType::ALL.map(|kind| context.rules.type_name(kind));
        let read = |(name, cost): (&str, Node)| match PathType::named(name) {
            Some(kind) => Ok((kind, cost.number(-1e6..=1e6)?)),
            None => Err(cost.fault_in(Part::ItsKey, UnknownName::new("path type", name, known))),
        };
        node.entries()?.into_iter().map(read).collect()
    }, written |costs| {
        BTreeMap::from_iter(costs.iter().map(|&(kind, cost)| (context.rules.type_name(kind), cost)))
    };
    Boxes: Vec<Aabb> = |node, _| node.list(|node| {
        let [x0, y0, z0, x1, y1, z1] = node.array("[x0, y0, z0, x1, y1, z1]", Node::coordinate)?;
        Ok(Aabb::between(Vec3::new(x0, y0, z0), Vec3::new(x1, y1, z1)))
    }), written |boxes| {
        Vec::from_iter(boxes.iter().map(|part| [<[f64; 3]>::from(part.min), part.max.into()].concat()))
    };
}
