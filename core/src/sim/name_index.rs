//! Finding a mob or a player by its name.

use rustc_hash::FxHashMap;

use super::Scenario;
use crate::rules::UnknownName;
use crate::trace::EntityId;

/// The names of a scenario, indexed once so that a map full of chasers loads in linear time.
pub struct NameIndex<'a> {
    scenario: &'a Scenario,
    /// By the name in lower case. Of those who share a name, the first has it.
    ids: FxHashMap<String, EntityId>,
}

impl<'a> NameIndex<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let mut ids = FxHashMap::default();
        for (name, id) in scenario.names() {
            ids.entry(name.to_ascii_lowercase()).or_insert(id);
        }
        NameIndex { scenario, ids }
    }

    pub fn find(&self, name: &str) -> Option<EntityId> {
        self.ids.get(&name.trim().to_ascii_lowercase()).copied()
    }

    pub fn id_of(&self, name: &str) -> Result<EntityId, UnknownName> {
        let known = self.scenario.names().map(|known| known.0);
        self.find(name).ok_or_else(|| UnknownName::new("name of a mob or player", name, known))
    }
}
