//! The command line. `batch` requests are parsed by the same definition.

use clap::{Parser, Subcommand};

use crate::commands::map_flags::MapArgs;
use crate::commands::{arguments, manual};

const MAX_THREADS: i64 = 256;

const EXAMPLES: &str = "\
Examples:
  mobstep                          Pick an example map, and step through it
  mobstep farm.litematic           Open your own build
  mobstep why rails                Why does the zombie stop?
  mobstep path house.schem --mob villager --from 2,1,2 --to 9,1,4
  mobstep run stairs --ticks 200   Who arrives, and when?
  mobstep rates flushed-farm       Mobs an hour, and what is lost
  mobstep info saves/home          The spawners of a world, with a box for each

MAP is a map file, a sketch, a build, a world folder, `-` for standard input, or the
name of an example: see `mobstep examples`.

Exit status: 0 done, 1 a check failed, 2 bad input or usage.";

/// Step through Minecraft Java mob mechanics: path searches, collisions, spawners and crowds
#[derive(Debug, Parser)]
#[command(name = "mobstep", version, after_help = EXAMPLES, max_term_width = 100)]
#[command(override_usage = "mobstep [OPTIONS] [MAP]\n       mobstep <COMMAND> [OPTIONS] [MAP]")]
pub struct Cli {
    /// What to open in the terminal UI. With none, a picker over the examples
    pub map: Option<String>,
    #[command(flatten)]
    pub flags: MapArgs,
    /// Print JSON instead of text
    #[arg(long, global = true)]
    pub json: bool,
    /// Draw with ASCII characters only. The default unless the locale is UTF-8
    #[arg(long, global = true)]
    pub ascii: bool,
    /// How many threads to use. No result depends on it [default: all cores; 1 for bench]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_THREADS))]
    pub threads: Option<u16>,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Each mob's path, drawn as text
    #[command(
        after_help = "Examples:\n  mobstep path rails --trace\n  mobstep path rails --mob spider --from 1,1,1 --to 9,1,3"
    )]
    Path(arguments::Paths),
    /// Why a mob does not get to its goal: the rule, and the block to blame
    #[command(after_help = "Examples:\n  mobstep why rails\n  mobstep why rails --at 6,1,2")]
    Why(arguments::Why),
    /// Every block that a mob can get to, and whether its pen holds
    #[command(after_help = "Example:\n  mobstep reach pen --inside 1,1,1:7,3,5")]
    Reach(arguments::Reach),
    /// Whether the streams carry a mob to their end, and where it comes to rest instead
    Drift(arguments::Drift),
    /// The first expansion or tick at which two maps, rules, kinds or traces differ
    #[command(
        after_help = "Examples:\n  mobstep diff trapdoor-pit\n  mobstep diff doors --other-mob zombie\n  mobstep diff farm.toml my-server-trace.json"
    )]
    Diff(arguments::Diff),
    /// Will it survive the update? The answers that another release changes, and the rule behind each
    #[command(after_help = "Example:\n  mobstep releases trapdoor-pit")]
    Releases(arguments::Releases),
    /// The mob kinds, and how exactly each is simulated
    #[command(after_help = "Example:\n  mobstep mobs --rules 1.20")]
    Mobs(arguments::Mobs),
    /// Each [[sweep]] of a map, axis by axis
    #[command(after_help = "Example:\n  mobstep sweep tnt --gather box")]
    Sweep(arguments::Sweeps),
    /// Simulate, and report who arrived and who gave up
    #[command(after_help = "Example:\n  mobstep run stairs --ticks 200")]
    Run(arguments::Run),
    /// Spawns an hour in the steady state, and what is lost
    #[command(
        after_help = "Examples:\n  mobstep rates flushed-farm\n  mobstep rates dungeon --remove-after 0"
    )]
    Rates(arguments::Rates),
    /// Every cell where a kind can spawn naturally
    Spawnable(arguments::Spawnable),
    /// The bed, job and bell that each villager takes, and whether it can breed
    #[command(after_help = "Example:\n  mobstep claims breeder")]
    Claims(arguments::Claims),
    /// Who can strike which villager or player; with --proof, whether a build is zombie-proof
    #[command(after_help = "Example:\n  mobstep melee trading-hall --proof")]
    Melee(arguments::Melee),
    /// Who summons an iron golem, where it appears, and how many come in an hour
    #[command(after_help = "Example:\n  mobstep golems iron-farm")]
    Golems(arguments::Golems),
    /// Run a Moving AI scenario against its published lengths
    #[command(after_help = "Example:\n  mobstep scen arena.map.scen --planner astar")]
    Scen(arguments::Scen),
    /// What a map holds; for a world folder with no box, its spawners
    #[command(after_help = "Example:\n  mobstep info torch --at 3,1,3")]
    Info(arguments::Info),
    /// One slice as plain text
    #[command(after_help = "Example:\n  mobstep show doors --y 1")]
    Show(arguments::Show),
    /// Write any input as a map file, as a build, or as the commands for its changes
    #[command(
        after_help = "Examples:\n  mobstep convert farm.litematic farm.toml\n  mobstep convert changed.toml changes.mcfunction"
    )]
    Convert(arguments::Convert),
    /// Throughput on this machine
    #[command(after_help = "Examples:\n  mobstep bench\n  mobstep bench detour --seconds 3")]
    Bench(arguments::Bench),
    /// Answer JSON Lines requests from standard input
    #[command(
        after_help = "Example:\n  echo '{\"op\": \"why\", \"map\": \"rails\"}' | mobstep batch"
    )]
    Batch,
    /// List the example maps, or print one to start your own from
    #[command(after_help = "Example:\n  mobstep examples rails > mine.toml")]
    Examples(manual::ExamplesArgs),
    /// Print a shell completion script
    #[command(
        after_help = "Example:\n  mobstep completions bash > ~/.local/share/bash-completion/completions/mobstep"
    )]
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    #[command(after_help = "Example:\n  mobstep man | man -l -")]
    Man,
}
