//! `golems`: who summons an iron golem, where it appears, and how often.

use std::fmt::{self, Display};

use crate::command::checks;
use crate::explain::machinery;
use crate::explain::{
    Cause, GolemFate, GolemStay, IronFarm, USUAL_NIGHT, iron_farms, why_no_golem,
};
use crate::sim::{Scenario, Scratch, State};
use crate::village::{Summoner, summoners, villagers};
use crate::world::World;
use anyhow::Result;
use serde::Serialize;

use super::{heading, open_village, some_of};
use crate::command::{MapInput, Outcome, Output};
use crate::text::{Picture, counted, seconds};
/// A cell is slow if it holds its golem for this many times as long as the middle one does.
const SLOW: f64 = 1.5;
const TICKS_PER_DAY: u64 = 24_000;

/// Who summons an iron golem, where it appears, and how many come in an hour.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Golems {
    /// For how many ticks the villagers' sight of their scare is broken each night, so that they sleep. With none, 400.
    pub night: Option<u64>,
}

#[derive(Serialize)]
pub struct Villager {
    #[serde(flatten)]
    pub summoner: Summoner,
    /// The first condition that it fails.
    pub cause: Option<Cause>,
    #[serde(skip)]
    pub heading: String,
}

#[derive(Serialize)]
pub struct Report {
    per_hour: f64,
    real_per_hour: f64,
    pub villagers: Vec<Villager>,
    pub farms: Vec<IronFarm>,
    night: u64,
}

impl Golems {
    pub(in crate::command) fn answer(
        &self,
        map: &MapInput,
        output: &mut Output,
    ) -> Result<Outcome> {
        checks::at_most("--night", self.night, TICKS_PER_DAY)?;
        let (scenario, state) = open_village(map, output)?;
        output.warn(
            machinery(&scenario)
                .map(|names| format!("these act in the game, and not here: {names}")),
        );
        let progress = output.progress("Following golems", None);
        let report = Report::new(
            &scenario,
            &state,
            self.night.unwrap_or(USUAL_NIGHT),
            &mut Scratch::default(),
        );
        drop(progress);
        let picture =
            report.farms.first().map(|farm| format!("\n{}", draw_cells(&state.world, &farm.stays)));
        output.write(&report, format_args!("{report}{}", picture.unwrap_or_default()))
    }
}

pub fn stay_mark(stay: &GolemStay) -> (char, &'static str) {
    match stay.fate {
        GolemFate::Leaves => {
            (char::from(b'0' + seconds(stay.ticks).ceil().min(9.0) as u8), "seconds in range")
        }
        GolemFate::Trapped => ('x', "traps its golem"),
        GolemFate::Outside => ('o', "outside the farm"),
    }
}

fn draw_cells<'a>(world: &'a World, stays: &[GolemStay]) -> Picture<'a> {
    let mut picture =
        Picture::new(world, stays.iter().map(|stay| stay.at.y).max().unwrap_or(0)).cropped();
    for stay in stays {
        let (letter, meaning) = stay_mark(stay);
        picture.mark(stay.at, letter, if stay.fate == GolemFate::Leaves { "" } else { meaning });
    }
    picture
}

impl Report {
    pub fn new(scenario: &Scenario, state: &State, night: u64, scratch: &mut Scratch) -> Self {
        let all = summoners(state, &villagers(scenario, state));
        let farms = iron_farms(state, &all, night, scratch);
        let sum = |rate: fn(&IronFarm) -> f64| farms.iter().fold(0.0, |sum, farm| sum + rate(farm));
        let describe = |summoner: Summoner| Villager {
            cause: why_no_golem(state, &summoner),
            heading: heading(scenario, state, summoner.entity),
            summoner,
        };
        Report {
            per_hour: sum(|farm| farm.ceiling),
            real_per_hour: sum(|farm| farm.real_per_hour),
            villagers: all.into_iter().map(describe).collect(),
            farms,
            night,
        }
    }
}

fn write_farm(f: &mut fmt::Formatter<'_>, farm: &IronFarm) -> fmt::Result {
    let of_fate = |fate| Vec::from_iter(farm.stays.iter().filter(|stay| stay.fate == fate));
    let cells = |stays: &[&GolemStay]| some_of(stays.iter().map(|stay| stay.at));
    writeln!(
        f,
        "The villagers {} have {} for a golem.",
        some_of(&farm.villagers),
        counted(farm.stays.len(), "cell")
    )?;
    let mut leaving = of_fate(GolemFate::Leaves);
    leaving.sort_by_key(|stay| std::cmp::Reverse(stay.ticks));
    if let Some(usual) = leaving.get(leaving.len() / 2).map(|stay| stay.ticks) {
        let slow = leaving
            .iter()
            .take_while(|stay| stay.ticks as f64 > SLOW * usual as f64)
            .count()
            .max(1);
        writeln!(
            f,
            "  A golem is usually out of their range in {} s. Slowest, at up to {} s: {}.",
            seconds(usual),
            seconds(leaving[0].ticks),
            cells(&leaving[..slow])
        )?;
    }
    for (fate, words) in [
        (GolemFate::Trapped, "Cells that trap a golem in their fluid"),
        (GolemFate::Outside, "Cells outside the farm, where nothing moves it"),
    ] {
        if let stays @ [_, ..] = &of_fate(fate)[..] {
            writeln!(f, "  {words}: {}.", cells(stays))?;
        }
    }
    if farm.staying > 0.0 {
        writeln!(
            f,
            "  {:.0}% of the golems stay, and the first of them stops the farm until it is killed.",
            100.0 * farm.staying
        )?;
    }
    if !farm.disturbs.is_empty() {
        writeln!(
            f,
            "  Two farms are too near: the villagers {} notice these golems too, \
             and lose their turn. The rates leave that out.",
            some_of(&farm.disturbs)
        )?;
    }
    Ok(())
}

impl Display for Villager {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Summoner { scared_by, agree, cells, .. } = &self.summoner;
        match (&self.cause, scared_by) {
            (None, Some(id)) => write!(
                f,
                "{} summons: it has slept, entity {id} scares it, {agree} agree, and {:.0}% of its tries find a cell.",
                self.heading,
                100.0 * (1.0 - cells.fails)
            ),
            (cause, _) => write!(
                f,
                "{} does not summon. {}",
                self.heading,
                cause.as_ref().map_or("", |cause| &cause.text)
            ),
        }
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.farms.iter().map(|farm| farm.staying).reduce(f64::min) {
            None if self.villagers.is_empty() => {
                writeln!(f, "No golem comes: the map has no villager.")?;
            }
            None => writeln!(
                f,
                "No golem comes of a scare. Five that gossip may still summon one, which is left out."
            )?,
            Some(1.0) => writeln!(
                f,
                "At best {:.0} golems an hour, but nothing takes the first one away.",
                self.per_hour
            )?,
            Some(staying) => writeln!(
                f,
                "At best {:.0} golems an hour, and really about {:.0}{}, with the scare \
                 hidden for {} ticks each night for sleep.",
                self.per_hour,
                self.real_per_hour,
                if staying > 0.0 { " until one stays" } else { "" },
                self.night
            )?,
        }
        self.villagers.iter().try_for_each(|villager| writeln!(f, "  {villager}"))?;
        self.farms.iter().try_for_each(|farm| write_farm(f, farm))
    }
}
