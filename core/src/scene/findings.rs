//! The answer to a question about the whole map: some lines of text, and marks on its cells.

use super::Tone;
use crate::math::BlockPos;
use crate::rules::StateId;

#[derive(Clone, Debug)]
pub struct Mark {
    pub at: BlockPos,
    pub symbol: char,
    pub tone: Tone,
    /// For the legend.
    pub meaning: &'static str,
    /// What `w` says of it.
    pub text: String,
}

/// Cells in a row: a walk, or a straight line between two things.
#[derive(Clone, Debug)]
pub struct Trail {
    pub cells: Vec<BlockPos>,
    pub is_walk: bool,
    pub tone: Tone,
    pub meaning: &'static str,
}

#[derive(Debug, Default)]
pub struct Findings {
    /// The first says what matters most.
    pub lines: Vec<String>,
    /// In the order in which `;` visits them.
    pub marks: Vec<Mark>,
    pub trails: Vec<Trail>,
    /// The changes that `F` makes.
    pub fix: Vec<(BlockPos, StateId)>,
}

impl Findings {
    pub fn saying(text: impl ToString) -> Self {
        Findings {
            lines: text.to_string().lines().map(|line| line.trim().to_owned()).collect(),
            ..Findings::default()
        }
    }

    pub fn mark(
        &mut self,
        at: BlockPos,
        (symbol, meaning): (char, &'static str),
        tone: Tone,
        text: impl Into<String>,
    ) {
        self.marks.push(Mark { at, symbol, tone, meaning, text: text.into() });
    }

    pub fn walk(&mut self, cells: &[BlockPos], meaning: &'static str) {
        self.trails.push(Trail { cells: cells.into(), is_walk: true, tone: Tone::Bad, meaning });
    }

    pub fn join(&mut self, from: BlockPos, to: BlockPos, tone: Tone, meaning: &'static str) {
        /// A save may name a site at any distance.
        const MAX_STEPS: u32 = 256;
        let (way, steps) = ((to - from).corner(), from.manhattan(to).min(MAX_STEPS));
        let steps = way.x.abs().max(way.y.abs()).max(way.z.abs()).min(steps.into());
        let cells =
            (1..steps as u32).map(|step| (from.centre() + way * (f64::from(step) / steps)).cell());
        self.trails.push(Trail { cells: cells.collect(), is_walk: false, tone, meaning });
    }

    /// The marks in the cursor's cell, or else in the nearest cell that has any.
    pub fn nearest(&self, cursor: BlockPos) -> impl Iterator<Item = &Mark> {
        let nearest = self
            .marks
            .iter()
            .map(|mark| mark.at)
            .min_by_key(|&at| (at.with_y(0) != cursor.with_y(0), at.manhattan(cursor)));
        self.marks.iter().filter(move |mark| Some(mark.at) == nearest)
    }
}
