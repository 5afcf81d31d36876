//! What a world says besides its blocks: biomes, structures, its seed, its player and its villagers.

use std::fs::{self, File};
use std::path::Path;

use fastanvil::Region;
use fastnbt::{IntArray, LongArray, Value, nbt};
use mobstep_core::testing::explain::{Survey, held_sites};
use mobstep_core::testing::map::{PlaceKind, places_in_world, warnings};
use mobstep_core::testing::math::BlockPos;
use mobstep_core::testing::rules::{Category, Profession, Rules};
use mobstep_core::testing::sim::{Scratch, State};
use mobstep_core::testing::village::villagers;

use crate::builds::load_world;
use crate::samples::{gzip, plain};
fn write_region(folder: &Path, chunks: &[(usize, Value)]) {
    fs::create_dir_all(folder).unwrap();
    let file =
        File::options().read(true).write(true).create_new(true).open(folder.join("r.0.0.mca"));
    let mut region = Region::create(file.unwrap()).unwrap();
    chunks.iter().for_each(|(x, root)| region.write_chunk(*x, 0, &plain(root)).unwrap());
}

/// A stone section with desert in its west half, a hut that begins in the chunk beside it, and a farmer.
fn write_world(folder: &Path) {
    let biomes = nbt!({ "palette": ["minecraft:desert", "minecraft:swamp"], "data": LongArray::new(vec![0xCCCC_CCCC_CCCC_CCCCu64.cast_signed()]) });
    let sections = [
        nbt!({ "Y": 0i8, "block_states": { "palette": [{ "Name": "stone" }] }, "biomes": biomes }),
    ];
    let own = nbt!({ "DataVersion": 3955, "sections": sections, "structures": { "References": { "minecraft:swamp_hut": LongArray::new(vec![1]) } } });
    let hut = nbt!({ "Children": [{ "BB": IntArray::new(vec![13, 16, 0, 20, 22, 4]) }] });
    write_region(
        &folder.join("region"),
        &[
            (0, own),
            (
                1,
                nbt!({ "DataVersion": 3955, "structures": { "starts": { "minecraft:swamp_hut": hut } } }),
            ),
        ],
    );
    let memories =
        nbt!({ "minecraft:home": { "value": { "pos": IntArray::new(vec![3, 15, 3]) } } });
    let farmer = nbt!({ "id": "villager", "Pos": [2.5, 16.0, 9.5], "VillagerData": { "profession": "minecraft:farmer" }, "Brain": { "memories": memories } });
    write_region(&folder.join("entities"), &[(0, nbt!({ "Entities": [farmer] }))]);
    let player = nbt!({ "Pos": [8.5, 60.0, 8.5], "Dimension": "minecraft:overworld" });
    fs::write(
        folder.join("level.dat"),
        gzip(&plain(
            &nbt!({ "Data": { "WorldGenSettings": { "seed": (-7i64) }, "Player": player } }),
        )),
    )
    .unwrap();
}

#[test]
fn a_world_supplies_its_biomes_structures_seed_and_player() {
    let folder = tempfile::tempdir().unwrap();
    write_world(folder.path());
    let mut scenario = load_world(folder.path(), [15, 20, 15]).unwrap();
    assert!(scenario.players.is_empty());
    scenario.go_live();
    assert_eq!(
        (scenario.natural_spec().world_seed.cast_signed(), scenario.players[0].at.y),
        (-7, 60.0)
    );
    assert_eq!(
        [3, 12].map(|x| scenario.world.biome(BlockPos::new(x, 8, 8)).name),
        ["desert", "swamp"]
    );
    let list =
        Survey::new(&scenario, &scenario.world).list(BlockPos::new(14, 16, 2), Category::Monster);
    assert_eq!(Vec::from_iter(list.iter().map(|entry| entry.kind)), ["witch"]);
    assert!(
        warnings(&scenario)
            .iter()
            .any(|warning| warning.contains("saved by 1.21") && warning.contains("--rules 1.21"))
    );
}

#[test]
fn a_saved_villager_keeps_its_profession_and_a_bed_that_is_gone_is_flagged() {
    let folder = tempfile::tempdir().unwrap();
    write_world(folder.path());
    let scenario = load_world(folder.path(), [15, 20, 15]).unwrap();
    let state = State::placed(&scenario).unwrap();
    let farmer = &villagers(&scenario, &state)[0];
    let held = held_sites(&state, farmer, &mut Scratch::default());
    assert_eq!(
        (farmer.spec.profession, held[0].at.into(), held[0].usable),
        (Profession::Farmer, [3, 15, 3], Some(false))
    );
    let found =
        places_in_world(folder.path(), Rules::standard(), PlaceKind::ALL, &|_| {}).unwrap().places;
    assert_eq!(
        Vec::from_iter(found.iter().map(|place| (place.kind, &*place.name))),
        [
            (PlaceKind::Player, ""),
            (PlaceKind::Villager, "farmer"),
            (PlaceKind::Terrain, "chunks: 1")
        ]
    );
}
