//! `releases`: the answers that another release would change.

use std::fmt::{self, Display};

use crate::explain::{ChangedAnswer, changed_answers};
use crate::math::TICKS_PER_HOUR;
use crate::rules::{Fluids, Rules};
use crate::sim::{MobSpec, Scenario};
use anyhow::Result;
use serde::Serialize;

use super::checks;
use super::{MapInput, Outcome, Output};
use crate::explain::assume_player;
use crate::text::counted;
pub const USUAL_TICKS: u64 = 200;

/// The answers that another release changes, and the rule behind each.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Releases {
    /// For how long to follow mobs that have no aim, and TNT. With none, 200.
    pub ticks: Option<u64>,
}

#[derive(Serialize)]
pub struct Report {
    rules: &'static str,
    questions: usize,
    differences: Vec<ChangedAnswer>,
    /// What the map has, and no release but 26.2 has rules of its own for.
    not_compared: Vec<&'static str>,
}

impl Releases {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        checks::at_most("--ticks", self.ticks, TICKS_PER_HOUR)?;
        let scenario = map.open(output)?.scenario;
        let progress = output.progress("Comparing", None);
        let report = Report::new(&scenario, self.ticks.unwrap_or(USUAL_TICKS))?;
        drop(progress);
        output.write(&report, &report)
    }
}

impl Report {
    pub fn new(scenario: &Scenario, ticks: u64) -> Result<Self> {
        let mut scenario = scenario.clone();
        if scenario.players.is_empty() {
            assume_player(&mut scenario);
        }
        let (questions, differences) = changed_answers(&scenario, ticks)?;
        let systems = [
            (scenario.world.setting.fluids == Fluids::Flow, "flow"),
            (scenario.ai || scenario.mobs.iter().any(|mob| mob.decides(false)), "goals"),
            (scenario.natural.is_some(), "natural spawning"),
            (scenario.mobs.iter().any(MobSpec::is_villager), "villagers' claims and golems"),
        ];
        let not_compared =
            systems.into_iter().filter(|system| system.0).map(|system| system.1).collect();
        Ok(Report { rules: scenario.rules().name, questions, differences, not_compared })
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.questions == 0 {
            return writeln!(
                f,
                "The map asks nothing: it has no mob, spawner or sweep. --live asks for its natural rate."
            );
        }
        writeln!(f, "The map asks {} under {}.", counted(self.questions, "question"), self.rules)?;
        for other in Rules::all().map(|rules| rules.name).filter(|&name| name != self.rules) {
            let changed =
                Vec::from_iter(self.differences.iter().filter(|answer| answer.rules == other));
            writeln!(f, "{other} changes {}.", counted(changed.len(), "answer"))?;
            for ChangedAnswer { question, before, after, why, .. } in changed {
                writeln!(
                    f,
                    "  {question}\n    {}: {before}\n    {other}: {after}\n    Why: {why}",
                    self.rules
                )?;
            }
        }
        if !self.not_compared.is_empty() {
            writeln!(
                f,
                "Only 26.2's rules are known for {}, so a change in those would not show.",
                self.not_compared.join(", ")
            )?;
        }
        Ok(())
    }
}
