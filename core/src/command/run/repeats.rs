//! `run --repeats`: chances, in place of one run.

use std::collections::BTreeSet;
use std::fmt::{self, Display};

use crate::command::checks;
use crate::math::{BlockBox, BlockPos};
use crate::sim::{Repeats, Scenario, Share, repeat};
use anyhow::Result;

use crate::command::Output;
use crate::text::{Picture, counted};

const MAX_REPEATS: u32 = 100_000;
const MAX_LEVELS_DRAWN: usize = 4;

pub fn check(repeats: Option<u32>) -> Result<()> {
    checks::above_zero("--repeats", repeats, MAX_REPEATS)
}

pub fn measure(
    scenario: &Scenario,
    repeats: u32,
    ticks: u64,
    pen: Option<BlockBox>,
    output: &Output,
) -> Result<Repeats> {
    let progress = output.progress("Repeating", Some(repeats.into()));
    Ok(repeat(scenario, repeats as usize, ticks, pen, &|| progress.advance(1))?)
}

pub fn in_percent(Share { share, interval: [low, high] }: Share) -> String {
    format!("{:.1}% (95% interval {:.1} to {:.1})", 100.0 * share, 100.0 * low, 100.0 * high)
}

pub struct Text<'a>(pub &'a Scenario, pub &'a Repeats);

impl Display for Text<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Text(scenario, found) = *self;
        writeln!(
            f,
            "Of {} in {} of {}:",
            counted(found.mobs, "mob"),
            counted(found.repeats, "run"),
            counted(found.ticks, "tick")
        )?;
        let collected = Some(found.collected).filter(|_| !scenario.collectors.is_empty());
        for (label, share) in
            [("collected", collected), ("dead", Some(found.dead)), ("out of the box", found.out)]
        {
            share
                .iter()
                .try_for_each(|&share| writeln!(f, "  {label:<15} {}", in_percent(share)))?;
        }
        let Some(&(.., most)) = found.ends.first() else { return Ok(()) };
        writeln!(f, "\nWhere the others end up, from 1 (seldom) to 9 (most often):")?;
        let mut seen = BTreeSet::new();
        for level in
            found.ends.iter().map(|end| end.1).filter(|&y| seen.insert(y)).take(MAX_LEVELS_DRAWN)
        {
            let mut picture = Picture::new(&scenario.world, level);
            for &(x, y, z, count) in found.ends.iter().filter(|end| end.1 == level) {
                picture.mark(
                    BlockPos::new(x, y, z),
                    char::from(b'0' + (9 * count).div_ceil(most) as u8),
                    "",
                );
            }
            write!(f, "\n{picture}")?;
        }
        Ok(())
    }
}
