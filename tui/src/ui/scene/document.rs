//! A map and its versions, for undo and redo.

use mobstep_core::internals::sim::Scenario;

/// Versions share the sections that did not change, so each is small.
const MAX_UNDOS: usize = 1000;

struct Version {
    scenario: Scenario,
    /// What made it from the version before.
    change: String,
}

pub struct Document {
    pub name: String,
    versions: Vec<Version>,
    current: usize,
    /// The version that is on disk, unless it can no longer be got back to.
    saved: Option<usize>,
    /// Changes whenever the scenario does.
    pub revision: u64,
    /// What is wrong with the file as it now is on disk.
    pub problem: Option<String>,
}

impl Document {
    pub fn new(name: String, scenario: Scenario) -> Self {
        let versions = vec![Version { scenario, change: String::new() }];
        Document { name, versions, current: 0, saved: Some(0), revision: 0, problem: None }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.versions[self.current].scenario
    }

    pub fn has_unsaved_edits(&self) -> bool {
        self.saved != Some(self.current)
    }

    pub fn mark_saved(&mut self) {
        (self.saved, self.problem) = (Some(self.current), None);
    }

    pub(super) fn push(&mut self, scenario: Scenario, change: String) {
        self.versions.truncate(self.current + 1);
        self.saved = self.saved.filter(|&saved| saved <= self.current);
        self.versions.push(Version { scenario, change });
        if self.versions.len() > MAX_UNDOS + 1 {
            self.versions.remove(0);
            self.saved = self.saved.and_then(|saved| saved.checked_sub(1));
        }
        self.go_to(self.versions.len() - 1);
    }

    /// Returns the change that was undone.
    pub(super) fn undo(&mut self) -> Option<String> {
        self.go_to(self.current.checked_sub(1)?);
        Some(self.versions[self.current + 1].change.clone())
    }

    pub(super) fn redo(&mut self) -> Option<String> {
        let change = self.versions.get(self.current + 1)?.change.clone();
        self.go_to(self.current + 1);
        Some(change)
    }

    fn go_to(&mut self, version: usize) {
        (self.current, self.revision) = (version, self.revision + 1);
    }
}
