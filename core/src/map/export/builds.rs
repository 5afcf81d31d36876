//! Writing a map as a build that the game or its tools read.

use std::io::Write;
use std::path::Path;

use fastnbt::{ByteArray, IntArray, LongArray, SerOpts, Value};
use flate2::Compression;
use flate2::write::GzEncoder;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::contents::Contents;
use super::function;
use super::new_tags::doubles;
use crate::limits;
use crate::map::import::{Compound, Sorted, cells_in_order, compound, index_bits};
use crate::math::{BlockBox, BlockPos, named_enum};
use crate::rules::StateId;
use crate::sim::Scenario;

/// Up to this many cells a structure lists its air, and so clears the place where it is put.
const LARGEST_WITH_AIR: u64 = 48 * 48 * 48;
const MAX_STRUCTURE_BLOCKS: usize = 1_000_000;

named_enum! {
    /// By the ending of a file's name.
    BuildFormat { Litematic = "litematic", Sponge = "schem", Structure = "nbt", Function = "mcfunction" }
}

impl BuildFormat {
    pub fn of_path(path: &Path) -> Option<Self> {
        BuildFormat::named(path.extension()?.to_str()?)
    }
}

pub struct Exported {
    pub bytes: Vec<u8>,
    /// What the file holds, and where it goes in the game.
    pub summary: String,
    pub warnings: Vec<String>,
}

/// The blocks of a map's box, in the order of every format.
struct Build<'a> {
    contents: Contents<'a>,
    cells: BlockBox,
    /// Air comes first.
    palette: Vec<StateId>,
    indices: Vec<u16>,
}

/// `name` is what a litematic is listed as.
pub fn export(scenario: &Scenario, format: BuildFormat, name: &str) -> Result<Exported, String> {
    let contents = Contents::of(scenario);
    let mut warnings = contents.warnings();
    let (bytes, cells) = match format {
        BuildFormat::Function => return function::write(&contents),
        BuildFormat::Litematic => Build::of(contents)
            .map(|build| (pack("", &Sorted(&build.litematic(name))), build.cells))?,
        BuildFormat::Sponge => Build::of(contents)
            .map(|build| (pack("Schematic", &Sorted(&build.sponge())), build.cells))?,
        BuildFormat::Structure => {
            Build::of(contents).map(|build| (build.structure(), build.cells))?
        }
    };
    if format == BuildFormat::Structure && cells.volume() > LARGEST_WITH_AIR {
        warnings.push(
            "a structure this large leaves its air out, so it clears nothing where it is placed"
                .into(),
        );
    }
    let BlockPos { x, y, z } = cells.size();
    let corner = if scenario.is_cut_out {
        format!(", whose lowest corner is {} in the world", cells.min - scenario.import.shift)
    } else {
        String::new()
    };
    Ok(Exported { bytes: bytes?, summary: format!("{x} x {y} x {z} blocks{corner}"), warnings })
}

fn pack(root_name: &str, tags: &impl Serialize) -> Result<Vec<u8>, String> {
    let plain = fastnbt::to_bytes_with_opts(tags, SerOpts::new().root_name(root_name))
        .map_err(|error| error.to_string())?;
    let mut packer = GzEncoder::new(Vec::new(), Compression::default());
    packer.write_all(&plain).and_then(|()| packer.finish()).map_err(|error| error.to_string())
}

fn table<const N: usize>(tags: [(&str, Value); N]) -> Value {
    Value::Compound(compound(tags))
}

fn with<const N: usize>(mut tags: Compound, more: [(&str, Value); N]) -> Value {
    tags.extend(compound(more));
    Value::Compound(tags)
}

fn xyz(BlockPos { x, y, z }: BlockPos) -> [(&'static str, Value); 3] {
    [("x", x.into()), ("y", y.into()), ("z", z.into())]
}

fn ints(cell: BlockPos) -> Value {
    Value::List(<[i32; 3]>::from(cell).map(Value::Int).into())
}

impl<'a> Build<'a> {
    fn of(contents: Contents<'a>) -> Result<Self, String> {
        let world = &contents.scenario.world;
        let cells = world.bounds().ok_or("the map has no blocks")?;
        if cells.volume() > limits::VOLUME {
            return Err(format!(
                "its box has more than {} cells, which is the limit for a build",
                limits::VOLUME
            ));
        }
        let palette = Vec::from_iter([StateId::AIR].into_iter().chain(world.census().into_keys()));
        let places = FxHashMap::from_iter(palette.iter().copied().zip(0..=u16::MAX));
        let indices = cells_in_order(cells.min, cells.size())
            .map(|cell| places[&world.state(cell)])
            .collect();
        Ok(Build { contents, cells, palette, indices })
    }

    fn named_palette(&self) -> Value {
        let entry = |&state: &StateId| {
            let text = self.contents.text(state);
            let mut tags = compound([("Name", text.name.into())]);
            if !text.properties.is_empty() {
                tags.insert(
                    "Properties".into(),
                    Value::Compound(
                        text.properties
                            .into_iter()
                            .map(|(key, value)| (key, value.into()))
                            .collect(),
                    ),
                );
            }
            Value::Compound(tags)
        };
        Value::List(self.palette.iter().map(entry).collect())
    }

    fn block_entities(&self) -> impl Iterator<Item = (BlockPos, Compound)> {
        self.contents.block_entities().into_iter().map(|(cell, tags)| (cell - self.cells.min, tags))
    }

    /// Each has its `Pos`, from the build's corner.
    fn entities(&self) -> impl Iterator<Item = (BlockPos, Compound)> {
        self.contents.entities().into_iter().map(|(at, mut tags)| {
            let at = at - self.cells.min.corner();
            tags.insert("Pos".into(), doubles(at));
            (at.cell(), tags)
        })
    }

    fn litematic(&self, name: &str) -> Value {
        /// 1.20.5, whose items have components.
        const FIRST_OF_VERSION_7: i32 = 3837;
        let (bits, size) = (index_bits(self.palette.len(), 2), self.cells.size());
        let mut words = vec![0; (self.indices.len() * bits).div_ceil(64)];
        for (bit, &index) in (0..).step_by(bits).zip(&self.indices) {
            let shifted = u128::from(index) << (bit % 64);
            words[bit / 64] |= shifted as i64;
            if shifted >> 64 != 0 {
                words[bit / 64 + 1] |= (shifted >> 64) as i64;
            }
        }
        let region = table([
            ("Position", table(xyz(BlockPos::ZERO))),
            ("Size", table(xyz(size))),
            ("BlockStatePalette", self.named_palette()),
            ("BlockStates", Value::LongArray(LongArray::new(words))),
            (
                "TileEntities",
                Value::List(
                    self.block_entities().map(|(cell, tags)| with(tags, xyz(cell))).collect(),
                ),
            ),
            (
                "Entities",
                Value::List(self.entities().map(|(_, tags)| Value::Compound(tags)).collect()),
            ),
            ("PendingBlockTicks", Value::List(Vec::new())),
            ("PendingFluidTicks", Value::List(Vec::new())),
        ]);
        let Contents { scenario, version } = self.contents;
        // A string of NBT holds 65,535 bytes.
        let short = |text: &str| Value::String(text.chars().take(10_000).collect());
        let metadata = table([
            ("Name", short(if scenario.title.is_empty() { name } else { &scenario.title })),
            ("Author", "".into()),
            ("Description", short(&scenario.about)),
            ("RegionCount", 1.into()),
            ("EnclosingSize", table(xyz(size))),
            ("TotalVolume", Value::Int(self.indices.len() as i32)),
            (
                "TotalBlocks",
                Value::Int(self.indices.iter().filter(|&&index| index > 0).count() as i32),
            ),
            ("TimeCreated", Value::Long(0)),
            ("TimeModified", Value::Long(0)),
        ]);
        table([
            ("Version", Value::Int(if version < FIRST_OF_VERSION_7 { 6 } else { 7 })),
            ("SubVersion", 1.into()),
            ("MinecraftDataVersion", version.into()),
            ("Metadata", metadata),
            ("Regions", table([("main", region)])),
        ])
    }

    /// Version 2, which every WorldEdit since 1.13 reads.
    fn sponge(&self) -> Value {
        let mut data = Vec::new();
        for mut rest in self.indices.iter().copied() {
            while rest >= 0x80 {
                data.push((rest | 0x80) as i8);
                rest >>= 7;
            }
            data.push(rest as i8);
        }
        let array = |cell: BlockPos| Value::IntArray(IntArray::new(<[i32; 3]>::from(cell).into()));
        let with_id = |mut tags: Compound| {
            let id = tags.remove("id");
            tags.extend(id.map(|id| ("Id".into(), id)));
            tags
        };
        let palette = self
            .palette
            .iter()
            .zip(0..)
            .map(|(&state, index)| (self.contents.text(state).to_string(), Value::Int(index)));
        let size = self.cells.size();
        table([
            ("Version", 2.into()),
            ("DataVersion", self.contents.version.into()),
            ("Width", Value::Short(size.x as i16)),
            ("Height", Value::Short(size.y as i16)),
            ("Length", Value::Short(size.z as i16)),
            ("Offset", array(BlockPos::ZERO)),
            (
                "Metadata",
                table([("WEOffsetX", 0.into()), ("WEOffsetY", 0.into()), ("WEOffsetZ", 0.into())]),
            ),
            ("PaletteMax", Value::Int(self.palette.len() as i32)),
            ("Palette", Value::Compound(palette.collect())),
            ("BlockData", Value::ByteArray(ByteArray::new(data))),
            (
                "BlockEntities",
                Value::List(
                    self.block_entities()
                        .map(|(cell, tags)| with(with_id(tags), [("Pos", array(cell))]))
                        .collect(),
                ),
            ),
            (
                "Entities",
                Value::List(
                    self.entities().map(|(_, tags)| Value::Compound(with_id(tags))).collect(),
                ),
            ),
        ])
    }

    fn structure(&self) -> Result<Vec<u8>, String> {
        #[derive(Serialize)]
        struct Block<'a> {
            pos: Vec<i32>,
            state: i32,
            #[serde(skip_serializing_if = "Option::is_none")]
            nbt: Option<Sorted<'a>>,
        }
        #[derive(Serialize)]
        struct Structure<'a> {
            #[serde(rename = "DataVersion")]
            version: i32,
            size: Sorted<'a>,
            palette: Sorted<'a>,
            blocks: Vec<Block<'a>>,
            entities: Sorted<'a>,
        }

        let tags = FxHashMap::from_iter(
            self.block_entities().map(|(cell, tags)| (cell, Value::Compound(tags))),
        );
        let listed = cells_in_order(BlockPos::ZERO, self.cells.size())
            .zip(&self.indices)
            .filter(|pair| *pair.1 > 0 || self.cells.volume() <= LARGEST_WITH_AIR);
        let block = |(cell, &index): (BlockPos, &u16)| Block {
            pos: <[i32; 3]>::from(cell).into(),
            state: index.into(),
            nbt: tags.get(&cell).map(Sorted),
        };
        let blocks = Vec::from_iter(listed.map(block).take(MAX_STRUCTURE_BLOCKS + 1));
        if blocks.len() > MAX_STRUCTURE_BLOCKS {
            return Err(format!(
                "it has more than {MAX_STRUCTURE_BLOCKS} blocks, which is the limit for \
                 a structure: write a .litematic or a .schem"
            ));
        }
        let entity = |(cell, tags): (BlockPos, Compound)| {
            table([
                ("pos", tags["Pos"].clone()),
                ("blockPos", ints(cell)),
                ("nbt", Value::Compound(tags)),
            ])
        };
        let (size, palette, entities) = (
            ints(self.cells.size()),
            self.named_palette(),
            Value::List(self.entities().map(entity).collect()),
        );
        pack(
            "",
            &Structure {
                version: self.contents.version,
                size: Sorted(&size),
                palette: Sorted(&palette),
                blocks,
                entities: Sorted(&entities),
            },
        )
    }
}
