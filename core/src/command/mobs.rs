//! `mobs`: the mob kinds of a release.

use std::collections::BTreeMap;
use std::fmt::{self, Display};

use crate::rules::{Attributes, MobKind, Navigation, Rules};
use serde::Serialize;

use super::{Outcome, Output};
use crate::Error;

/// The mob kinds of a release, and how exactly each is simulated.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Mobs {
    /// The release. With none, 26.2.
    pub rules: Option<String>,
}

#[derive(Serialize)]
struct Kind {
    kind: &'static str,
    width: f32,
    height: f32,
    /// `None` for a kind that uses no pathfinding.
    evaluator: Option<&'static str>,
    range: f32,
    budget: u32,
    /// The costs that differ from the default.
    malus: BTreeMap<&'static str, f32>,
    movement: &'static str,
    spawning: &'static str,
}

#[derive(Serialize)]
struct Report {
    rules: &'static str,
    mobs: Vec<Kind>,
}

impl Mobs {
    /// Writes the report.
    ///
    /// # Errors
    /// If there is no such release, or the output fails.
    pub fn run(&self, output: &mut Output) -> Result<Outcome, Error> {
        let rules =
            self.rules.as_deref().map_or(Ok(Rules::standard()), Rules::named).map_err(Error::of)?;
        let exactness = |is_exact| if is_exact { "exact" } else { "approximate" };
        let describe = |species: &'static MobKind| Kind {
            kind: species.name,
            width: species.adult.width,
            height: species.adult.height,
            evaluator: (species.navigation != Navigation::None).then(|| species.evaluator.name()),
            range: Attributes::of(species).range,
            budget: species.budget,
            malus: species
                .costs
                .changed()
                .map(|(kind, malus)| (rules.type_name(kind), malus))
                .collect(),
            movement: exactness(species.moves_exactly()),
            spawning: exactness(species.spawn.is_known_under(rules)),
        };
        let report =
            Report { rules: rules.name, mobs: rules.mob_kinds().iter().map(describe).collect() };
        output.report(&report, &report)
    }
}

impl Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut row = |[kind, size, search, range, movement, spawning, costs]: [&str; 7]| {
            let line = format!(
                "{kind:<17} {size:<14} {search:<10} {range:>5}  {movement:<11}  {spawning:<11}  {costs}"
            );
            writeln!(f, "{}", line.trim_end())
        };
        row(["kind", "size", "evaluator", "range", "movement", "spawning", "costs that differ"])?;
        for mob in &self.mobs {
            let costs: Vec<_> =
                mob.malus.iter().map(|(kind, malus)| format!("{kind}={malus}")).collect();
            let size = format!("{:.2} x {:.2}", mob.width, mob.height);
            let search = mob.evaluator.unwrap_or("none");
            row([
                mob.kind,
                &size,
                search,
                &mob.range.to_string(),
                mob.movement,
                mob.spawning,
                &costs.join(" "),
            ])?;
        }
        writeln!(
            f,
            "\nRules {}. Every path search is exact. A kind with no evaluator uses no pathfinding.",
            self.rules
        )
    }
}
