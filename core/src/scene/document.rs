//! A map, and the differences that undo and redo go by.

use std::collections::VecDeque;

use crate::sim::{Difference, Scenario};

const MAX_UNDOS: usize = 1000;
/// Only reloads and changes of rules are large. The latest can always be undone.
const MAX_UNDO_BYTES: usize = 256 << 20;

struct Change {
    /// To the version before if the change is in force, and else to the one after.
    difference: Difference,
    bytes: usize,
    description: String,
}

pub struct Document {
    pub name: String,
    scenario: Scenario,
    changes: VecDeque<Change>,
    /// How many of the changes are in force.
    current: usize,
    /// That number for the version on disk, unless it can no longer be got back to.
    saved: Option<usize>,
    /// Changes whenever the scenario does.
    pub revision: u64,
    /// What is wrong with the file as it now is on disk.
    pub problem: Option<String>,
}

impl Document {
    pub fn new(name: String, scenario: Scenario) -> Self {
        Document {
            name,
            scenario,
            changes: VecDeque::new(),
            current: 0,
            saved: Some(0),
            revision: 0,
            problem: None,
        }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.saved != Some(self.current)
    }

    pub fn mark_saved(&mut self) {
        self.saved = Some(self.current);
        self.problem = None;
    }

    pub fn undo_bytes(&self) -> usize {
        self.changes.iter().map(|change| change.bytes).sum()
    }

    pub(super) fn push(&mut self, scenario: Scenario, description: String) {
        self.changes.truncate(self.current);
        self.saved = self.saved.filter(|&saved| saved <= self.current);
        let old = std::mem::replace(&mut self.scenario, scenario);
        let difference = Difference::between(&self.scenario, old);
        self.changes.push_back(Change { bytes: difference.bytes(), difference, description });
        while self.changes.len() > MAX_UNDOS
            || self.changes.len() > 1 && self.undo_bytes() > MAX_UNDO_BYTES
        {
            self.changes.pop_front();
            self.saved = self.saved.and_then(|saved| saved.checked_sub(1));
        }
        self.current = self.changes.len();
        self.revision += 1;
    }

    /// Returns the change that was undone.
    pub(super) fn undo(&mut self) -> Option<String> {
        self.current = self.current.checked_sub(1)?;
        self.swap(self.current)
    }

    pub(super) fn redo(&mut self) -> Option<String> {
        let description = self.swap(self.current)?;
        self.current += 1;
        Some(description)
    }

    fn swap(&mut self, index: usize) -> Option<String> {
        let change = self.changes.get_mut(index)?;
        change.difference.swap(&mut self.scenario);
        change.bytes = change.difference.bytes();
        self.revision += 1;
        Some(change.description.clone())
    }
}
