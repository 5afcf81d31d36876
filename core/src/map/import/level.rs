//! What a world keeps outside its chunks: its seed, its spawn and its players.

use std::fs::File;
use std::path::Path;

use fastnbt::Value;
use sha2::{Digest, Sha256};

use super::entities::is_in_a_world;
use super::nbt::Tag;
use super::unpack;
use crate::map::read_limited;
use crate::math::{BlockPos, Vec3};
use crate::rules::{Dimension, bare_name};
use crate::world::check_position;
const MAX_FILE_BYTES: u64 = 16 << 20;
/// A server may have seen many thousands.
const MAX_PLAYERS: usize = 64;

#[derive(Default)]
pub struct Level {
    pub seed: Option<i64>,
    pub spawn: Option<BlockPos>,
    /// The owner of a single-player world; else the players of a server, the latest seen first.
    pub players: Vec<(Dimension, Vec3)>,
}

fn read_file(path: &Path) -> Option<Value> {
    let bytes =
        read_limited("", File::open(path).ok().filter(|_| path.is_file())?, MAX_FILE_BYTES).ok()?;
    unpack::binary(&bytes).ok()?
}

fn player(tags: Tag) -> Option<(Dimension, Vec3)> {
    let dimension = match (
        tags.get("Dimension").string().map(bare_name).as_deref(),
        tags.get("Dimension").int(),
    ) {
        (Some("overworld"), _) | (None, Some(0) | None) => Dimension::Overworld,
        (Some("the_nether"), _) | (_, Some(-1)) => Dimension::Nether,
        (Some("the_end"), _) | (_, Some(1)) => Dimension::End,
        _ => return None,
    };
    Some((dimension, tags.get("Pos").vector().filter(|&at| is_in_a_world(at))?))
}

fn saved_players(root: &Path) -> Vec<(Dimension, Vec3)> {
    let files = ["players/data", "playerdata"]
        .into_iter()
        .filter_map(|folder| root.join(folder).read_dir().ok())
        .flatten()
        .flatten();
    let mut paths = Vec::from_iter(
        files
            .map(|file| file.path())
            .filter(|path| path.extension().is_some_and(|ending| ending == "dat")),
    );
    paths.sort_by_cached_key(|path| {
        (std::cmp::Reverse(path.metadata().and_then(|file| file.modified()).ok()), path.clone())
    });
    paths.iter().take(MAX_PLAYERS).filter_map(|path| player(Tag::root(&read_file(path)?))).collect()
}

impl Level {
    /// `root` is the folder of `level.dat`. What is missing or unreadable is left unknown.
    pub fn read(root: &Path) -> Self {
        let [level, settings] = ["level.dat", "data/minecraft/world_gen_settings.dat"]
            .map(|name| read_file(&root.join(name)).unwrap_or(Value::Byte(0)));
        let data = Tag::root(&level).get("Data");
        let seeds = [
            Tag::root(&settings).get("data").get("seed"),
            data.get("WorldGenSettings").get("seed"),
            data.get("RandomSeed"),
        ];
        let old_spawn = || {
            Some(BlockPos::new(
                data.get("SpawnX").int()?,
                data.get("SpawnY").int()?,
                data.get("SpawnZ").int()?,
            ))
        };
        Level {
            seed: seeds.into_iter().find_map(Tag::long),
            spawn: data
                .get("spawn")
                .get("pos")
                .cell()
                .or_else(old_spawn)
                .filter(|&cell| check_position(cell).is_ok()),
            players: player(data.get("Player"))
                .map_or_else(|| saved_players(root), |owner| vec![owner]),
        }
    }
}

/// The seed as the choice of biomes uses it.
pub fn zoom_seed(seed: i64) -> i64 {
    i64::from_le_bytes(Sha256::digest(seed.to_le_bytes()).as_chunks().0[0])
}
