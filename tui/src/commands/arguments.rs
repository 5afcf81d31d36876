//! Each command's own flags, handed on to the library's command of the same name.

use std::path::PathBuf;

use anyhow::Result;
use clap::ArgAction::Set;
use mobstep_core::command::{self, Outcome, Output, parse_box, parse_cell};
use sysinfo::{CpuRefreshKind, RefreshKind, System};

use super::map_flags::{Corners, MOVES, MapArgs, choice, rules_help};
use super::read_input;

/// Each with whether it reads the whole box.
const GATHERS: &[(&str, bool)] = &[("box", true), ("axis", false)];

/// For the commands that take one map, and whose flags are their settings as they are.
macro_rules! arguments {
    ($($name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        #[derive(Debug, clap::Args)]
        pub struct $name {
            /// A map file, a sketch, a build, a world folder, an example's name, or - for standard input
            map: String,
            #[command(flatten)]
            flags: MapArgs,
            $($(#[$meta])* $field: $type,)*
        }

        impl $name {
            pub fn run(&self, output: &mut Output) -> Result<Outcome> {
                let command = &mut command::$name::default();
                $(command.$field.clone_from(&self.$field);)*
                Ok(command.run(&read_input(&self.map)?, &self.flags.options(), output)?)
            }
        }
    )*};
}

arguments! {
    Paths {
        /// List every node expanded, with its g and f
        #[arg(long)]
        trace: bool,
    }
    Why {
        /// Explain this block instead: what the search made of it, and whether the mob can get there
        #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell)]
        at: Option<[i32; 3]>,
    }
    Reach {
        /// Check that no mob in this box can leave it. Exit status 1 if one can
        #[arg(long, value_name = "X,Y,Z:X,Y,Z", allow_hyphen_values = true, value_parser = parse_box)]
        inside: Option<Corners>,
        /// Also let the mobs wander and push for five minutes, so many times [default: 32 on a map with ai]
        #[arg(long, value_name = "N", requires = "inside")]
        repeats: Option<u32>,
    }
    Drift {
        /// The end of the stream [default: any collector; with none, any drop of three blocks]
        #[arg(long, value_name = "X,Y,Z:X,Y,Z", allow_hyphen_values = true, value_parser = parse_box)]
        into: Option<Corners>,
    }
    Releases {
        /// For how long to follow mobs that have no aim, and TNT [default: 200]
        #[arg(long, value_name = "N")]
        ticks: Option<u64>,
    }
    Sweeps {
        /// Read the whole swept box as the game does, or only along each axis. The result is the same
        #[arg(long = "gather", value_name = "GATHER", default_value = "axis", action = Set, value_parser = choice(GATHERS))]
        whole_box: bool,
    }
    Run {
        /// How many ticks to simulate; 20 are a second [default: 200]
        #[arg(long, value_name = "N")]
        ticks: Option<u64>,
        /// Print every entity and event after each tick
        #[arg(long)]
        trace: bool,
        /// List the blocks that have changed
        #[arg(long)]
        changes: bool,
        /// Run under so many seeds, and report chances
        #[arg(long, value_name = "N", conflicts_with_all = ["trace", "changes"])]
        repeats: Option<u32>,
        /// With --repeats, count the mobs that leave this box
        #[arg(long, value_name = "X,Y,Z:X,Y,Z", allow_hyphen_values = true, value_parser = parse_box, requires = "repeats")]
        inside: Option<Corners>,
    }
    Rates {
        /// How many game hours to measure [default: 100; a live farm, until it is known to 3% or for 30 s]
        #[arg(long, value_name = "H")]
        hours: Option<f64>,
        /// Take each mob away at this age. With 0, at the end of the tick that made it
        #[arg(long, value_name = "TICKS")]
        remove_after: Option<u64>,
        /// Only measure: try no changes, which can take longer than the measuring does
        #[arg(long)]
        no_advice: bool,
    }
    Spawnable {
        /// Say for this cell which test each kind fails
        #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell)]
        at: Option<[i32; 3]>,
        /// Propose few torches that leave monsters no cell, and check them
        #[arg(long)]
        proof: bool,
    }
    Claims {}
    Melee {
        /// Check that no zombie can get at a villager: adult, baby, or on hard through doors. Exit status 1 if one can
        #[arg(long)]
        proof: bool,
        /// Where the zombies of --proof set out. May be repeated [default: all round the map's sides]
        #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell, requires = "proof")]
        zombies_at: Vec<[i32; 3]>,
    }
    Golems {
        /// For how long the villagers' sight of their scare is broken each night, so that they sleep [default: 400]
        #[arg(long, value_name = "TICKS")]
        night: Option<u64>,
    }
    Info {
        /// Also give this block's state and light. May be repeated
        #[arg(long, value_name = "X,Y,Z", allow_hyphen_values = true, value_parser = parse_cell)]
        at: Vec<[i32; 3]>,
    }
    Show {
        /// The level [default: one where something stands]
        #[arg(long, value_name = "N", allow_negative_numbers = true)]
        y: Option<i32>,
    }
    Convert {
        /// A .toml, .litematic, .schem, .nbt or .mcfunction to write, or - for a map file on standard output
        #[arg(value_name = "OUT")]
        out: PathBuf,
        /// Replace a different file of that name. What the map was read from is never replaced
        #[arg(long)]
        force: bool,
    }
}

#[derive(Debug, clap::Args)]
pub struct Diff {
    /// A map, or the JSON of `run --trace` or `path --trace`
    a: String,
    /// The other side [default: A again, under 26.2, or if it has those under 1.20, unless --other-mob is given]
    b: Option<String>,
    #[command(flatten)]
    flags: MapArgs,
    /// The rules of side B
    #[arg(long, value_name = "RELEASE")]
    other_rules: Option<String>,
    /// The mob kind of side B
    #[arg(long, value_name = "KIND")]
    other_mob: Option<String>,
    /// How many ticks to compare [default: 200, or all of a trace]
    #[arg(long, value_name = "N")]
    ticks: Option<u64>,
    /// Numbers this close count as equal [default: 0, or 1e-6 against a trace]
    #[arg(long, value_name = "X")]
    tolerance: Option<f64>,
}

impl Diff {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let (input, mut diff) = (read_input(&self.a)?, command::Diff::default());
        diff.other = self.b.as_deref().map(read_input).transpose()?;
        (diff.other_rules, diff.other_mob) = (self.other_rules.clone(), self.other_mob.clone());
        (diff.ticks, diff.tolerance) = (self.ticks, self.tolerance);
        Ok(diff.run(&input, &self.flags.options(), output)?)
    }
}

#[derive(Debug, clap::Args)]
pub struct Mobs {
    #[arg(long, help = rules_help("26.2"), value_name = "RELEASE")]
    rules: Option<String>,
}

impl Mobs {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let mut mobs = command::Mobs::default();
        mobs.rules.clone_from(&self.rules);
        Ok(mobs.run(output)?)
    }
}

#[derive(Debug, clap::Args)]
pub struct Scen {
    /// The scenario
    #[arg(value_name = "FILE.scen")]
    file: String,
    /// The grid [default: the file that the scenario names, beside it]
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// Jump point search, or plain A* on the same grid
    #[arg(long, default_value = "jps", action = Set, value_parser = choice(&[("jps", false), ("astar", true)]))]
    planner: bool,
    /// Straight and diagonal moves, or only straight ones
    #[arg(long, default_value = "8", action = Set, value_parser = choice(MOVES))]
    moves: bool,
}

impl Scen {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let mut scen = command::Scen::default();
        (scen.grid, scen.a_star, scen.without_diagonals) =
            (self.map.clone(), self.planner, self.moves);
        Ok(scen.run(&read_input(&self.file)?, output)?)
    }
}

#[derive(Debug, clap::Args)]
pub struct Bench {
    /// The map whose searches, sweeps or crowd to time [default: a built-in suite]
    map: Option<String>,
    #[command(flatten)]
    flags: MapArgs,
    /// How long to time each workload [default: 1]
    #[arg(long, value_name = "S")]
    seconds: Option<f64>,
    /// How the map's sweeps gather shapes
    #[arg(long = "gather", value_name = "GATHER", default_value = "axis", action = Set, value_parser = choice(GATHERS))]
    whole_box: bool,
    /// Time the map's first N ticks instead, over and over from a fresh start
    #[arg(long, value_name = "N", requires = "map")]
    ticks: Option<u64>,
    /// Time only the map's searches, each with nothing known about the world
    #[arg(long, requires = "map", conflicts_with_all = ["ticks", "churn"])]
    cold: bool,
    /// Time only the map's searches, each just after the block under the mob has changed
    #[arg(long, requires = "map", conflicts_with = "ticks")]
    churn: bool,
    /// Run as a processor without AVX2 does
    #[arg(long)]
    no_avx2: bool,
}

impl Bench {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let system =
            System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
        let mut bench = command::Bench::default();
        bench.processor =
            system.cpus().first().map_or("an unknown processor", |cpu| cpu.brand().trim()).into();
        (bench.seconds, bench.ticks, bench.whole_box) = (self.seconds, self.ticks, self.whole_box);
        (bench.cold, bench.churn, bench.no_avx2) = (self.cold, self.churn, self.no_avx2);
        Ok(match &self.map {
            Some(map) => bench.run(&read_input(map)?, &self.flags.options(), output)?,
            None => bench.run_suite(output)?,
        })
    }
}
