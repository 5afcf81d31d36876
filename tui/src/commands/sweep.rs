//! `sweep`: each collision query of a map, axis by axis.

use std::fmt::{self, Display};

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use mobstep_core::internals::collide::{Collider, Gather};
use mobstep_core::internals::math::Vec3;
use mobstep_core::internals::sim::Scenario;
use mobstep_core::internals::trace::{Listener, SweepEvent, TraceEvent};
use serde::Serialize;
use serde_json::json;

use super::{MapArgs, Outcome, Output};
use crate::text::{clip_in_words, grouped, stopper_in_words};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// Read the whole swept box as the game does, or only along each axis. The result is the same
    #[arg(long, default_value = "axis", value_parser = gather_parser())]
    gather: Gather,
}

pub fn gather_parser() -> impl TypedValueParser<Value = Gather> {
    PossibleValuesParser::new(Gather::NAMES).map(|name| Gather::named(&name).unwrap_or_default())
}

#[derive(Serialize)]
struct Swept {
    moved: Vec3,
    blocks_read: u64,
}

/// The sweeps told step by step, which runs them with a listener.
struct SweepSteps<'a>(&'a Scenario, Gather);

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let scenario = self.map.open(output)?.scenario;
        scenario.check_work()?;
        if !output.json {
            return output.write_text(SweepSteps(&scenario, self.gather));
        }
        let mut batch = scenario.sweep_batch(..);
        batch.run(&scenario.world, &mut Collider::new(self.gather));
        let results = batch.moved.iter().zip(&batch.blocks_read);
        let sweeps: Vec<_> =
            results.map(|(&moved, &blocks_read)| Swept { moved, blocks_read }).collect();
        output.write_json(json!({ "sweeps": sweeps }))
    }
}

impl Display for SweepSteps<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let SweepSteps(Scenario { world, sweeps, .. }, gather) = *self;
        for (index, sweep) in sweeps.iter().map(|spec| spec.sweep).enumerate() {
            writeln!(
                f,
                "sweep {index}: {} x {} at {}, motion {}",
                sweep.width, sweep.height, sweep.at, sweep.motion
            )?;
            let (mut batch, mut lines) = (self.0.sweep_batch(index..=index), Vec::new());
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
            writeln!(f, "  moved {}; blocks read by the {gather} gather: {read}", batch.moved[0])?;
        }
        if sweeps.is_empty() { writeln!(f, "The map has no [[sweep]].") } else { Ok(()) }
    }
}
