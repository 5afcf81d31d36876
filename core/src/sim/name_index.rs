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

impl Scenario {
    /// The place in the list of the mob with this name, or this id.
    pub fn mob_named(&self, name: &str) -> Option<usize> {
        let id = NameIndex::of(self).find(name).map(EntityId::index).or(name.trim().parse().ok());
        id.filter(|&id| id < self.mobs.len())
    }

    /// The name by which a name or a mob's id is chased. A mob that has none is given one.
    pub fn name_for_chasing(&mut self, name: &str) -> Result<String, UnknownName> {
        let Some(index) = self.mob_named(name) else {
            return NameIndex::of(self).id_of(name).map(|_| name.to_owned());
        };
        let kind = self.mobs[index].kind.name;
        let free = (index..)
            .map(|number| format!("{kind}-{number}"))
            .find(|name| self.mob_named(name).is_none());
        Ok(self.mobs[index].name.get_or_insert(free.unwrap_or_default()).clone())
    }
}
