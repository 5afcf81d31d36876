//! `sweep`: each collision query of a map, axis by axis.

use std::fmt::{self, Display};

use anyhow::Result;

use crate::collide::{Collider, CollisionContext, Gather, ShapeFilter};
use crate::math::Vec3;
use crate::sim::{Scenario, SweepSpec};
use crate::trace::{Listener, SweepEvent, TraceEvent};
use serde::Serialize;
use serde_json::json;

use super::{MapInput, Outcome, Output};
use crate::text::{clip_in_words, grouped, stopper_in_words};

/// Each `[[sweep]]` and TNT of a map, axis by axis.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Sweeps {
    /// Read the whole swept box as the game does, not only along each axis. The result is the same.
    pub whole_box: bool,
}

pub fn gather_of(whole_box: bool) -> Gather {
    if whole_box { Gather::Box } else { Gather::Axis }
}

#[derive(Serialize)]
struct Swept {
    moved: Vec3,
    blocks_read: u64,
    /// By the game's own gather.
    game_blocks_read: u64,
    /// For a TNT, the tick of this move.
    #[serde(skip_serializing_if = "Option::is_none")]
    tick: Option<u64>,
}

/// How many cells the game reads for each sweep.
fn read_by_the_game(scenario: &Scenario) -> Vec<u64> {
    /// Beyond this, reading takes seconds, and the count is worked out instead. It leaves out any step up.
    const MAX_READ: u64 = 1_000_000;
    let mut collider = Collider::new(Gather::Box);
    let count = |(index, spec): (usize, &SweepSpec)| {
        let region = spec.sweep.body().stretched(spec.sweep.motion);
        let mover = CollisionContext::default();
        match (ShapeFilter { world: &scenario.world, mover: &mover, region })
            .cells_read_by_the_game()
        {
            cells @ MAX_READ.. => cells,
            _ => {
                let mut batch = scenario.sweep_batch(index..=index);
                batch.run(&scenario.world, &mut collider);
                batch.blocks_read[0]
            }
        }
    };
    scenario.sweeps.iter().enumerate().map(count).collect()
}

/// The sweeps told step by step, which runs them with a listener.
struct SweepSteps<'a> {
    scenario: &'a Scenario,
    gather: Gather,
    /// The last sweeps are those of the TNT, in these ticks.
    tnt_ticks: &'a [u64],
}

impl Sweeps {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        let gather = gather_of(self.whole_box);
        let mut scenario = map.open(output)?.scenario;
        scenario.check_work()?;
        let (own, progress) = (scenario.sweeps.len(), output.progress("Sweeping", None));
        let (tnt_ticks, tnt): (Vec<_>, Vec<_>) = scenario.tnt_sweeps()?.into_iter().unzip();
        scenario.sweeps.extend(tnt);
        if !output.json {
            let text =
                SweepSteps { scenario: &scenario, gather, tnt_ticks: &tnt_ticks }.to_string();
            drop(progress);
            return output.write_text(text);
        }
        let (mut batch, game) = (scenario.sweep_batch(..), read_by_the_game(&scenario));
        batch.run(&scenario.world, &mut Collider::new(gather));
        let swept = |index: usize| Swept {
            moved: batch.moved[index],
            blocks_read: batch.blocks_read[index],
            game_blocks_read: game[index],
            tick: index.checked_sub(own).map(|index| tnt_ticks[index]),
        };
        let all = Vec::from_iter((0..game.len()).map(swept));
        drop(progress);
        output.write_json(json!({ "sweeps": all[..own], "tnt": all[own..] }))
    }
}

impl Display for SweepSteps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SweepSteps { scenario: scenario @ Scenario { world, sweeps, .. }, gather, tnt_ticks } =
            *self;
        let game = read_by_the_game(scenario);
        for (index, sweep) in sweeps.iter().map(|spec| spec.sweep).enumerate() {
            let name = match index.checked_sub(sweeps.len() - tnt_ticks.len()) {
                Some(nth) => {
                    format!("tnt {} in tick {}", scenario.mobs.len() + nth, tnt_ticks[nth])
                }
                None => format!("sweep {index}"),
            };
            writeln!(
                f,
                "{name}: {} x {} at {}, motion {}",
                sweep.width, sweep.height, sweep.at, sweep.motion
            )?;
            let (mut batch, mut lines) = (scenario.sweep_batch(index..=index), Vec::new());
            let mut indent = "";
            let mut listen = |event| match event {
                TraceEvent::Sweep(SweepEvent::Clipped {
                    axis, wanted, allowed, stopper, ..
                }) => {
                    let stopper = stopper.map(|(_, owner)| {
                        format!(": stopped by {}", stopper_in_words(world, owner))
                    });
                    lines.push(format!(
                        "{indent}{}{}",
                        clip_in_words(axis, wanted, allowed),
                        stopper.unwrap_or_default()
                    ));
                }
                TraceEvent::Sweep(SweepEvent::SteppingUp { height }) => {
                    lines.push(format!("tries stepping up {height:.4}"));
                    indent = "  ";
                }
                TraceEvent::Sweep(SweepEvent::Ended { stepped_up, .. }) if !indent.is_empty() => {
                    lines.push(
                        if stepped_up { "steps up" } else { "stepping up gets no further" }.into(),
                    );
                }
                _ => {}
            };
            batch.run_observed(world, &mut Collider::new(gather), &mut Listener(&mut listen));
            lines.iter().try_for_each(|line| writeln!(f, "  {line}"))?;
            let read = grouped(batch.blocks_read[0] as f64);
            let game = grouped(game[index] as f64);
            writeln!(
                f,
                "  moved {}; blocks read by the {gather} gather: {read}, by the game: {game}",
                batch.moved[0]
            )?;
        }
        if sweeps.is_empty() { writeln!(f, "The map has no [[sweep]] and no TNT.") } else { Ok(()) }
    }
}
