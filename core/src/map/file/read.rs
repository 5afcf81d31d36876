//! The top level of a map file.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::node::{Fault, Node, Read};
use super::{FORMAT, actors, blocks, machines};
use crate::map::{LoadOptions, MapError, limits, load_path};
use crate::math::{BlockBox, BlockPos};
use crate::rules::{Difficulty, Dimension, Outside, Role, Rules, Setting, Time};
use crate::sim::{NameIndex, Scenario, SetupError, State};

const KEYS: [&str; 26] = [
    "format",
    "title",
    "about",
    "rules",
    "seed",
    "difficulty",
    "time",
    "dimension",
    "outside",
    "origin",
    "base",
    "bounds",
    "border",
    "allow_unknown",
    "legend",
    "layer",
    "mob",
    "sweep",
    "tnt",
    "solid",
    "player",
    "spawner",
    "collector",
    "crowd",
    "edit",
    "cut_out",
];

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
    // This comes first: a newer format may well have keys that are unknown here.
    if let Some(node) = root.get("format")
        && let format = node.number(1..=u64::MAX)?
        && format > FORMAT.into()
    {
        return Err(node.fault(format!("this map was made by a newer mobstep: it has format {format}, and this one reads up to {FORMAT}")).into());
    }
    root.allow(&KEYS)?;
    let stated = root.optional("rules", |node| {
        Rules::named(&node.version()?).map_err(|error| node.fault(error))
    })?;
    let rules = options.rules.or(stated).unwrap_or(Rules::standard());
    let mut scenario = match root.get("base") {
        Some(node) => base(&node, folder, LoadOptions { rules: Some(rules), ..options })?,
        None => Scenario::new(rules),
    };
    root.update("title", &mut scenario.title, Node::text)?;
    root.update("about", &mut scenario.about, |node| Ok(node.text()?.trim().to_owned()))?;
    // The game's seeds are signed, and TOML has no larger numbers.
    root.update("seed", &mut scenario.seed, |node| {
        Ok(node.number(i128::from(i64::MIN)..=u64::MAX.into())? as u64)
    })?;
    root.update("cut_out", &mut scenario.is_cut_out, Node::flag)?;
    setting(root, &mut scenario.world.setting)?;
    let allow_unknown = root.optional("allow_unknown", Node::flag)?.unwrap_or(false);
    blocks::layers(root, &mut scenario.world, allow_unknown)?;
    inhabitants(root, &mut scenario, allow_unknown)?;
    blocks::edits(root, &mut scenario, allow_unknown)?;
    check(root, &scenario)?;
    Ok(scenario)
}

fn base(node: &Node, folder: &Path, mut options: LoadOptions) -> Result<Scenario, Failure> {
    let file = if node.value.is_object() { node.need("file")? } else { node.clone() };
    if node.value.is_object() {
        node.allow(&["file", "box", "offset"])?;
        options.region = node.optional("box", Node::cells)?;
        options.offset = node.optional("offset", Node::cell)?.unwrap_or(BlockPos::ZERO);
    }
    if options.depth == limits::BASES {
        return Err(file
            .fault(format!(
                "`base` leads through more than {} files: does one name itself?",
                limits::BASES
            ))
            .into());
    }
    let path = folder.join(file.string()?);
    // A device or a pipe could keep the reader waiting for ever.
    if !path.is_file() && !path.is_dir() {
        return Err(file.fault(format!("there is no file or folder `{}`", path.display())).into());
    }
    Ok(load_path(&path, LoadOptions { depth: options.depth + 1, ..options })
        .map_err(Failure::InBase)?
        .scenario)
}

fn setting(root: &Node, setting: &mut Setting) -> Read<()> {
    root.update("difficulty", &mut setting.difficulty, |node| {
        node.choice(Difficulty::NAMES, Difficulty::named)
    })?;
    root.update("time", &mut setting.time, |node| node.choice(Time::NAMES, Time::named))?;
    root.update("dimension", &mut setting.dimension, |node| {
        node.choice(Dimension::NAMES, Dimension::named)
    })?;
    root.update("outside", &mut setting.outside, |node| {
        node.choice(Outside::NAMES, Outside::named)
    })?;
    root.update("border", &mut setting.border, |node| {
        match node.array("[x0, z0, x1, z1]", Node::coordinate)? {
            [x0, z0, x1, z1] if x0 < x1 && z0 < z1 => Ok(Some([x0, z0, x1, z1])),
            _ => Err(node.expected("[x0, z0, x1, z1] with x0 < x1 and z0 < z1")),
        }
    })
}

/// The file's own come before those of its base, so that their ids do not depend on the base.
fn inhabitants(root: &Node, scenario: &mut Scenario, allow_unknown: bool) -> Read<()> {
    fn prepend<T>(list: &mut Vec<T>, own: Vec<T>) {
        list.splice(..0, own);
    }
    let rules = scenario.rules();
    prepend(&mut scenario.mobs, root.each("mob", |node| actors::mob(node, rules))?);
    prepend(&mut scenario.sweeps, root.each("sweep", actors::sweep)?);
    prepend(&mut scenario.tnt, root.each("tnt", actors::tnt)?);
    prepend(&mut scenario.solids, root.each("solid", actors::solid)?);
    prepend(&mut scenario.players, root.each("player", actors::player)?);
    prepend(&mut scenario.crowds, root.each("crowd", machines::crowd)?);
    let collector = |node: &Node| {
        node.allow(&["from", "to"])?;
        Ok(BlockBox::between(node.need("from")?.cell()?, node.need("to")?.cell()?))
    };
    prepend(&mut scenario.collectors, root.each("collector", collector)?);

    let (world, mut taken) = (&mut scenario.world, FxHashSet::default());
    let own = root.each("spawner", |node| {
        let (spec, order) = machines::spawner(node, rules, allow_unknown)?;
        if !spec.minecart {
            if !taken.insert(spec.at) {
                return Err(node
                    .need("at")?
                    .fault(format!("there is a spawner at {} already", spec.at)));
            }
            world
                .place(spec.at, rules.blocks().builtin("spawner"))
                .map_err(|error| node.fault(error))?;
        }
        Ok((spec, order))
    })?;
    scenario.spawners.retain(|(spec, _)| {
        spec.minecart || world.block(spec.at).role == Role::Spawner && !taken.contains(&spec.at)
    });
    prepend(&mut scenario.spawners, own);
    Ok(())
}

/// What can only be judged once everything has been read.
fn check(root: &Node, scenario: &Scenario) -> Read<()> {
    let (name_index, mut names) = (NameIndex::of(scenario), FxHashSet::default());
    for key in ["mob", "player", "spawner"] {
        root.each(key, |node| {
            if let Some(name) = node.get("name")
                && !names.insert(name.string()?.to_lowercase())
            {
                return Err(name.fault("another mob or player has this name"));
            }
            let Some(chase) = node.get("chase") else { return Ok(()) };
            name_index.id_of(&chase.text()?).map_err(|error| chase.fault(error))?;
            if node.optional("name", Node::text)? == Some(chase.text()?) {
                Err(chase.fault("a mob cannot chase itself"))
            } else {
                Ok(())
            }
        })?;
    }
    let crowds = root.each("crowd", |node| Ok(node.clone()))?;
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
