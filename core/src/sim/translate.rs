//! The same scenario under another release's rules.

use rustc_hash::FxHashMap;

use super::{Mount, Scenario, SetupError};
use crate::flow::Settled;
use crate::rules::{MobKind, Rules, StateId};
use crate::world::World;

impl Scenario {
    /// A block that the other release lacks becomes an unknown one. A missing mob kind is an error.
    pub fn under(&self, rules: &'static Rules) -> Result<Scenario, SetupError> {
        let mut new = Scenario { world: World::new(rules), ..self.clone() };
        new.world.setting = self.world.setting;
        new.world.ungenerated = self.world.ungenerated.clone();
        new.world.biomes = self.world.biomes.clone();
        let mut known = FxHashMap::<StateId, StateId>::default();
        let mut translate = |world: &mut World, old: StateId| match known.get(&old) {
            Some(&state) => Ok(state),
            None => world
                .lenient_state(&self.world.text(old))
                .inspect(|&state| _ = known.insert(old, state)),
        };
        self.world.bounds().map(|bounds| new.world.include(bounds)).transpose()?;
        for (cell, old) in self.world.cells() {
            let state = translate(&mut new.world, old)?;
            new.world.set(cell, state)?;
        }
        for earlier in [&mut new.import.settled, &mut new.import.original] {
            let Some(old) = earlier.world() else { continue };
            let mut world = new.world.clone();
            for (cell, _) in
                [self.world.changes_since(old), old.changes_since(&self.world)].concat()
            {
                let state = translate(&mut new.world, old.state(cell))?;
                world.place(cell, state)?;
            }
            *earlier = Settled::of(&world);
        }
        for edit in &mut new.edits {
            edit.block = translate(&mut new.world, edit.block)?;
        }
        let same_kind =
            |kind: Option<&MobKind>| kind.map(|kind| rules.mob_kind(kind.name)).transpose();
        for mob in &mut new.mobs {
            mob.kind = rules.mob_kind(mob.kind.name)?;
            if let Some(mount) = same_kind(mob.mount())? {
                mob.riding = Some(Mount::Mob(mount));
            }
        }
        for entry in new
            .spawners
            .iter_mut()
            .flat_map(|(spec, _)| spec.first.iter_mut().chain(&mut spec.potentials))
        {
            entry.kind = rules.mob_kind(entry.name()).map_err(|unknown| unknown.name);
            (entry.riding, entry.carrying) = (same_kind(entry.riding)?, same_kind(entry.carrying)?);
        }
        Ok(new)
    }
}
