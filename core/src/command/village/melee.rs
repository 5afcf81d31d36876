//! `melee`: who can strike whom, and whether a build is zombie-proof.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::explain::{Breach, Intruder, breaches};
use crate::math::BlockPos;
use crate::path::Pathfinder;
use crate::rules::{Difficulty, PathType};
use crate::sim::{Scenario, State};
use crate::village::{Blow, blows, villagers};
use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::{heading, open_village};
use crate::command::checks;
use crate::command::path::draw_way;
use crate::command::{MapInput, Outcome, Output};
use crate::text::counted;
const MAX_LISTED: usize = 20;

/// Who can strike which villager or player, and whether a build is zombie-proof.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Melee {
    /// Check that no zombie can get at a villager: adult, baby, or on hard through doors.
    pub proof: bool,
    /// Where the zombies of `proof` set out. With none, all round the map's sides.
    pub zombies_at: Vec<[i32; 3]>,
}

#[derive(Serialize)]
pub struct Report<'a> {
    pub melee: Vec<Blow>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zombie_proof: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breaches: Option<Vec<Breach>>,
    #[serde(skip)]
    scenario: &'a Scenario,
    #[serde(skip)]
    state: &'a State,
}

impl Melee {
    pub(in crate::command) fn answer(
        &self,
        map: &MapInput,
        output: &mut Output,
    ) -> Result<Outcome> {
        let starts = checks::each_cell(&self.zombies_at)?;
        let (scenario, state) = open_village(map, output)?;
        let progress = output.progress("Searching", None);
        let report = Report::new(&scenario, &state, self.proof.then_some(&starts))?;
        drop(progress);
        let way_in = report
            .breaches
            .iter()
            .flatten()
            .next()
            .map(|breach| format!("\n{}", draw_way(&state.world, "zombie", &breach.way_in)));
        output.write(&report, format_args!("{report}{}", way_in.unwrap_or_default()))?;
        Ok(Outcome::of_check(report.zombie_proof != Some(false)))
    }
}

impl<'a> Report<'a> {
    /// With `proof_from`, zombies set out from there, or from the map's sides if it is empty.
    pub fn new(
        scenario: &'a Scenario,
        state: &'a State,
        proof_from: Option<&[BlockPos]>,
    ) -> Result<Self> {
        ensure!(
            proof_from.is_none() || !villagers(scenario, state).is_empty(),
            "the map has no villager to protect"
        );
        let search = |starts| {
            breaches(scenario, state, starts, &mut Pathfinder::default()).context("a zombie can stand nowhere on the map's sides: --zombies-at says where they come from")
        };
        let breaches = proof_from.map(search).transpose()?;
        Ok(Report {
            melee: blows(state),
            zombie_proof: breaches.as_ref().map(Vec::is_empty),
            breaches,
            scenario,
            state,
        })
    }

    fn write_blows(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut near = Vec::from_iter(self.melee.iter().filter(|blow| blow.in_reach));
        near.sort_by_key(|blow| !blow.hits);
        let (hits, seen) = (
            near.iter().filter(|blow| blow.hits).count(),
            self.melee.iter().filter(|blow| blow.sees).count(),
        );
        writeln!(
            f,
            "Of {} as they stand, {hits} can strike: {} in reach, {seen} in sight.",
            counted(self.melee.len(), "pair"),
            near.len()
        )?;
        near.iter()
            .take(MAX_LISTED)
            .try_for_each(|blow| writeln!(f, "  {}", self.blow_in_words(blow)))
    }

    /// Of a pair that is in reach.
    pub fn blow_in_words(&self, blow: &Blow) -> String {
        let [attacker, victim] =
            [blow.attacker, blow.victim].map(|id| heading(self.scenario, self.state, id));
        match blow.hidden_by {
            None => format!("{attacker} strikes {victim}."),
            Some(at) => format!(
                "{attacker} has {victim} in reach, but the {} at {at} hides it.",
                self.state.world.name_at(at)
            ),
        }
    }

    pub fn breach_in_words(&self, breach: &Breach) -> String {
        let Breach { zombie_at, villager_at, way_in, .. } = breach;
        let world = &self.state.world;
        let door =
            way_in.iter().find(|&&cell| world.block(cell).path_type == PathType::DoorWoodClosed);
        let who = match (breach.zombie, door) {
            (Intruder::BabyAfterDoor, Some(door)) => {
                format!("Once the door at {door} is broken, a baby zombie")
            }
            (Intruder::Baby | Intruder::BabyAfterDoor, _) => "A baby zombie".into(),
            (Intruder::DoorBreaker, Some(door)) => {
                format!("A zombie that breaks the door at {door}")
            }
            _ => "An adult zombie".into(),
        };
        let when = if breach.villager_walks { "once that walks to" } else { "at" };
        let victim = heading(self.scenario, self.state, breach.villager);
        format!(
            "{who} gets from {} to {zombie_at:.1}, and strikes {victim} {when} {villager_at:.1}.",
            way_in[0]
        )
    }
}

impl Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(breaches) = &self.breaches else { return self.write_blows(f) };
        match BTreeSet::from_iter(breaches.iter().map(|breach| breach.villager)).len() {
            0 => writeln!(f, "Zombie-proof: no zombie gets at a villager.")?,
            count => {
                writeln!(f, "Not zombie-proof: {} can be struck.", counted(count, "villager"))?;
            }
        }
        // Where a plainer zombie gets in, the others are no news.
        let is_news = |breach: &&Breach| {
            !breaches.iter().any(|other| {
                other.villager == breach.villager
                    && other.zombie < breach.zombie
                    && other.villager_walks <= breach.villager_walks
            })
        };
        breaches
            .iter()
            .filter(is_news)
            .take(MAX_LISTED)
            .try_for_each(|breach| writeln!(f, "  {}", self.breach_in_words(breach)))?;
        let doors = if self.state.world.setting.difficulty == Difficulty::Hard {
            ""
        } else {
            "doors broken on hard, "
        };
        writeln!(
            f,
            "The ways are those that a zombie's search accepts. Not covered: \
             {doors}doors that villagers leave open, and zombies that spawn inside \
             (`spawnable` finds those)."
        )
    }
}
