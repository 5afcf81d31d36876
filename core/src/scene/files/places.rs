//! Listing the places of a world, and opening one.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;

use super::load;
use crate::command::input::{MapFlags, offset_for};
use crate::command::progress::Progress;
use crate::command::{MapOptions, Monitor};
use crate::map::{self, PlaceKind};
use crate::math::{BOTTOM, BlockBox, BlockPos, TOP};
use crate::rules::{Dimension, Rules};
use crate::scene::Scene;
use crate::text::counted;

/// How far a box reaches from a place: across, and up and down. A villager minds sites within 48 blocks.
const WIDE: [i32; 2] = [48, 32];
const ROUND_A_SPAWNER: [i32; 2] = [24, 24];

/// A box of a world that can be opened.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub kind: &'static str,
    pub name: String,
    /// Where the cursor goes.
    pub at: BlockPos,
    dimension: Dimension,
    folder: PathBuf,
    cells: BlockBox,
}

impl Place {
    /// Its name, and its place in the game's order.
    pub fn dimension(&self) -> (&'static str, u8) {
        (self.dimension.name(), self.dimension as u8)
    }

    pub fn is_player(&self) -> bool {
        self.kind == PlaceKind::Player.name()
    }

    /// The box is cut to the heights that are held, once it has been moved into them.
    fn flags(&self, options: &MapOptions) -> Result<MapFlags> {
        // The other flags were about the first map's own places.
        let MapFlags { rules, seed, fluids, ai, live, biome, .. } = MapFlags::of(options)?;
        let up = offset_for(self.at);
        let [min, max] = [self.cells.min, self.cells.max]
            .map(|corner| corner.with_y(corner.y.clamp(BOTTOM - up, TOP - up)));
        let (region, offset) =
            (Some(BlockBox { min, max }), (up != 0).then_some(BlockPos::new(0, up, 0)));
        Ok(MapFlags { region, offset, rules, seed, fluids, ai, live, biome, ..MapFlags::default() })
    }
}

/// One dimension of a world.
struct Surveyed {
    folder: PathBuf,
    found: map::Places,
}

impl Surveyed {
    fn place(&self, kind: &'static str, at: BlockPos, cells: BlockBox) -> Place {
        Place {
            kind,
            name: String::new(),
            at,
            dimension: self.found.dimension,
            folder: self.folder.clone(),
            cells,
        }
    }

    /// The box ends where the world does.
    fn round(&self, kind: &'static str, at: BlockPos, [across, up]: [i32; 2]) -> Place {
        let cells =
            BlockBox { min: at.offset(-across, -up, -across), max: at.offset(across, up, across) };
        let generated = self.found.generated.map(|BlockBox { min, max }| BlockBox {
            min: min.with_y(cells.min.y),
            max: max.with_y(cells.max.y),
        });
        let cut = generated
            .filter(|whole| whole.contains(at))
            .and_then(|whole| whole.intersection(cells));
        self.place(kind, at, cut.unwrap_or(cells))
    }
}

/// What is worth opening in all the dimensions of a world.
pub struct Places {
    pub name: String,
    dimensions: Vec<Surveyed>,
}

/// The folders of a world's dimensions. A server keeps the Nether and the End beside its world.
fn folders_of(world: &Path) -> Vec<PathBuf> {
    let beside = ["_nether", "_the_end"].map(|ending| {
        world.with_file_name(format!("{}{ending}", world.file_name().unwrap_or_default().display()))
    });
    let others = beside.into_iter().filter(|folder| folder.join("level.dat").is_file());
    [world.into()]
        .into_iter()
        .chain(others)
        .flat_map(|folder| map::dimensions_of(&folder))
        .collect()
}

impl Places {
    /// The folder, if this names a world. A leading `~` is the home folder.
    pub fn world_named(name: &str) -> Option<PathBuf> {
        Some(map::expand_home(name)).filter(|path| map::is_world(path))
    }

    pub fn of(
        world: &Path,
        options: &MapOptions,
        monitor: Option<&dyn Monitor>,
    ) -> Result<Arc<Self>> {
        let rules = MapFlags::of(options)?.rules.unwrap_or(Rules::standard());
        let progress = Progress::start(monitor, "Reading", None);
        let count_region = |total: usize| {
            progress.set_total(total as u64);
            progress.advance(1);
        };
        let survey = |folder: PathBuf| {
            map::places_in_world(&folder, rules, PlaceKind::ALL, &count_region)
                .map(|found| Surveyed { folder, found })
        };
        let whole_path = world.canonicalize().unwrap_or(world.into());
        Ok(Arc::new(Places {
            name: whole_path.file_name().unwrap_or_default().display().to_string(),
            dimensions: folders_of(world).into_iter().map(survey).collect::<Result<_, _>>()?,
        }))
    }

    pub fn all(&self) -> impl Iterator<Item = Place> {
        self.dimensions.iter().flat_map(|dimension| {
            dimension.found.places.iter().map(|map::Place { kind, name, at }| {
                let reach = if *kind == PlaceKind::Spawner { ROUND_A_SPAWNER } else { WIDE };
                Place { name: name.clone(), ..dimension.round(kind.name(), *at, reach) }
            })
        })
    }

    /// One for each dimension.
    pub fn round(&self, at: BlockPos) -> Vec<Place> {
        self.dimensions.iter().map(|dimension| dimension.round("round this", at, WIDE)).collect()
    }

    /// One for each dimension.
    pub fn of_box(&self, cells: BlockBox) -> Vec<Place> {
        let at = cells.min.zip(cells.max, i32::midpoint);
        self.dimensions.iter().map(|dimension| dimension.place("this box", at, cells)).collect()
    }

    pub fn problem(&self) -> Option<String> {
        let unread =
            Vec::from_iter(self.dimensions.iter().flat_map(|dimension| &dimension.found.unread));
        let first = unread.first()?;
        Some(format!("{} could not be read. The first: {first}", counted(unread.len(), "part")))
    }

    /// With the cursor on the place, and what stands there selected.
    pub fn open(self: &Arc<Self>, place: &Place, options: &MapOptions) -> Result<Scene> {
        let flags = place.flags(options)?;
        let mut opened = load(&place.folder, &flags)?;
        if place.is_player() {
            opened.scenario.add_saved_player();
        }
        opened.name.clone_from(&self.name);
        let (mut scene, cell) =
            (Scene::new(opened, &flags)?, place.at + flags.offset.unwrap_or_default());
        scene.files.places = Some(self.clone());
        scene.select(scene.selection_at(cell));
        scene.camera.move_cursor(cell);
        scene.camera.zoom_to_blocks();
        Ok(scene)
    }
}
