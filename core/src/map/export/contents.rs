//! What goes into a build of any format: the names of its blocks, its block entities and its entities.
//!
//! A build is written for the release that saved it, so that the game upgrades the kept tags as it would have.

use std::collections::BTreeMap;

use super::new_tags::{self, namespaced};
use crate::map::import::Compound;
use crate::math::{BlockPos, Vec3};
use crate::rules::{Role, StateId, StateText, block_name_in};
use crate::sim::{MobSpec, Nbt, SavedEntity, Scenario};
use crate::spawn::SpawnerSpec;

/// 1.13, the first release with block states by name.
const FLAT: i32 = 1519;
const SMOOTH_SLABS: i32 = 1802;
const TALL_WALLS: i32 = 2503;
const FILLED_CAULDRONS: i32 = 2679;

pub struct Contents<'a> {
    pub scenario: &'a Scenario,
    pub version: i32,
}

fn unpack(tags: &Nbt) -> Compound {
    fastnbt::from_bytes(tags).unwrap_or_default()
}

/// Lays over saved tags only those that a change has touched, so that all else stays as it came.
fn amend(mut saved: Compound, before: Compound, mut after: Compound) -> Compound {
    saved.retain(|key, _| !before.contains_key(key) || after.contains_key(key));
    after.retain(|key, value| before.get(key) != Some(value));
    saved.extend(after);
    saved
}

/// Older litematics leave out a block entity's id.
fn block_entity_id(block: &str) -> &str {
    const BY_ENDING: [(&str, &str); 11] = [
        ("hanging_sign", "hanging_sign"),
        ("_sign", "sign"),
        ("_bed", "bed"),
        ("_banner", "banner"),
        ("_skull", "skull"),
        ("_head", "skull"),
        ("shulker_box", "shulker_box"),
        ("campfire", "campfire"),
        ("bee_nest", "beehive"),
        ("command_block", "command_block"),
        ("moving_piston", "piston"),
    ];
    let block = if block == "spawner" { "mob_spawner" } else { block };
    BY_ENDING.iter().find(|entry| block.ends_with(entry.0)).map_or(block, |entry| entry.1)
}

impl<'a> Contents<'a> {
    pub fn of(scenario: &'a Scenario) -> Self {
        let version = scenario
            .import
            .data_version
            .map_or(*scenario.rules().data_versions.end(), |version| version.max(FLAT));
        Contents { scenario, version }
    }

    /// A state as the game of this data version names it.
    pub fn text(&self, state: StateId) -> StateText {
        let StateText { name, mut properties } = self.scenario.world.text(state);
        let name = match name.as_str() {
            "smooth_stone_slab" if self.version < SMOOTH_SLABS => "stone_slab",
            "water_cauldron" if self.version < FILLED_CAULDRONS => "cauldron",
            name => block_name_in(self.version, name),
        };
        if name.ends_with("_wall") && self.version < TALL_WALLS {
            for (_, value) in &mut properties {
                *value =
                    value.replace("none", "false").replace("low", "true").replace("tall", "true");
            }
        }
        StateText { name: namespaced(name), properties }
    }

    pub fn warnings(&self) -> Vec<String> {
        let Scenario { import, edits, world, .. } = self.scenario;
        let has_tags =
            !import.tags.get().block_entities.is_empty() || !import.tags.get().entities.is_empty();
        let all = [
            (
                has_tags && import.data_version.is_some_and(|version| version < FLAT),
                "the build is from before 1.13. Its blocks get today's names, but its \
                 block entities and entities keep their old tags, which the game may not \
                 read",
            ),
            (
                !edits.is_empty(),
                "the blocks are those before tick 1, without the map's later edits",
            ),
            (!world.ungenerated.is_empty(), "the chunks that are not generated are written as air"),
        ];
        all.into_iter().filter(|warning| warning.0).map(|warning| warning.1.into()).collect()
    }

    pub fn block_entities(&self) -> BTreeMap<BlockPos, Compound> {
        let (world, saved) =
            (&self.scenario.world, &self.scenario.import.tags.get().block_entities);
        let is_kept = |cell: BlockPos, block: &str| {
            block_name_in(self.version, world.name_at(cell)) == block_name_in(self.version, block)
        };
        let mut all = BTreeMap::new();
        for (&cell, saved) in saved.iter().filter(|(cell, saved)| is_kept(**cell, &saved.block)) {
            let tags = all.entry(cell).or_insert(unpack(&saved.tags));
            tags.entry("id".into())
                .or_insert_with(|| namespaced(block_entity_id(&saved.block)).into());
        }
        for (spec, _) in self
            .scenario
            .spawners
            .iter()
            .filter(|(spec, _)| !spec.minecart && world.block(spec.at).role == Role::Spawner)
        {
            let after = new_tags::spawner(spec, self.version);
            let tags = match (
                all.remove(&spec.at),
                saved.get(&spec.at).and_then(|saved| saved.spawner.as_deref()),
            ) {
                (Some(tags), Some(before)) => {
                    amend(tags, new_tags::spawner(before, self.version), after)
                }
                // A spawner that came with no tags goes with none.
                _ if *spec == SpawnerSpec::new(spec.at) => continue,
                _ => after,
            };
            all.insert(spec.at, tags);
        }
        all
    }

    /// A saved entity, if its mobs are still those that its tags describe.
    fn kept(&self, saved: &SavedEntity, mobs: &[&MobSpec]) -> Option<(Vec3, Compound)> {
        let tags = |mob| new_tags::stack(mob, self.version);
        match (&saved.mobs[..], mobs) {
            ([before], &[after])
                if before.riding.is_none()
                    && after.riding.is_none()
                    && before.kind.name == after.kind.name =>
            {
                let at = if after.at == before.at { saved.at } else { after.at };
                Some((at, amend(unpack(&saved.tags), tags(before), tags(after))))
            }
            (before, after) => {
                let is_there = |old: &MobSpec| {
                    after.iter().any(|new| {
                        new.at == old.at
                            && new_tags::stack(new, self.version)
                                == new_tags::stack(old, self.version)
                    })
                };
                (before.len() == after.len() && before.iter().all(is_there))
                    .then(|| (saved.at, unpack(&saved.tags)))
            }
        }
    }

    /// Each with its place in the map. Players and crowds are no part of a build.
    pub fn entities(&self) -> Vec<(Vec3, Compound)> {
        /// Takes an entry out of a list, and says whether it was there.
        fn take<T>(list: &mut Vec<T>, is_it: impl Fn(&T) -> bool) -> bool {
            list.iter().position(is_it).map(|place| list.remove(place)).is_some()
        }
        let (scenario, version) = (self.scenario, self.version);
        let mut mobs = BTreeMap::<_, Vec<_>>::new();
        scenario.mobs.iter().for_each(|mob| mobs.entry(mob.saved_as).or_default().push(mob));
        let (mut tnt, mut solids, mut all) =
            (scenario.tnt.clone(), scenario.solids.clone(), Vec::new());
        let mut carts = Vec::from_iter(
            scenario.spawners.iter().map(|spawner| &spawner.0).filter(|spec| spec.minecart),
        );
        for (place, saved) in (0..).zip(&scenario.import.tags.get().entities) {
            if let Some(kept) = self.kept(saved, mobs.get(&Some(place)).map_or(&[], Vec::as_slice))
                && saved.tnt.is_none_or(|own| take(&mut tnt, |other| *other == own))
                && saved.solid.is_none_or(|own| take(&mut solids, |other| *other == own))
                && (!saved.is_spawner_cart || take(&mut carts, |cart| cart.at == saved.at.cell()))
            {
                mobs.remove(&Some(place));
                all.push(kept);
            }
        }
        all.extend(mobs.values().flatten().map(|mob| (mob.at, new_tags::stack(mob, version))));
        all.extend(tnt.iter().map(|tnt| (tnt.at, new_tags::tnt(tnt, version))));
        all.extend(solids.iter().map(|solid| (solid.at, new_tags::solid(solid, version))));
        all.extend(
            carts.iter().map(|cart| (cart.at.bottom_centre(), new_tags::spawner(cart, version))),
        );
        all
    }
}
