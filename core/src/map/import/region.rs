//! The chunks of a world's region files.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use fastanvil::Region;
use fastnbt::Value;
use flate2::read::{GzDecoder, ZlibDecoder};

use super::{Outcome, unpack};

const SECTOR: u64 = 4096;
/// The format has one byte for a chunk's length in sectors.
const MAX_PACKED_BYTES: u64 = 255 * SECTOR;
const MAX_UNPACKED_BYTES: u64 = 64 << 20;
/// Deflate packs no tighter than this, so a shorter chunk needs no trial unpacking.
const TIGHTEST: u64 = 1032;

pub struct RegionFile {
    region: Region<File>,
    /// A second handle, for the checks that the library does not make.
    raw: File,
    name: String,
}

pub fn region_path(folder: &Path, [x, z]: [i32; 2]) -> PathBuf {
    folder.join(format!("r.{x}.{z}.mca"))
}

/// The coordinates of the regions in a folder, sorted.
pub fn regions_in(folder: &Path) -> Vec<[i32; 2]> {
    let coordinates = |name: &str| {
        let (x, z) = name.strip_prefix("r.")?.strip_suffix(".mca")?.split_once('.')?;
        Some([x.parse::<i32>().ok()?, z.parse().ok()?])
            .filter(|pair| pair.iter().all(|value| value.unsigned_abs() < 1 << 16))
    };
    let files = folder.read_dir().into_iter().flatten().flatten();
    let mut regions: Vec<_> =
        files.filter_map(|file| coordinates(file.file_name().to_str()?)).collect();
    regions.sort_unstable();
    regions
}

impl RegionFile {
    /// `None` for a file that is missing or has no bytes, both of which are ordinary.
    pub fn open(path: &Path) -> Outcome<Option<Self>> {
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(None);
        }
        let name = path
            .iter()
            .skip(path.iter().count().saturating_sub(2))
            .collect::<PathBuf>()
            .display()
            .to_string();
        let open = || File::open(path).map_err(|error| format!("cannot open {name}: {error}"));
        let region = Region::from_stream(open()?)
            .map_err(|_| format!("{name} is cut off within its header"))?;
        Ok(Some(RegionFile { region, raw: open()?, name }))
    }

    /// The chunk with these coordinates in the world, if it has been saved.
    pub fn chunk(&mut self, [x, z]: [i32; 2]) -> Outcome<Option<Value>> {
        let (column, row) = (x as usize & 31, z as usize & 31);
        let mut read = || {
            self.check(column + 32 * row)?;
            let bytes = self
                .region
                .read_chunk(column, row)
                .map_err(|error| format!("it is cut off or corrupt: {error}"))?;
            bytes.map(|bytes| unpack::tree(&bytes)).transpose()
        };
        read().map_err(|why: String| format!("chunk {x} {z} of {}: {why}", self.name))
    }

    /// Refuses a chunk whose header is wrong, or that would unpack to more than the limit.
    fn check(&mut self, index: usize) -> Outcome<()> {
        let mut read = |offset: u64, bytes: &mut [u8]| {
            let done =
                self.raw.seek(SeekFrom::Start(offset)).and_then(|_| self.raw.read_exact(bytes));
            done.map_err(|_| "the file is cut off before it".to_owned())
        };
        let (mut location, mut length, mut scheme) = ([0; 4], [0; 4], [0]);
        read(4 * index as u64, &mut location)?;
        if location == [0; 4] {
            return Ok(());
        }
        let start = u64::from(u32::from_be_bytes(location) >> 8) * SECTOR;
        read(start, &mut length)?;
        read(start + 4, &mut scheme)?;
        let length = u64::from(u32::from_be_bytes(length));
        let packed = (&self.raw).take(length);
        match scheme[0] {
            128.. => Err("it is so large that the game saved it in a file of its own, which mobstep does not read".into()),
            0 | 5.. => Err(format!("it has the unknown compression type {}", scheme[0])),
            _ if !(2..=MAX_PACKED_BYTES).contains(&length) => Err(format!("it is corrupt: its length is given as {length}")),
            1 if length * TIGHTEST > MAX_UNPACKED_BYTES => unpack::inflate(GzDecoder::new(packed), MAX_UNPACKED_BYTES).map(drop),
            2 if length * TIGHTEST > MAX_UNPACKED_BYTES => unpack::inflate(ZlibDecoder::new(packed), MAX_UNPACKED_BYTES).map(drop),
            _ => Ok(()),
        }
    }
}
