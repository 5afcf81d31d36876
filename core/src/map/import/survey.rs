//! Looking through a whole world for the places worth opening.

use std::path::Path;

use super::builder::cells_in_order;
use super::chunk::Chunk;
use super::entities::is_in_a_world;
use super::kind_names::name_of;
use super::level::Level;
use super::mobs::custom_name;
use super::nbt::Tag;
use super::region::{RegionFile, chunks_of};
use super::spawners;
use super::world_folder::WorldFolder;
use crate::map::{MapError, printable};
use crate::math::{BlockBox, BlockPos, named_enum};
use crate::rules::{Dimension, Rules, bare_name};
use crate::threads;
use crate::world::section_cells;

named_enum! {
    PlaceKind {
        Player = "player",
        Spawner = "spawner",
        Villager = "villager",
        NamedMob = "named mob",
        Portal = "portal",
        Bed = "bed",
        /// One finished chunk of each region, so that every world has a place to open.
        Terrain = "terrain",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub kind: PlaceKind,
    /// What a spawner makes, a villager's profession, a mob's name or a block's.
    pub name: String,
    pub at: BlockPos,
}

/// The places of one dimension, and a message for each part of it that could not be read.
#[derive(Debug)]
pub struct Places {
    pub dimension: Dimension,
    pub places: Vec<Place>,
    pub unread: Vec<String>,
    /// The box round all finished chunks that were looked at.
    pub generated: Option<BlockBox>,
}

/// Only the sorts asked for, by sort. `progress` is called for each region that is done, with the number of regions in all.
pub fn places_in_world(
    path: &Path,
    rules: &'static Rules,
    wanted: &[PlaceKind],
    progress: &(dyn Fn(usize) + Sync),
) -> Result<Places, MapError> {
    let folder = WorldFolder::locate(path)
        .map_err(|message| MapError::new(&path.display().to_string(), message))?;
    let (regions, wants) =
        (folder.regions(), |kinds: &[PlaceKind]| kinds.iter().any(|kind| wanted.contains(kind)));
    let search = |&region: &[i32; 2]| {
        let (mut places, mut unread, mut terrain) = (Vec::new(), Vec::new(), Vec::new());
        let entities = folder.entities_file(region).filter(|path| path.is_file());
        // Before 1.17 the entities are in the chunks of blocks.
        let blocks = folder.blocks_file(region).filter(|_| {
            entities.is_none()
                || wants(&[
                    PlaceKind::Spawner,
                    PlaceKind::Portal,
                    PlaceKind::Bed,
                    PlaceKind::Terrain,
                ])
        });
        for path in blocks
            .into_iter()
            .chain(entities.filter(|_| wants(&[PlaceKind::Villager, PlaceKind::NamedMob])))
        {
            let Ok(Some(mut file)) =
                RegionFile::open(&path).map_err(|problem| unread.push(problem))
            else {
                continue;
            };
            for (at, chunk) in
                chunks_of(region).filter_map(|at| Some((at, file.chunk(at).transpose()?)))
            {
                let Ok(root) = chunk.map_err(|problem| unread.push(problem)) else { continue };
                let chunk = Chunk::of(Tag::root(&root));
                terrain.extend(
                    (chunk.is_finished() && chunk.sections().next().is_some()).then_some(at),
                );
                places.extend(spawners_in(chunk, rules).chain(chunk.entities().filter_map(mob)));
                places.extend(
                    chunk
                        .sections()
                        .filter(|_| wants(&[PlaceKind::Portal, PlaceKind::Bed]))
                        .flat_map(|section| blocks_in(chunk, at, section))
                        .flatten(),
                );
            }
        }
        let generated = terrain
            .iter()
            .map(|&[x, z]| section_cells(BlockPos::new(x, 0, z)))
            .reduce(BlockBox::union);
        places.extend(generated.and_then(|cells| middle_of(cells, &terrain)));
        progress(regions.len());
        (places, (unread, generated))
    };
    let (places, (unread, generated)): (Vec<_>, (Vec<_>, Vec<_>)) =
        threads::map(&regions, search).into_iter().unzip();
    let players = folder
        .root()
        .map(Level::read)
        .unwrap_or_default()
        .players
        .into_iter()
        .filter(|player| player.0 == folder.dimension);
    let mut places = Vec::from_iter(
        players
            .map(|(_, at)| Place { kind: PlaceKind::Player, name: String::new(), at: at.cell() })
            .chain(places.concat()),
    );
    places.retain(|place| wanted.contains(&place.kind));
    places.sort_by_key(|place| place.kind);
    Ok(Places {
        dimension: folder.dimension,
        places,
        unread: unread.concat(),
        generated: generated.into_iter().flatten().reduce(BlockBox::union),
    })
}

/// The chunk nearest to the middle of these, at the height of the sea.
fn middle_of(BlockBox { min, max }: BlockBox, chunks: &[[i32; 2]]) -> Option<Place> {
    let cells = chunks.iter().map(|&[x, z]| BlockPos::new(16 * x + 8, 64, 16 * z + 8));

    let at = cells.min_by_key(|cell| cell.manhattan(min.zip(max, i32::midpoint)))?;
    Some(Place { kind: PlaceKind::Terrain, name: format!("chunks: {}", chunks.len()), at })
}

fn spawners_in(chunk: Chunk, rules: &'static Rules) -> impl Iterator<Item = Place> {
    let all = chunk
        .block_entities()
        .filter(|&tags| matches!(name_of(tags, tags).as_deref(), Some("mob_spawner" | "spawner")));
    all.filter_map(move |tags| {
        let at = tags.cell()?;
        Some(Place {
            kind: PlaceKind::Spawner,
            name: spawners::read(tags, at, rules).label().to_owned(),
            at,
        })
    })
}

fn mob(tags: Tag) -> Option<Place> {
    let at = tags.get("Pos").vector().filter(|&at| is_in_a_world(at))?.cell();
    let (kind, own) = (name_of(tags, tags)?, custom_name(tags));
    let profession = tags
        .get("VillagerData")
        .get("profession")
        .string()
        .map(bare_name)
        .filter(|name| name != "none");
    let (kind, name) = match own {
        own if kind == "villager" => (PlaceKind::Villager, own.or(profession).unwrap_or_default()),
        own => (PlaceKind::NamedMob, format!("{} ({kind})", own.filter(|_| tags.has("Health"))?)),
    };
    Some(Place { kind, name: printable(&name), at })
}

/// The head of each bed of a section, and one block of any portal.
fn blocks_in(chunk: Chunk, [x, z]: [i32; 2], section: Tag) -> Option<Vec<Place>> {
    let sort = |entry: Tag| {
        let name = entry.string().or(entry.either(["Name", "id"]).string())?;
        let text = (name.contains("_bed") || name.contains("_portal")).then(|| entry.state())??;
        match &*text.name {
            "nether_portal" | "end_portal" => Some((PlaceKind::Portal, text.name)),
            _ => text
                .properties
                .contains(&("part".into(), "head".into()))
                .then_some((PlaceKind::Bed, text.name)),
        }
    };
    let sorts = Vec::from_iter(Chunk::palette(section).items().map(sort));
    sorts.iter().flatten().next()?;
    let (cells, indices) = (
        section_cells(BlockPos::new(x, Chunk::section_y(section).ok()?, z)),
        chunk.indices(section, sorts.len()).ok()?,
    );
    let place = |(index, at)| {
        sorts.get(indices.get(index))?.clone().map(|(kind, name)| Place { kind, name, at })
    };
    let (mut places, mut has_portal) = (
        Vec::from_iter(cells_in_order(cells.min, cells.size()).enumerate().filter_map(place)),
        false,
    );
    places.retain(|place| {
        place.kind != PlaceKind::Portal || !std::mem::replace(&mut has_portal, true)
    });
    Some(places)
}
