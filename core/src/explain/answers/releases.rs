//! A map's questions under another release, and the rule behind each answer that differs.
//!
//! The rule is found by experiment. The switches in which the two releases differ are turned one after another,
//! and a bisection finds the one at which the answer changes.

use std::collections::BTreeSet;

use super::lone_mob::LoneMob;
use super::walk::{Walk, walk};
use crate::collide::Collider;
use crate::path::Path;
use crate::rules::{MobKind, NaturalCondition, Rules, Switch};
use crate::sim::{Measurement, Scenario, Scratch, SetupError, State};
use crate::trace::{EntityId, EventKind};
/// Two walks count as equally long if their times are within this share of each other's.
const WALK_TOLERANCE: f64 = 0.05;
const SPAWNER_HOURS: f64 = 20.0;
const LIVE_HOURS: f64 = 0.2;
const LIVE_WARM_UP: u64 = 1500;
/// Of each sort of question.
const MAX_ASKED: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Question {
    /// By the mob's place in the map's list.
    Path(usize),
    Walk(usize),
    /// Of a mob with no aim and no goals, or of TNT, after so many ticks.
    Fate(usize, u64),
    Sweep(usize),
    Rate,
}

struct Answer {
    /// What must be equal, and a figure whose interval must overlap, for two answers to be the same.
    outcome: String,
    interval: [f64; 2],
    text: String,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct ChangedAnswer {
    pub question: String,
    pub rules: &'static str,
    /// Under the map's own rules, and under those.
    pub before: String,
    pub after: String,
    /// The name of a switch, `kinds` or `blocks`.
    pub rule: &'static str,
    pub why: String,
}

impl Answer {
    fn exactly(text: String) -> Self {
        Answer { outcome: text.clone(), interval: [0.0; 2], text }
    }

    fn is_like(&self, other: &Answer) -> bool {
        self.outcome == other.outcome
            && self.interval[0] <= other.interval[1]
            && other.interval[0] <= self.interval[1]
    }
}

fn questions(scenario: &Scenario, ticks: u64) -> Vec<Question> {
    let mobs = || scenario.mobs.iter().enumerate();
    let aimed = mobs()
        .filter(|(_, mob)| mob.order.is_some())
        .take(MAX_ASKED)
        .flat_map(|(row, _)| [Question::Path(row), Question::Walk(row)]);
    let idle = mobs()
        .filter(|(_, mob)| mob.order.is_none() && !mob.decides(scenario.ai))
        .map(|pair| pair.0);
    let fates = idle
        .chain(scenario.mobs.len()..scenario.first_player_id())
        .take(MAX_ASKED)
        .map(|row| Question::Fate(row, ticks));
    let spawns = !scenario.players.is_empty()
        && (scenario.natural.is_some() || !scenario.spawners.is_empty());
    aimed
        .chain(fates)
        .chain((0..scenario.sweeps.len().min(MAX_ASKED)).map(Question::Sweep))
        .chain(spawns.then_some(Question::Rate))
        .collect()
}

fn rate(scenario: &Scenario) -> Result<Answer, SetupError> {
    let remove_after = (scenario.natural.is_none() && scenario.collectors.is_empty()).then_some(0);
    let mut measurement = Measurement::new(scenario, remove_after)?;
    if scenario.natural.is_some() {
        measurement.limit_warm_up(LIVE_WARM_UP);
    }
    measurement.run_to(
        if scenario.natural.is_some() || scenario.ai { LIVE_HOURS } else { SPAWNER_HOURS },
        &|_| {},
    );
    let (per_hour, interval @ [low, high]) = measurement.rates().output(scenario);
    Ok(Answer {
        outcome: String::new(),
        interval,
        text: format!("{per_hour:.0} an hour ({low:.0} to {high:.0})."),
    })
}

fn fate(scenario: &Scenario, id: EntityId, ticks: u64) -> Result<Answer, SetupError> {
    let scratch = &mut Scratch::default();
    let mut state = State::new(scenario, scratch)?;
    state.stop_spawning();
    while state.tick < ticks {
        state.advance(scratch);
        let ending =
            scratch.events.iter().filter(|event| event.entity == Some(id)).find_map(|event| {
                match event.what {
                    EventKind::Died { by } => {
                        Some(format!("It dies at {}: {by}.", event.at.cell()))
                    }
                    EventKind::Exploded => Some(format!("It explodes at {}.", event.at.cell())),
                    EventKind::Collected => Some("It is collected.".into()),
                    _ => None,
                }
            });
        if let Some(text) = ending {
            return Ok(Answer::exactly(text));
        }
    }
    let end = state
        .entities
        .row_of(id)
        .map(|row| format!("It ends at {}.", state.entities.bodies[row].at.cell()));
    Ok(Answer::exactly(end.unwrap_or("It turns into another kind.".into())))
}

impl Question {
    fn in_words(self, scenario: &Scenario) -> String {
        let who = |row: usize| {
            format!("{} {row}", scenario.mobs.get(row).map_or("tnt", |mob| mob.kind.name))
        };
        match self {
            Question::Path(row) => format!("the path of {}", who(row)),
            Question::Walk(row) => format!("the walk of {}", who(row)),
            Question::Fate(row, ticks) => format!("{} within {ticks} ticks", who(row)),
            Question::Sweep(index) => format!("sweep {index}"),
            Question::Rate => "the rate".into(),
        }
    }

    fn ask(self, scenario: &Scenario) -> Result<Answer, SetupError> {
        let (state, scratch, mut path) =
            (State::placed(scenario)?, &mut Scratch::default(), Path::default());
        let answer = match self {
            Question::Path(row) => state
                .query(row)
                .and_then(|query| query.run(&mut scratch.tick.pathfinder, &mut path).ok())
                .map(|()| {
                    let (steps, end) = (
                        path.nodes.len().saturating_sub(1),
                        path.cells().last().unwrap_or_default(),
                    );
                    Answer::exactly(if path.reached() {
                        format!("It reaches the goal in {steps} steps.")
                    } else {
                        format!("It falls short, at {end}.")
                    })
                }),
            Question::Walk(row) => state
                .order(row)
                .and_then(|order| LoneMob::new(&state, row, order.clone()))
                .map(|lone| {
                    let Walk { arrives, tick, rule, block_at, text, .. } = walk(&lone, scratch);
                    let slack =
                        if arrives { WALK_TOLERANCE * tick as f64 + 1.0 } else { f64::INFINITY };
                    Answer {
                        outcome: format!("{rule} {block_at:?}"),
                        interval: [tick as f64 - slack, tick as f64 + slack],
                        text,
                    }
                }),
            Question::Fate(row, ticks) => Some(fate(scenario, EntityId(row as u32), ticks)?),
            Question::Sweep(index) => {
                let mut batch = scenario.sweep_batch(index..=index);
                batch.run_observed(&state.world, &mut Collider::default(), &mut ());
                Some(Answer::exactly(format!("It moves {:.6}.", batch.moved[0])))
            }
            Question::Rate => Some(rate(scenario)?),
        };
        Ok(answer.unwrap_or_else(|| Answer::exactly("No search runs.".into())))
    }

    fn kinds(self, scenario: &Scenario) -> Vec<&'static MobKind> {
        match self {
            Question::Path(row) | Question::Walk(row) | Question::Fate(row, _) => {
                scenario.mobs.get(row).map(|mob| mob.kind).into_iter().collect()
            }
            Question::Sweep(_) => Vec::new(),
            Question::Rate => scenario
                .spawners
                .iter()
                .flat_map(|spawner| spawner.0.entries())
                .filter_map(|entry| entry.kind.clone().ok())
                .collect(),
        }
    }
}

fn switch_in_words(switch: &Switch, own: &Rules, other: &Rules) -> String {
    let (meaning, [here, there]) = (switch.meaning, [own, other].map(switch.value));
    match here.as_str() {
        "true" => format!("{meaning} That holds in {}, and not in {}.", own.name, other.name),
        "false" => format!("{meaning} That holds in {}, and not in {}.", other.name, own.name),
        _ => format!("{meaning} That is {here} in {}, and {there} in {}.", own.name, other.name),
    }
}

/// Where no switch explains an answer, the releases' tables do.
fn difference_in_tables(
    question: Question,
    own: &Scenario,
    other: &Scenario,
) -> (&'static str, String) {
    let facts = |kind: &MobKind| {
        let MobKind {
            adult,
            baby,
            follow_range,
            required_path_length,
            budget,
            step_height,
            navigation,
            costs,
            spawn,
            ..
        } = kind;
        [
            ("size", format!("{} by {}", adult.width, adult.height)),
            (
                "baby size",
                baby.map_or("none".into(), |baby| format!("{} by {}", baby.width, baby.height)),
            ),
            ("speed", format!("{:.3}", adult.speed)),
            ("search range", follow_range.max(*required_path_length).to_string()),
            ("node budget", budget.to_string()),
            ("step height", step_height.to_string()),
            ("navigation", navigation.to_string()),
            (
                "costs",
                Vec::from_iter(
                    costs.changed().map(|(kind, cost)| format!("{} {cost}", kind.new_name())),
                )
                .join(", "),
            ),
            (
                "condition under a spawner",
                spawn.under_spawner.unwrap_or(NaturalCondition::None).to_string(),
            ),
        ]
    };
    let changed = |kind: &'static MobKind| {
        let pairs = facts(kind)
            .into_iter()
            .zip(other.rules().mob_kind(kind.name).into_iter().flat_map(facts));
        pairs.filter(|(a, b)| a.1 != b.1).map(move |(a, b)| {
            format!(
                "The {} of {} is {}, and in {} {}.",
                a.0,
                kind.with_article(),
                a.1,
                other.rules().name,
                b.1
            )
        })
    };
    let of_kinds = BTreeSet::from_iter(question.kinds(own).into_iter().flat_map(changed));
    let of_blocks = BTreeSet::from_iter(own.world.cells().filter_map(|(cell, _)| {
        let [here, there] = [own, other].map(|scenario| scenario.world.block(cell));
        (here.path_type != there.path_type || here.shape != there.shape)
            .then(|| own.world.name_at(cell))
    }));
    let mut sentences = Vec::from_iter(of_kinds);
    let rule = if of_blocks.is_empty() { "kinds" } else { "blocks" };
    if !of_blocks.is_empty() {
        sentences.insert(
            0,
            format!(
                "In {} these are missing, or have another shape or path type: {}.",
                other.rules().name,
                Vec::from_iter(of_blocks).join(", ")
            ),
        );
    }
    (
        rule,
        if sentences.is_empty() {
            "The releases' tables differ.".into()
        } else {
            sentences.join(" ")
        },
    )
}

fn cause(
    question: Question,
    own: &Scenario,
    other: &Scenario,
    before: &Answer,
) -> Result<(&'static str, String), SetupError> {
    let switches = own.rules().differences(other.rules());
    let has_changed = |count| {
        Ok::<_, SetupError>(
            !question.ask(&own.under(own.rules().blended(other.rules(), count))?)?.is_like(before),
        )
    };
    let (mut same, mut changed) = (0, switches.len());
    if !has_changed(changed)? {
        return Ok(difference_in_tables(question, own, other));
    }
    while changed - same > 1 {
        let middle = same.midpoint(changed);
        *(if has_changed(middle)? { &mut changed } else { &mut same }) = middle;
    }
    Ok((switches[same].name, switch_in_words(switches[same], own.rules(), other.rules())))
}

/// How many questions the map asks, and the answers that another release changes. Idle mobs are followed for `ticks`.
pub fn changed_answers(
    scenario: &Scenario,
    ticks: u64,
) -> Result<(usize, Vec<ChangedAnswer>), SetupError> {
    let (questions, mut all) = (questions(scenario, ticks), Vec::new());
    let own_answers =
        questions.iter().map(|question| question.ask(scenario)).collect::<Result<Vec<_>, _>>()?;
    for rules in Rules::all().filter(|&rules| rules != scenario.rules()) {
        let other = match scenario.under(rules) {
            Ok(other) => other,
            Err(error) => {
                let (before, after) = ("It opens.".into(), "It does not open.".into());
                all.push(ChangedAnswer {
                    question: "the map".into(),
                    rules: rules.name,
                    before,
                    after,
                    rule: "kinds",
                    why: error.to_string(),
                });
                continue;
            }
        };
        for (question, before) in questions.iter().zip(&own_answers) {
            let after = question.ask(&other)?;
            if !after.is_like(before) {
                let (rule, why) = cause(*question, scenario, &other, before)?;
                all.push(ChangedAnswer {
                    question: question.in_words(scenario),
                    rules: rules.name,
                    before: before.text.clone(),
                    after: after.text,
                    rule,
                    why,
                });
            }
        }
    }
    Ok((questions.len(), all))
}
