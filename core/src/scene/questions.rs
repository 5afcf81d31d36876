//! The overlays that answer a question about the whole map. Each is asked again after every edit.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use super::findings::Findings;
use super::names::chosen;
use super::{Answer, Overlay, Scene, Tone, View, village};
use crate::command::releases::{Report, USUAL_TICKS};
use crate::explain::{PenVerdict, Proofing, Survey, block_hiding, check_pen};
use crate::math::{BlockBox, BlockPos};
use crate::sim::{Counts, Scenario, Scratch, State};
use crate::text::counted;

/// A figure from 1 to 9 in each cell, the highest first.
fn heat_map(
    mut cells: Vec<(BlockPos, u64)>,
    meaning: &'static str,
    tone: Tone,
    words: impl Fn(BlockPos, u64) -> String,
) -> Findings {
    cells.sort_by_key(|&(cell, count)| (std::cmp::Reverse(count), cell));
    let Some(&(first, most)) = cells.first() else {
        return Findings::saying("The measurement has counted none so far.");
    };
    let mut found = Findings::saying(format_args!(
        "Of {}, this leads. {}",
        counted(cells.len(), "cell"),
        words(first, most)
    ));
    for (cell, count) in cells {
        found.mark(
            cell,
            (char::from(b'0' + (9 * count).div_ceil(most) as u8), meaning),
            tone,
            words(cell, count),
        );
    }
    found
}

fn measured(overlay: Overlay, counts: &Counts) -> Findings {
    let listed = |cells: &BTreeMap<BlockPos, u64>| Vec::from_iter(cells.clone());
    match overlay {
        Overlay::Spawned => {
            heat_map(listed(&counts.heat), "spawned, 1 to 9", Tone::Good, |cell, count| {
                format!("At {cell}, {:.1} spawn an hour.", counts.per_hour(count))
            })
        }
        Overlay::Stays => {
            heat_map(listed(&counts.stays), "stay here, 1 to 9", Tone::Notable, |cell, ticks| {
                format!(
                    "At {cell} there are {:.2} mobs on average.",
                    ticks as f64 / counts.ticks as f64
                )
            })
        }
        _ => {
            let mut cells = BTreeMap::<_, (u64, Vec<_>)>::new();
            for (&(cause, cell), count) in &counts.deaths {
                let (sum, causes) = cells.entry(cell).or_default();
                *sum += count;
                causes.push(cause.name());
            }
            let words = |cell, count| {
                format!(
                    "At {cell}, {:.1} die an hour, of {}.",
                    counts.per_hour(count),
                    cells[&cell].1.join(" and ")
                )
            };
            heat_map(
                cells.iter().map(|(&cell, own)| (cell, own.0)).collect(),
                "deaths, 1 to 9",
                Tone::Bad,
                words,
            )
        }
    }
}

fn pen(
    scenario: &Scenario,
    state: &State,
    pen: BlockBox,
    scratch: &mut Scratch,
) -> Result<Findings> {
    let inside = (0..scenario.mobs.len()).filter(|&row| pen.contains(scenario.mobs[row].at.cell()));
    let mut verdicts = Vec::from_iter(inside.filter_map(|row| check_pen(state, row, pen, scratch)));
    verdicts.sort_by_key(|verdict| (verdict.holds, verdict.way_out.is_none()));
    let first = verdicts.first().with_context(|| format!("No mob stands in {pen}. a adds one."))?;
    let outcome = if first.holds {
        "holds"
    } else if first.way_out.is_some() {
        "leaks"
    } else {
        "is not shown to hold"
    };
    let mut found = Findings::saying(format_args!(
        "The pen {pen} {outcome}. {} {}: {}",
        first.kind, first.entity, first.text
    ));
    for PenVerdict { entity, kind, holds, way_out, false_ways, text } in &verdicts {
        let text = format!("{kind} {entity}: {text}");
        if let Some(way @ [.., exit]) = way_out.as_deref() {
            found.walk(way, "the way out");
            found.mark(*exit, ('!', "gets out"), Tone::Bad, &text);
        } else if *holds {
            found.mark(
                scenario.mobs[entity.index()].at.cell(),
                ('✓', "stays in"),
                Tone::Good,
                &text,
            );
        }
        for (at, walk) in false_ways.iter().filter_map(|walk| Some((walk.block_at?, walk))) {
            found.mark(at, ('×', "stops only its body"), Tone::Notable, &walk.text);
        }
        found.lines.push(text);
    }
    found
        .lines
        .push("Not covered: mobs pushing each other out, blows, teleports, and babies.".into());
    Ok(found)
}

fn torches(scenario: &Scenario) -> Findings {
    let Proofing { torches, left } = Survey::new(scenario, &scenario.world).proof();
    let offer = if torches.is_empty() { "" } else { " F places them." };
    let mut found = Findings::saying(format_args!(
        "Tried: with {}, monsters have {} left.{offer}",
        counted(torches.len(), "torch"),
        counted(left.len(), "cell")
    ));
    left.into_iter().for_each(|at| {
        found.mark(
            at,
            ('×', "no light stops it"),
            Tone::Bad,
            format!("A monster still spawns at {at}."),
        );
    });
    for at in torches {
        found.mark(at, ('i', "a torch to place"), Tone::Notable, format!("A torch goes at {at}."));
        found.fix.push((at, scenario.rules().blocks().builtin("torch")));
    }
    found
}

impl Scene {
    pub(super) fn find_out(&mut self) -> Result<Findings> {
        let (scenario, row) = (self.document.scenario(), self.row());
        let name = self.selection.map(|selection| self.name_of(selection)).unwrap_or_default();
        let (now, scratch) = self.timeline.state_and_scratch();
        let first = || State::placed(scenario);
        Ok(match self.overlay {
            Overlay::Claims => village::claims(scenario, &first()?, scratch),
            Overlay::Golems => village::golems(scenario, &first()?, scratch),
            Overlay::Melee | Overlay::Proof => {
                village::melee(scenario, &first()?, self.overlay == Overlay::Proof)?
            }
            Overlay::Sight => village::sight(
                now,
                row.filter(|&row| now.entities.attributes[row].is_some())
                    .context("Sight is that of the selected mob. M selects one.")?,
                &name,
            ),
            Overlay::Pen => pen(
                scenario,
                &first()?,
                self.pen
                    .context("There is no pen. Select its inside with V, and then `:reach`.")?,
                scratch,
            )?,
            Overlay::Torches => torches(scenario),
            overlay => {
                let reading = &self
                    .measuring
                    .as_ref()
                    .context("This shows what `:rates` measures.")?
                    .now
                    .reading;
                measured(
                    overlay,
                    &reading.rates.as_ref().context("The measurement is warming up.")?.counts,
                )
            }
        })
    }

    pub fn show_overlay(&mut self, name: &str) -> Result<()> {
        self.show(chosen("overlay", name, &Overlay::NAMES, |entry| entry.0)?.1);
        Ok(())
    }

    /// Shows an overlay. If all that it marks is on other levels, the cursor goes there.
    pub(super) fn show(&mut self, overlay: Overlay) {
        (self.overlay, self.answer, self.matches, self.match_place) = (overlay, None, None, None);
        self.update_overlay_data();
        let (cursor, data) = (self.camera.cursor, &self.overlay_data);
        let marked = data.findings.iter().flat_map(|found| &found.marks).map(|mark| mark.at);
        let nearest = marked
            .chain(data.chances.keys().copied())
            .min_by_key(|&at| (at.y != cursor.y, at.manhattan(cursor), at));
        if let Some(nearest) =
            nearest.filter(|at| at.y != cursor.y && self.camera.view == View::Slice)
        {
            self.camera.move_cursor(nearest);
        }
    }

    pub(super) fn dismiss_question(&mut self) {
        if self.overlay.is_question() {
            self.overlay = Overlay::None;
        }
    }

    pub(super) fn findings(&self) -> Option<&Findings> {
        self.overlay_data.findings.as_ref().filter(|_| self.overlay.is_question())
    }

    /// What `w` says while a question's overlay is on.
    pub(super) fn explain_mark(&mut self) -> Option<Answer> {
        self.update_overlay_data();
        let (found, cursor) = (self.findings()?, self.camera.cursor);
        if let Some(row) = self.row().filter(|_| self.overlay == Overlay::Sight) {
            let block = block_hiding(self.state(), row, cursor);
            let headline = match block {
                Some(at) => format!(
                    "The {} at {at} hides a villager that stands at {cursor}.",
                    self.world().name_at(at)
                ),
                None => {
                    format!("No block is between its eyes and those of a villager at {cursor}.")
                }
            };
            return Some(Answer { headline, blamed: block, ..Answer::default() });
        }
        let marks = Vec::from_iter(found.nearest(cursor));
        let (at, details) =
            (marks.first()?.at, Vec::from_iter(marks.iter().map(|mark| mark.text.clone())));
        self.camera.move_cursor(at);
        Some(Answer { headline: details[0].clone(), details, ..Answer::default() })
    }

    pub fn compare_releases(&mut self) -> Result<()> {
        let lines = Findings::saying(Report::new(self.scenario(), USUAL_TICKS)?).lines;
        let summary =
            lines.iter().filter(|line| line.starts_with("The map") || line.contains(" changes "));
        let headline =
            Vec::from_iter(summary.map(String::as_str)).join(" ") + " r switches release.";
        self.answer = Some(Answer { headline, details: lines[1..].into(), ..Answer::default() });
        Ok(())
    }
}
