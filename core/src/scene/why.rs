//! The answers to "why?", for each sort of selection.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};

use super::{Overlay, Scene, Selection};
use crate::entity::{Destination, MoveOrder, Speed};
use crate::explain::{
    BlockChange, Diagnosis, LoneMob, Survey, diagnose, node_outcome, why_dry, why_idle,
};
use crate::math::BlockPos;
use crate::text::{
    counted, diagnosis_in_words, event_in_words, failure_in_words, spawn_chances_in_words,
};
use crate::trace::EventKind;

#[derive(Debug, Default)]
pub struct Answer {
    /// The one sentence that matters most, and then the rest.
    pub headline: String,
    pub details: Vec<String>,
    pub blamed: Option<BlockPos>,
    /// The changes that `F` makes.
    pub fix: Vec<BlockChange>,
}

impl Answer {
    fn of_diagnosis(diagnosis: Diagnosis) -> Self {
        let mut details = diagnosis_in_words(&diagnosis);
        let Diagnosis { why, walk, fix, full_fix, .. } = diagnosis;
        let fix = if full_fix.is_empty() { fix } else { full_fix };
        let mut headline = details.remove(0);
        if let Some(cause) = why.cause.as_ref().filter(|cause| details.first() == Some(&cause.text))
        {
            headline = format!("{headline} {}", cause.text);
            details.remove(0);
        }
        if !fix.is_empty() {
            headline += " F applies the fix.";
        }
        Answer {
            headline,
            details,
            blamed: why.cause.and_then(|cause| cause.at).or(walk.block_at),
            fix,
        }
    }
}

impl Scene {
    /// Explains the selection's goal, or else one block. The cursor goes to the block to blame.
    pub fn ask_why(&mut self, about: Option<BlockPos>) -> Result<()> {
        self.job = None;
        if about.is_none()
            && let Some(answer) = self.explain_mark()
        {
            self.answer = Some(answer);
            return Ok(());
        }
        let answer = match (self.selection, self.walker_row()) {
            (selection, _)
                if selection == Some(Selection::Natural) || self.overlay == Overlay::Spawnable =>
            {
                self.why_no_spawn()
            }
            (Some(Selection::Spawner(index)), _) => self.why_spawner(index, about),
            (Some(Selection::Unit(_)), _) => self.why_unit()?,
            (_, Some(row)) if about.is_none() && self.state().entities.ai[row].decides => {
                self.why_idle(row)
            }
            (Some(Selection::Fluids) | None, _) => self.why_dry(),
            (_, Some(row))
                if about.is_none()
                    && self.state().order(row).is_none()
                    && self.state().bookings.is_flowing() =>
            {
                self.why_dry()
            }
            (Some(selection), Some(row)) if self.is_mob(selection) => self.why_mob(row, about)?,
            _ => bail!(
                "Why is asked of a mob, a spawner or a unit. Tab selects one, and a adds a mob."
            ),
        };
        if let Some(block) = answer.blamed
            && about.is_none()
        {
            self.camera.move_cursor(block);
        }
        self.answer = Some(answer);
        Ok(())
    }

    fn why_mob(&mut self, row: usize, about: Option<BlockPos>) -> Result<Answer> {
        let id = self.state().entities.identities[row].id;
        let setback = self.timeline.log().rev().find_map(|(tick, event)| {
            (event.entity == Some(id) && matches!(event.what, EventKind::GaveUp { .. }))
                .then(|| format!("At tick {tick} it {}.", event_in_words(event.what)))
        });
        let (state, scratch) = self.timeline.state_and_scratch();
        let own = state.order(row).cloned();
        let order = match about {
            Some(cell) => MoveOrder {
                destination: Destination::Cells([cell].into()),
                reach: 0,
                speed: own.map_or(Speed::Idle, |own| own.speed),
            },
            None => own.context(
                "It has no goal. g sets one at the cursor, and W asks about the cursor's block.",
            )?,
        };
        let diagnosis = LoneMob::new(state, row, order).and_then(|lone| diagnose(lone, scratch));
        let mut answer = Answer::of_diagnosis(diagnosis.context("Only a mob searches.")?);
        answer.details.extend(match about.zip(state.query(row)) {
            Some((cell, own)) => Some(format!(
                "In its own search: {}",
                node_outcome(&own, cell, &mut scratch.tick.pathfinder).text
            )),
            None => setback,
        });
        Ok(answer)
    }

    /// Makes the answer's fix, as one edit of how the map begins.
    pub fn apply_fix(&mut self) -> Result<()> {
        let mut fix = Vec::from_iter(
            self.answer
                .iter()
                .flat_map(|answer| &answer.fix)
                .map(|change| (change.at, change.state)),
        );
        fix.extend(self.findings().iter().flat_map(|found| &found.fix));
        ensure!(!fix.is_empty(), "There is no fix to apply. w looks for one.");
        self.edit(format!("Applied the fix of {}", counted(fix.len(), "block")), |scenario| {
            fix.iter().try_for_each(|&(at, state)| scenario.world.place(at, state).map(drop))?;
            Ok(())
        })
    }

    fn why_idle(&mut self, row: usize) -> Answer {
        let (state, scratch) = self.timeline.state_and_scratch();
        let reasons = why_idle(state, row, scratch);
        let blamed = reasons.first().and_then(|reason| reason.1);
        let mut details = Vec::from_iter(reasons.into_iter().map(|reason| reason.0));
        let headline = if details.is_empty() {
            "Nothing keeps it from any of its goals.".into()
        } else {
            details.remove(0)
        };
        Answer { headline, details, blamed, ..Answer::default() }
    }

    fn why_no_spawn(&self) -> Answer {
        let mut survey = Survey::new(self.scenario(), self.world());
        let kinds = survey.kinds(&self.scenario().natural.clone().unwrap_or_default().categories);
        let mut details = spawn_chances_in_words(&mut survey, &kinds, self.camera.cursor);
        let headline = if details.is_empty() {
            "This biome's lists are empty.".into()
        } else {
            details.remove(0)
        };
        Answer { headline, details, ..Answer::default() }
    }

    fn why_dry(&mut self) -> Answer {
        let (state, scratch) = self.timeline.state_and_scratch();
        let cause = why_dry(state, self.camera.cursor, scratch);
        Answer { headline: cause.text, blamed: cause.at, ..Answer::default() }
    }

    fn why_spawner(&mut self, index: usize, about: Option<BlockPos>) -> Answer {
        let mut attempts = self.dry_run_attempts(index);
        attempts.retain(|attempt| about.is_none_or(|cell| attempt.cell == cell));
        let mut counts = BTreeMap::<_, usize>::new();
        attempts.iter().for_each(|attempt| *counts.entry(attempt.failure).or_default() += 1);
        let percent = |count: usize| 100.0 * count as f64 / attempts.len() as f64;
        let mut failures: Vec<_> =
            counts.iter().filter_map(|(failure, &count)| Some((count, (*failure)?))).collect();
        failures.sort_by(|a, b| b.cmp(a));
        let details: Vec<_> = (failures.iter())
            .map(|&(count, failure)| {
                format!("{:.1}% {}.", percent(count), failure_in_words(failure))
            })
            .collect();
        let place = about.map(|cell| format!(" at {cell}")).unwrap_or_default();
        let headline = if !self.state().spawners.awake[index] {
            let range = self.state().spawners.specs[index].0.player_range;
            format!(
                "It is asleep: no player is within {range} blocks. `:player` puts one at the cursor."
            )
        } else if attempts.is_empty() {
            format!("It makes no attempts{place}.")
        } else {
            let made = percent(counts.get(&None).copied().unwrap_or(0));
            let chief = details.first().cloned().unwrap_or_default();
            format!("With no other mob near, {made:.1}% of its attempts{place} succeed. {chief}")
        };
        Answer { headline, details, ..Answer::default() }
    }

    fn why_unit(&self) -> Result<Answer> {
        let unit = self.unit().context("That unit has arrived, and left the map.")?;
        let headline = if unit.arrived {
            "It has arrived."
        } else if unit.level.nearest_goal(unit.level.cell(unit.at.cell()), unit.spec.to).is_none() {
            "It is cut off: no walkable way on its level leads into its goal."
        } else if unit.stalled {
            "It has a route, but is stalled: its neighbours allow no velocity that gets it on."
        } else {
            "It has a route, and takes the allowed velocity nearest to the one along that."
        };
        Ok(Answer { headline: headline.into(), ..Answer::default() })
    }
}
