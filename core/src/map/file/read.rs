//! The top level of a map file.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::layers;
use crate::flow::Settled;
use crate::limits;
use crate::map::schema::{
    Base, Context, Fault, Header, Node, Read, Record, key, read_lists, root_keys,
};
use crate::map::{LoadOptions, MapError, expand_home, load_path};
use crate::rules::{Role, bare_name};
use crate::sim::{MobSpec, NameIndex, Scenario, SetupError, State};
use crate::world::World;

pub enum Failure {
    Here(Fault),
    InBase(MapError),
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Failure::Here(fault)
    }
}

pub fn scenario(root: &Node, folder: &Path, options: LoadOptions) -> Result<Scenario, Failure> {
    // The header is read first for its format and rules, which the rest depends on.
    let mut context = Header::default().context();
    let own = Header::read(root, context)?;
    root.allow(&root_keys())?;
    context =
        Context { rules: options.rules.unwrap_or(own.rules), allow_unknown: own.allow_unknown };
    let mut scenario = match root.get(key::BASE) {
        Some(node) => base(&node, context, folder, options)?,
        None => Scenario::new(context.rules),
    };
    let mut header = Header::of(&scenario);
    header.update(root, context)?;
    header.apply(&mut scenario);
    layers::layers(root, &mut scenario.world, context)?;
    read_lists(root, context, &mut scenario)?;
    take_over_mobs(root, context, &mut scenario)?;
    if let Some((node, natural)) = root.get("natural").zip(scenario.natural.as_mut()) {
        if node.get("world_seed").is_none() {
            natural.world_seed = scenario.import.world_seed.unwrap_or(natural.world_seed);
        }
        natural.world_spawn = natural.world_spawn.or(scenario.import.world_spawn);
        scenario.add_saved_player();
    }
    place_spawners(root, &mut scenario)?;
    if root.optional("settled", Node::flag)? == Some(true) {
        scenario.import.settled = Settled::of(&scenario.world);
    }
    scenario.import.knows_dimension |= root.get("dimension").is_some();
    layers::edits(root, &mut scenario, context)?;
    check(root, &scenario)?;
    Ok(scenario)
}

fn base(
    node: &Node,
    context: Context,
    folder: &Path,
    mut options: LoadOptions,
) -> Result<Scenario, Failure> {
    options.rules = Some(context.rules);
    let name = if node.value.is_object() {
        let base = Base::read_table(node, context)?;
        options.region = base.r#box;
        options.offset = base.offset;
        base.file
    } else {
        node.string()?.to_owned()
    };
    if options.depth == limits::BASES {
        return Err(node
            .fault(format!(
                "`base` leads through more than {} files: does one name itself?",
                limits::BASES
            ))
            .into());
    }
    let path = folder.join(expand_home(name));
    // A device or a pipe could keep the reader waiting for ever.
    if !path.is_file() && !path.is_dir() {
        return Err(node.fault(format!("there is no file or folder `{}`", path.display())).into());
    }
    let options = LoadOptions { depth: options.depth + 1, ..options };
    let mut scenario = load_path(&path, options).map_err(Failure::InBase)?.scenario;
    if path.is_file() {
        scenario.import.files.push(path);
    }
    if scenario.import.original.world().is_none() {
        scenario.import.original = Settled::of(&scenario.world);
    }
    Ok(scenario)
}

/// Lays each entry with `from_base` over the base's nearest mob of that kind.
fn take_over_mobs(root: &Node, context: Context, scenario: &mut Scenario) -> Read<()> {
    const MAX_DISTANCE: f64 = 2.0;
    let (nodes, mobs) = (root.each(key::MOB, |node| Ok(node.clone()))?, &mut scenario.mobs);
    for (index, node) in nodes.iter().enumerate() {
        let MobSpec { from_base: true, kind, at, .. } = mobs[index] else { continue };
        let distance = |other: &usize| (mobs[*other].at - at).length();
        let near = (nodes.len()..mobs.len())
            .filter(|other| mobs[*other].kind.name == kind.name && distance(other) <= MAX_DISTANCE);
        let Some(found) = near.min_by(|a, b| distance(a).total_cmp(&distance(b))) else {
            return Err(node.need("from_base")?.fault(format!(
                "the base has no {} within {MAX_DISTANCE} blocks of {at}",
                kind.name
            )));
        };
        mobs[index] = mobs.remove(found);
        mobs[index].update(node, context)?;
        mobs[index].from_base = false;
    }
    Ok(())
}

/// Puts down the blocks of the file's own spawners, and drops those of its base that are covered.
fn place_spawners(root: &Node, scenario: &mut Scenario) -> Read<()> {
    let nodes = root.each(key::SPAWNER, |node| node.need("at"))?;
    let mut inherited = scenario.spawners.split_off(nodes.len());
    let (block, mut taken) = (scenario.rules().blocks().builtin("spawner"), FxHashSet::default());
    for (node, (spec, _)) in nodes.iter().zip(&scenario.spawners).filter(|pair| !pair.1.0.minecart)
    {
        if !taken.insert(spec.at) {
            return Err(node.fault(format!("there is a spawner at {} already", spec.at)));
        }
        scenario.world.place(spec.at, block).map_err(|error| node.fault(error))?;
    }
    inherited.retain(|(spec, _)| {
        spec.minecart
            || scenario.world.block(spec.at).role == Role::Spawner && !taken.contains(&spec.at)
    });
    scenario.spawners.append(&mut inherited);
    Ok(())
}

fn check_use(node: &Node, world: &World) -> Read<()> {
    let Some(site) = node.get("use") else { return Ok(()) };
    let (cell, is_spawner) = (site.cell()?, node.get("potentials").is_some());
    if is_spawner || bare_name(&node.need("kind")?.text()?) != "villager" {
        return Err(site.fault("only a villager can `use` a bed or a workstation"));
    }
    world.usable_site(cell).map(drop).ok_or_else(|| {
        site.fault(format!(
            "the block at {cell} is {}, which is no bed or workstation",
            world.name_at(cell)
        ))
    })
}

/// What can only be judged once everything has been read.
fn check(root: &Node, scenario: &Scenario) -> Read<()> {
    let (name_index, mut names) = (NameIndex::of(scenario), FxHashSet::default());
    for key in [key::MOB, key::PLAYER, key::SPAWNER] {
        root.each(key, |node| {
            if let Some(name) = node.get("name")
                && !names.insert(name.string()?.to_lowercase())
            {
                return Err(name.fault("another mob or player has this name"));
            }
            check_use(node, &scenario.world)?;
            let Some(chase) = node.get("chase") else { return Ok(()) };
            name_index.id_of(&chase.text()?).map_err(|error| chase.fault(error))?;
            if node.optional("name", Node::text)? == Some(chase.text()?) {
                Err(chase.fault("a mob cannot chase itself"))
            } else {
                Ok(())
            }
        })?;
    }
    let crowds = root.each(key::CROWD, |node| Ok(node.clone()))?;
    if let Some(last) = crowds.last() {
        if scenario.crowds.iter().map(|crowd| u64::from(crowd.count)).sum::<u64>() > limits::UNITS {
            return Err(last.fault(format!(
                "the crowds add up to more than {} units, which is the limit",
                limits::UNITS
            )));
        } else if let Err(SetupError::Crowd(error)) = State::placed(scenario) {
            return Err(crowds.get(error.crowd).unwrap_or(last).need("count")?.fault(error));
        }
    }
    Ok(())
}
