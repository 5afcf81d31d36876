//! Placing blocks, and adding, changing and removing what a map lists.

use anyhow::{Context, Error, Result, bail, ensure};

use super::{Overlay, Scene, Selection};
use crate::map::{Listed, set_key};
use crate::math::{BlockPos, Face, Vec3};
use crate::rules::{StateId, StateText};
use crate::sim::{
    DestinationSpec, Edit, MobSpec, MoveOrderSpec, NameIndex, PlayerSpec, Scenario, TntSpec,
};
use crate::spawn::{Entry, SpawnerSpec};
use crate::trace::EntityId;
use crate::world::{World, changes_to_place};

/// Takes away the orders to chase a name that no longer stands for anything.
fn drop_lost_chases(scenario: &mut Scenario) {
    let before = scenario.clone();
    let name_index = NameIndex::of(&before);
    let is_lost = |order: &mut MoveOrderSpec| matches!(&order.destination, DestinationSpec::Chase(name) if name_index.find(name).is_none());
    let of_spawners = scenario.spawners.iter_mut().map(|spawner| &mut spawner.1);
    for order in scenario.mobs.iter_mut().map(|mob| &mut mob.order).chain(of_spawners) {
        order.take_if(is_lost);
    }
}

fn set_destination(
    scenario: &mut Scenario,
    listed: Listed,
    destination: DestinationSpec,
) -> Result<()> {
    match listed {
        Listed::Mob(index) => scenario.mobs[index].set_destination(destination),
        Listed::Spawner(index) => {
            let order =
                scenario.spawners[index].1.get_or_insert(MoveOrderSpec::new(destination.clone()));
            order.destination = destination;
        }
        _ => bail!("Only a mob or a spawner takes a goal. Tab selects one."),
    }
    Ok(())
}

fn put_spawner(
    scenario: &mut Scenario,
    index: usize,
    spawner: (SpawnerSpec, Option<MoveOrderSpec>),
) -> Result<()> {
    let at = spawner.0.at;
    ensure!(
        scenario.spawners.iter().all(|other| other.0.at != at),
        "There is a spawner at {at} already."
    );
    if !spawner.0.minecart {
        scenario.world.place(at, scenario.rules().blocks().builtin("spawner"))?;
    }
    scenario.spawners.insert(index, spawner);
    Ok(())
}

fn take_spawner(
    scenario: &mut Scenario,
    index: usize,
) -> Result<(SpawnerSpec, Option<MoveOrderSpec>)> {
    let spawner = scenario.spawners.remove(index);
    if !spawner.0.minecart {
        scenario.world.place(spawner.0.at, StateId::AIR)?;
    }
    Ok(spawner)
}

impl Scene {
    /// After tick 0 this becomes an `[[edit]]` of the present tick, and the future is made anew.
    pub fn place_block(&mut self, name: &str) -> Result<()> {
        let (cell, tick, text) = (self.camera.cursor, self.present(), StateText::parse(name)?);
        let state = self.world().rules().blocks().resolve(&text)?;
        let changes = changes_to_place(self.world(), cell, state, &text)?;
        ensure!(!changes.is_empty(), "{cell} is {} already.", self.world().name_at(cell));
        let mut scenario = self.scenario().clone();
        for (at, block) in changes {
            if tick > 0 {
                scenario.schedule(Edit::once(tick, at, block));
            } else {
                scenario.world.place(at, block)?;
                let is_same_block = self.world().name_at(at) == self.world().name(block);
                scenario.drop_block_entities(|cell| cell == at && !is_same_block);
            }
        }
        let what = match state {
            StateId::AIR => format!("Removed the {} at {cell}", self.world().name_at(cell)),
            _ => format!("Placed {} at {cell}", self.world().name(state)),
        };
        let is_wet = |world: &World| {
            Face::ALL
                .map(|face| cell + face.step())
                .into_iter()
                .chain([cell])
                .any(|cell| world.block(cell).fluid.is_some())
        };
        let stirs =
            is_wet(self.world()) || self.world().rules().blocks().block(state).fluid.is_some();
        let mut what = if tick > 0 { format!("{what} in tick {tick}") } else { what };
        if stirs && self.state().bookings.is_flowing() {
            self.overlay =
                if self.overlay == Overlay::Drift { Overlay::Drift } else { Overlay::Flow };
        } else if stirs {
            what += ". Fluids are frozen here: `:fluids flow` lets them move";
        }
        self.replace(scenario, what, tick)
    }

    fn listed(&self, selection: Option<Selection>) -> Result<Listed> {
        let (mobs, first_player) = (self.scenario().mobs.len(), self.scenario().first_player_id());
        Ok(match selection.context("Nothing is selected. a adds a mob at the cursor.")? {
            Selection::Entity(id) if id.index() < mobs => Listed::Mob(id.index()),
            Selection::Entity(id) if id.index() < first_player => Listed::Tnt(id.index() - mobs),
            Selection::Entity(id) if id.index() - first_player < self.scenario().players.len() => {
                Listed::Player(id.index() - first_player)
            }
            Selection::Spawner(index) => Listed::Spawner(index),
            Selection::Sweep(index) => Listed::Sweep(index),
            other => bail!(
                "The map does not list {} by itself, so it cannot be changed.",
                self.name_of(other)
            ),
        })
    }

    fn selection_name(&self) -> String {
        self.selection.map(|selection| self.name_of(selection)).unwrap_or_default()
    }

    /// Removes what stands at the cursor, or else the block there, or else the collector.
    pub fn remove_at_cursor(&mut self) -> Result<()> {
        let cursor = self.camera.cursor;
        let standing =
            self.selection_at(cursor).filter(|&selection| self.listed(Some(selection)).is_ok());
        match standing.filter(|&selection| {
            self.cell_of(selection) == Some(cursor) || self.world().block(cursor).is_air()
        }) {
            Some(selection) => self.remove(Some(selection)),
            None => {
                match self.scenario().collectors.iter().rposition(|cells| cells.contains(cursor)) {
                    Some(index) if self.world().block(cursor).is_air() => {
                        self.edit("Removed the collector".into(), |scenario| {
                            scenario.collectors.remove(index);
                            Ok(())
                        })
                    }
                    _ => self.place_block("air"),
                }
            }
        }
    }

    pub fn remove(&mut self, selection: Option<Selection>) -> Result<()> {
        let listed = self.listed(selection)?;
        self.selection = selection;
        let what = format!("Removed {}", self.selection_name());
        // Those after it in the lists get new ids.
        self.selection = None;
        self.edit(what, |scenario| {
            match listed {
                Listed::Mob(index) => _ = scenario.mobs.remove(index),
                Listed::Tnt(index) => _ = scenario.tnt.remove(index),
                Listed::Player(index) => _ = scenario.players.remove(index),
                Listed::Spawner(index) => _ = take_spawner(scenario, index)?,
                Listed::Sweep(index) => _ = scenario.sweeps.remove(index),
                Listed::Crowd(_) | Listed::Natural | Listed::Setting => {}
            }
            drop_lost_chases(scenario);
            Ok(())
        })
    }

    pub fn move_selection(&mut self, to: BlockPos) -> Result<()> {
        let (listed, feet) = (self.listed(self.selection)?, self.feet_at(to));
        self.edit(format!("Moved {} to {to}", self.selection_name()), |scenario| {
            match listed {
                Listed::Mob(index) => {
                    (scenario.mobs[index].at, scenario.mobs[index].on_ground) = (feet, None);
                }
                Listed::Tnt(index) => scenario.tnt[index].at = feet,
                Listed::Player(index) => scenario.players[index].at = feet,
                Listed::Sweep(index) => scenario.sweeps[index].sweep.at = feet,
                Listed::Crowd(_) | Listed::Natural | Listed::Setting => {}
                Listed::Spawner(index) => {
                    let (spec, order) = take_spawner(scenario, index)?;
                    put_spawner(scenario, index, (SpawnerSpec { at: to, ..spec }, order))?;
                }
            }
            Ok(())
        })
    }

    /// In a cell with a slab or a carpet, an entity stands on that.
    fn feet_at(&self, cell: BlockPos) -> Vec3 {
        self.world().standing_place(cell.bottom_centre())
    }

    /// Gives an aim to the selected mob, or to what the selected spawner makes.
    pub fn set_goal(&mut self, cell: BlockPos) -> Result<()> {
        let listed = self.listed(self.selection)?;
        self.edit(format!("Set the goal to {cell}"), |scenario| {
            let Listed::Mob(index) = listed else {
                return set_destination(scenario, listed, DestinationSpec::Goto(cell));
            };
            scenario.mobs[index].send_to(&scenario.world, cell);
            Ok(())
        })
    }

    /// `name` may be the id of a mob that has no name yet.
    pub fn chase(&mut self, name: &str) -> Result<()> {
        let listed = self.listed(self.selection)?;
        self.edit(format!("Set it to chase {name}"), |scenario| {
            let destination = DestinationSpec::Chase(scenario.name_for_chasing(name)?);
            set_destination(scenario, listed, destination)
        })
    }

    pub fn rename(&mut self, name: &str) -> Result<()> {
        let Listed::Mob(index) = self.listed(self.selection)? else {
            bail!("Only a mob takes a name.")
        };
        ensure!(
            NameIndex::of(self.scenario()).find(name).is_none(),
            "Another mob or player has this name."
        );
        self.edit(format!("Named it {name}"), |scenario| {
            let old = scenario.mobs[index].name.replace(name.into()).map(DestinationSpec::Chase);
            let orders = scenario.mobs.iter_mut().map(|mob| &mut mob.order);
            for order in
                orders.chain(scenario.spawners.iter_mut().map(|spawner| &mut spawner.1)).flatten()
            {
                if Some(&order.destination) == old.as_ref() {
                    order.destination = DestinationSpec::Chase(name.into());
                }
            }
            Ok(())
        })
    }

    pub fn change_kind(&mut self, name: &str) -> Result<()> {
        let (listed, kind) = (self.listed(self.selection)?, self.world().rules().mob_kind(name)?);
        self.edit(format!("Changed the kind to {}", kind.name), |scenario| {
            match listed {
                Listed::Mob(index) => {
                    let mob = &mut scenario.mobs[index];
                    mob.kind = kind;
                    if let Some(MoveOrderSpec { destination: DestinationSpec::Use(cell), .. }) =
                        mob.order
                    {
                        mob.send_to(&scenario.world, cell);
                    }
                }
                Listed::Spawner(index) => {
                    let spec = &mut scenario.spawners[index].0;
                    (spec.first, spec.potentials) = (Some(Entry::of(Ok(kind))), Vec::new());
                }
                _ => bail!("Only a mob or a spawner has a kind to change. Tab selects one."),
            }
            Ok(())
        })
    }

    /// Adds something at the cursor, and selects it.
    fn add(
        &mut self,
        name: &str,
        new: Selection,
        change: impl FnOnce(&mut Scenario) -> Result<()>,
    ) -> Result<()> {
        let what = format!("Added {name} at {}", self.camera.cursor);
        self.edit(what.clone(), change)?;
        self.select(Some(new));
        self.say(format!("{what}."));
        Ok(())
    }

    pub fn add_mob(&mut self, name: &str) -> Result<()> {
        let mob =
            MobSpec::new(self.world().rules().mob_kind(name)?, self.feet_at(self.camera.cursor));
        self.add(
            &mob.kind.with_article(),
            Selection::Entity(EntityId(self.scenario().mobs.len() as u32)),
            |scenario| {
                scenario.mobs.push(mob);
                Ok(())
            },
        )
    }

    pub fn add_player(&mut self) -> Result<()> {
        let id = self.scenario().first_player_id() + self.scenario().players.len();
        let player = PlayerSpec { at: self.feet_at(self.camera.cursor), name: None };
        self.add("a player", Selection::Entity(EntityId(id as u32)), |scenario| {
            scenario.players.push(player);
            Ok(())
        })
    }

    pub fn add_tnt(&mut self) -> Result<()> {
        let tnt = TntSpec { at: self.feet_at(self.camera.cursor), motion: Vec3::ZERO, fuse: 80 };
        self.add(
            "lit TNT",
            Selection::Entity(EntityId(self.scenario().first_player_id() as u32)),
            |scenario| {
                scenario.tnt.push(tnt);
                Ok(())
            },
        )
    }

    /// Whose keys `:set` sets: the selection's, or else only the map's own.
    pub(super) fn keyed(&self) -> Listed {
        let crowds = &self.state().crowds.specs;
        match (self.selection, self.unit()) {
            (Some(Selection::Natural), _) => Listed::Natural,
            (_, Some(unit)) => crowds
                .iter()
                .position(|spec| std::ptr::eq(spec, unit.spec))
                .map_or(Listed::Setting, Listed::Crowd),
            _ => self.listed(self.selection).unwrap_or(Listed::Setting),
        }
    }

    pub fn set_key(&mut self, key: &str, value: &str) -> Result<()> {
        let (listed, what) = (self.keyed(), if value.is_empty() { "its default" } else { value });
        self.edit(format!("Set `{key}` to {what}"), |scenario| {
            set_key(scenario, listed, key, value).map_err(Error::msg)
        })
    }

    pub fn add_spawner(&mut self, name: &str) -> Result<()> {
        let (kind, index) = (self.world().rules().mob_kind(name)?, self.scenario().spawners.len());
        let spec = SpawnerSpec {
            first: Some(Entry::of(Ok(kind))),
            ..SpawnerSpec::new(self.camera.cursor)
        };
        self.add(
            &format!("{} spawner", kind.with_article()),
            Selection::Spawner(index),
            |scenario| put_spawner(scenario, index, (spec, None)),
        )
    }
}
