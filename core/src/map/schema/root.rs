//! The top level of a map file: its header, its base, its grids and its lists of tables.

use std::sync::Arc;

use super::forms::{Block, BlockState, Cell, Cells, Choice, Flag, Inline, Maybe, Text, forms};
use super::record::record;
use super::{Context, Node, Read, Record, Table};
use crate::math::{BlockBox, BlockPos};
use crate::rules::{
    Biome, Difficulty, Dimension, Fluids, Outside, Rules, Setting, StateText, Time,
};
use crate::sim::{MAX_TICKS, Scenario};
use crate::spawn::NaturalSpec;

/// The newest version of the map format, which is the one that is written.
pub const FORMAT: u32 = 1;

/// The keys that are no record's fields.
pub mod key {
    pub const BASE: &str = "base";
    pub const ORIGIN: &str = "origin";
    pub const BOUNDS: &str = "bounds";
    pub const LEGEND: &str = "legend";
    pub const LAYER: &str = "layer";
    /// The keys of a layer.
    pub const Y: &str = "y";
    pub const ROWS: &str = "rows";

    pub const MOB: &str = "mob";
    pub const PLAYER: &str = "player";
    pub const SPAWNER: &str = "spawner";
    pub const CROWD: &str = "crowd";
    pub const EDIT: &str = "edit";
}

pub fn root_keys() -> Vec<&'static str> {
    let blocks = [key::BASE, key::ORIGIN, key::BOUNDS, key::LEGEND, key::LAYER, key::EDIT];
    [&Header::keys(), &blocks[..], LIST_KEYS].concat()
}

/// The keys that hold one value for the whole map.
#[derive(Clone)]
pub struct Header {
    format: u32,
    title: String,
    about: String,
    pub rules: &'static Rules,
    pub setting: Setting,
    seed: u64,
    ai: bool,
    natural: Option<NaturalSpec>,
    cut_out: bool,
    settled: bool,
    ungenerated: Arc<[BlockBox]>,
    pub allow_unknown: bool,
}

record! {
    Header = Header::default();
    // This comes first: a newer format may well give the other keys new meanings.
    optional format: Format, written_if true;
    optional title: Text;
    optional about: Paragraph;
    optional rules: Release, written_if true;
    flattened setting;
    optional seed: Seed;
    optional ai: Flag;
    optional natural: Maybe(Inline);
    optional cut_out: Flag;
    optional settled: Flag;
    optional ungenerated: Areas;
    optional allow_unknown: Flag;
}

record! {
    Setting = Setting::default();
    optional difficulty: Choice(Difficulty::NAMES, Difficulty::named);
    optional time: Choice(Time::NAMES, Time::named);
    optional dimension: Choice(Dimension::NAMES, Dimension::named);
    optional outside: Choice(Outside::NAMES, Outside::named);
    optional fluids: Choice(Fluids::NAMES, Fluids::named);
    skipped lights_the_end;
    optional biome: Maybe(BiomeName);
    optional border: Maybe(Border);
}

impl Default for Header {
    fn default() -> Self {
        Header {
            format: FORMAT,
            title: String::new(),
            about: String::new(),
            rules: Rules::standard(),
            setting: Setting::default(),
            seed: 0,
            ai: false,
            natural: None,
            cut_out: false,
            settled: false,
            ungenerated: Arc::default(),
            allow_unknown: false,
        }
    }
}

impl Header {
    pub fn of(scenario: &Scenario) -> Self {
        let mut entries = scenario.spawners.iter().flat_map(|(spec, _)| spec.entries());
        Header {
            format: FORMAT,
            title: scenario.title.clone(),
            about: scenario.about.clone(),
            rules: scenario.rules(),
            setting: scenario.world.setting,
            seed: scenario.seed,
            ai: scenario.ai,
            natural: scenario.natural.clone(),
            cut_out: scenario.is_cut_out,
            settled: scenario.world.setting.fluids == Fluids::Flow
                && scenario.import.settled.is(&scenario.world),
            ungenerated: scenario.world.ungenerated.clone(),
            allow_unknown: scenario.world.has_unknown_states()
                || entries.any(|entry| entry.kind.is_err()),
        }
    }

    /// The scenario has been made under the right rules already.
    pub fn apply(self, scenario: &mut Scenario) {
        let Header {
            title,
            about,
            setting,
            seed,
            ai,
            natural,
            cut_out,
            ungenerated,
            settled: _,
            format: _,
            rules: _,
            allow_unknown: _,
        } = self;
        scenario.title = title;
        scenario.about = about;
        scenario.world.setting = setting;
        scenario.seed = seed;
        scenario.ai = ai;
        scenario.natural = natural;
        scenario.is_cut_out = cut_out;
        scenario.world.ungenerated = ungenerated;
    }

    pub fn context(&self) -> Context {
        Context { rules: self.rules, allow_unknown: self.allow_unknown }
    }
}

/// `base`, in its long form.
pub struct Base {
    pub file: String,
    pub r#box: Option<BlockBox>,
    pub offset: BlockPos,
}

record! {
    Base = Base { file, r#box: None, offset: BlockPos::ZERO };
    required file: FileName;
    optional r#box: Maybe(Cells);
    optional offset: Cell;
}

/// An edit as a file states it. Its block becomes a state only in the world of its tick.
pub struct ScheduledEdit {
    pub tick: u64,
    pub at: BlockPos,
    pub block: StateText,
    pub every: Option<u64>,
}

record! {
    ScheduledEdit = ScheduledEdit { tick, at, block, every: None };
    required tick: 1..=MAX_TICKS;
    required at: Block;
    required block: BlockState;
    optional every: Maybe(1..=MAX_TICKS);
}

/// Declares the lists of records: each one's key, and the field of a scenario that holds it.
macro_rules! lists {
    ($($key:expr => $field:ident,)*) => {
        const LIST_KEYS: &[&str] = &[$($key),*];

        /// The file's own come before those of its base, so that their ids do not depend on the base.
        pub fn read_lists(root: &Node, context: Context, scenario: &mut Scenario) -> Read<()> {
            $(scenario.$field.splice(..0, root.each($key, |node| Record::read_table(node, context))?);)*
            Ok(())
        }

        pub fn write_lists(scenario: &Scenario, context: Context) -> Vec<(&'static str, Vec<Table>)> {
            // Destructured, so that a new field does not compile until it is written or set aside here.
            let Scenario {
                $($field,)*
                title: _, about: _, seed: _, ai: _, natural: _, is_cut_out: _, // In the header.
                world: _, edits: _, // Written with their block states.
                import: _, // About the reading of a build, not about the map.
            } = scenario;
            vec![$(($key, $field.iter().map(|record| record.to_table(context)).collect())),*]
        }
    };
}

lists! {
    key::MOB => mobs,
    "sweep" => sweeps,
    "tnt" => tnt,
    "solid" => solids,
    key::PLAYER => players,
    key::SPAWNER => spawners,
    "collector" => collectors,
    key::CROWD => crowds,
    "structure" => structures,
}

forms! {
    Format: u32 = |node, _| match node.number(1..=u64::MAX)? {
        format if format <= FORMAT.into() => Ok(format as u32),
        format => Err(node.fault(format!(
            "this map was made by a newer mobstep: it has format {format}, and this one reads up to {FORMAT}"
        ))),
    };
    Areas: Arc<[BlockBox]> = |node, _| Ok(node.list(Node::cells)?.into()), written |areas| &areas[..];
    BiomeName: &'static Biome = |node, _| {
        Biome::named(&node.text()?).map_err(|error| node.fault(error))
    }, written |biome| biome.name;

    FileName: String = |node, _| node.string().map(str::to_owned);
    Paragraph: String = |node, _| Ok(node.text()?.trim().to_owned());
    Release: &'static Rules = |node, _| {
        Rules::named(&node.version()?).map_err(|error| node.fault(error))
    }, written |rules| rules.name;
    /// The game's seeds are signed, and TOML has no larger numbers.
    Seed: u64 = |node, _| {
        Ok(node.number(i128::from(i64::MIN)..=u64::MAX.into())? as u64)
    }, written |seed| seed.cast_signed();
    Border: [f64; 4] = |node, _| match node.array("[x0, z0, x1, z1]", Node::coordinate)? {
        [x0, z0, x1, z1] if x0 < x1 && z0 < z1 => Ok([x0, z0, x1, z1]),
        _ => Err(node.expected("[x0, z0, x1, z1] with x0 < x1 and z0 < z1")),
    };
}
