//! All that stands on the map, for a list to choose from.

use super::{Scene, Selection};
use crate::math::BlockPos;
use crate::rules::Profession;

pub struct ListedEntity {
    pub selection: Selection,
    /// With its id.
    pub kind: String,
    /// The map's name for it, or a villager's profession, or what a spawner makes.
    pub name: String,
    pub at: BlockPos,
    pub health: Option<f32>,
}

impl Scene {
    pub fn entities(&self) -> impl Iterator<Item = ListedEntity> {
        self.selectable().filter_map(|selection| self.listed_entity(selection))
    }

    fn listed_entity(&self, selection: Selection) -> Option<ListedEntity> {
        let (state, scenario, at) = (self.state(), self.scenario(), self.cell_of(selection)?);
        let (kind, name, health) = match selection {
            Selection::Entity(id) => {
                let row = state.entities.row_of(id)?;
                let trade = scenario
                    .mobs
                    .get(id.index())
                    .map(|mob| mob.villager.profession)
                    .filter(|&trade| trade != Profession::None);
                (
                    format!("{} {id}", state.entities.identities[row].kind),
                    scenario.name_of(id).or(trade.map(Profession::name)).unwrap_or_default(),
                    Some(state.entities.vitals[row].health),
                )
            }
            Selection::Spawner(index) => {
                (self.name_of(selection), state.spawners.specs[index].0.label(), None)
            }
            Selection::Fluids | Selection::Natural => return None,
            _ => (self.name_of(selection), "", None),
        };
        Some(ListedEntity { selection, kind, name: name.into(), at, health })
    }
}
