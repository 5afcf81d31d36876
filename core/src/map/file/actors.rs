//! The mobs, players, TNT, solids and sweeps of a map file.

use super::node::{Node, Part, Read};
use crate::collide::Sweep;
use crate::map::limits;
use crate::math::{Aabb, Vec3};
use crate::rules::{MobKind, PathType, Rules, UnknownName};
use crate::sim::{
    DestinationSpec, MobSpec, MoveOrderSpec, PlayerSpec, SolidKind, SolidSpec, SweepSpec, TntSpec,
};

const MOB_KEYS: [&str; 22] = [
    "kind",
    "at",
    "name",
    "baby",
    "health",
    "yaw",
    "motion",
    "on_ground",
    "follow_range",
    "budget_multiplier",
    "avoid_sun",
    "riding",
    "can_open_doors",
    "can_float",
    "has_target",
    "malus",
    "instincts",
    "goto",
    "goto_any",
    "chase",
    "reach",
    "speed",
];
const DEFAULT_FUSE: i32 = 80;

pub fn species(node: &Node, rules: &'static Rules) -> Read<&'static MobKind> {
    rules.mob_kind(&node.text()?).map_err(|error| node.fault(error))
}

pub fn mob(node: &Node, rules: &'static Rules) -> Read<MobSpec> {
    node.allow(&MOB_KEYS)?;
    let mut mob = MobSpec {
        name: node.optional("name", Node::text)?,
        health: node.optional("health", |node| node.number(0.0..=1024.0))?,
        on_ground: node.optional("on_ground", Node::flag)?,
        follow_range: node
            .optional("follow_range", |node| node.number(0.0..=limits::FOLLOW_RANGE))?,
        riding: node.optional("riding", |node| species(node, rules))?,
        can_open_doors: node.optional("can_open_doors", Node::flag)?,
        can_float: node.optional("can_float", Node::flag)?,
        has_target: node.optional("has_target", Node::flag)?,
        order: order(node)?,
        ..MobSpec::new(species(&node.need("kind")?, rules)?, node.need("at")?.position()?)
    };
    node.update("baby", &mut mob.baby, Node::flag)?;
    node.update("avoid_sun", &mut mob.avoid_sun, Node::flag)?;
    node.update("instincts", &mut mob.instincts, Node::flag)?;
    node.update("motion", &mut mob.motion, Node::motion)?;
    node.update_number("yaw", &mut mob.yaw, -1e6..=1e6)?;
    node.update_number("budget_multiplier", &mut mob.budget_multiplier, 0.0..=1e5)?;
    for (name, cost) in node.optional("malus", Node::entries)?.unwrap_or_default() {
        let unknown =
            || UnknownName::new("path type", name, PathType::ALL.map(|kind| rules.type_name(kind)));
        let kind = PathType::named(name).ok_or_else(|| cost.fault_in(Part::ItsKey, unknown()))?;
        mob.malus.push((kind, cost.number(-1e6..=1e6)?));
    }
    match mob.attributes(rules).max_pops() {
        ..=limits::BUDGET => Ok(mob),
        pops => Err(node.need("budget_multiplier")?.fault(format!(
            "this gives a budget of {pops} nodes, and the limit is {}",
            limits::BUDGET
        ))),
    }
}

/// The aim of a mob, or of what a spawner makes.
pub fn order(node: &Node) -> Read<Option<MoveOrderSpec>> {
    let stated: Vec<_> = ["goto", "goto_any", "chase"]
        .into_iter()
        .filter_map(|key| Some((key, node.get(key)?)))
        .collect();
    let destination = match stated.as_slice() {
        [] => None,
        [("goto", cell)] => Some(DestinationSpec::Goto(cell.cell()?)),
        [("chase", name)] => Some(DestinationSpec::Chase(name.text()?)),
        [(_, cells)] => match cells.list(Node::cell)? {
            cells if cells.len() <= limits::TARGETS => Some(DestinationSpec::GotoAny(cells)),
            _ => return Err(cells.expected(format!("at most {} blocks", limits::TARGETS))),
        },
        [(first, _), (second, extra), ..] => {
            return Err(extra.fault_in(
                Part::ItsKey,
                format!(
                    "there can be one aim at most, but both `{first}` and `{second}` are given"
                ),
            ));
        }
    };
    let reach = node.optional("reach", |node| node.number(0..=4096))?.unwrap_or(1);
    let speed = node.optional("speed", |node| node.number(0.0..=100.0))?.unwrap_or(1.0);
    Ok(destination.map(|destination| MoveOrderSpec { destination, reach, speed }))
}

pub fn player(node: &Node) -> Read<PlayerSpec> {
    node.allow(&["at", "name"])?;
    Ok(PlayerSpec { at: node.need("at")?.position()?, name: node.optional("name", Node::text)? })
}

pub fn tnt(node: &Node) -> Read<TntSpec> {
    node.allow(&["at", "motion", "fuse"])?;
    Ok(TntSpec {
        at: node.need("at")?.position()?,
        motion: node.optional("motion", Node::motion)?.unwrap_or(Vec3::ZERO),
        fuse: node.optional("fuse", |node| node.number(0..=i32::MAX))?.unwrap_or(DEFAULT_FUSE),
    })
}

pub fn solid(node: &Node) -> Read<SolidSpec> {
    node.allow(&["kind", "at"])?;
    Ok(SolidSpec {
        kind: node.need("kind")?.choice(SolidKind::NAMES, SolidKind::named)?,
        at: node.need("at")?.position()?,
    })
}

pub fn sweep(node: &Node) -> Read<SweepSpec> {
    node.allow(&["at", "width", "height", "motion", "step_height", "on_ground", "boxes"])?;
    let size = |key| node.need(key)?.number(0.001..=limits::SIZE);
    let sweep = Sweep {
        at: node.need("at")?.position()?,
        width: size("width")?,
        height: size("height")?,
        motion: node.need("motion")?.motion()?,
        step_height: node
            .optional("step_height", |node| node.number(0.0..=limits::SIZE))?
            .unwrap_or(0.0),
        on_ground: node.optional("on_ground", Node::flag)?.unwrap_or(false),
    };
    let boxes = node.each("boxes", |node| {
        let [x0, y0, z0, x1, y1, z1] = node.array("[x0, y0, z0, x1, y1, z1]", Node::coordinate)?;
        Ok(Aabb::between(Vec3::new(x0, y0, z0), Vec3::new(x1, y1, z1)))
    })?;
    Ok(SweepSpec { sweep, boxes })
}
