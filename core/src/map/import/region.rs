//! The chunks of a world's region files.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use fastnbt::Value;
use flate2::bufread::ZlibDecoder;
use lz4_java_wrc::Lz4BlockInput;

use super::{Outcome, unpack};

const SECTOR: usize = 4096;
/// Where each chunk lies, and when it was saved.
pub const HEADER_BYTES: usize = 2 * SECTOR;
/// The format has one byte for a chunk's length in sectors. A longer chunk gets a file of its own.
const MAX_PACKED_BYTES: usize = 255 * SECTOR;
const MAX_UNPACKED_BYTES: u64 = 64 << 20;
/// Added to the compression type of a chunk that is in a file of its own.
const EXTERNAL: u8 = 128;

/// No chunk starts so far into a file that its offset needs the highest of its three bytes.
pub fn is_region_header(bytes: &[u8]) -> bool {
    bytes.len() >= HEADER_BYTES && bytes[..SECTOR].iter().step_by(4).all(|&byte| byte == 0)
}

pub fn region_name([x, z]: [i32; 2]) -> String {
    format!("r.{x}.{z}.mca")
}

pub fn region_of_name(path: &Path) -> Option<[i32; 2]> {
    let (x, z) =
        path.file_name()?.to_str()?.strip_prefix("r.")?.strip_suffix(".mca")?.split_once('.')?;
    Some([x.parse::<i32>().ok()?, z.parse().ok()?])
        .filter(|pair| pair.iter().all(|value| value.unsigned_abs() < 1 << 16))
}

/// The coordinates of the regions in a folder, sorted.
pub fn regions_in(folder: &Path) -> Vec<[i32; 2]> {
    let files = folder.read_dir().into_iter().flatten().flatten();
    let mut regions = Vec::from_iter(files.filter_map(|file| region_of_name(&file.path())));
    regions.sort_unstable();
    regions
}

/// The coordinates of a region's chunks.
pub fn chunks_of([x, z]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    (0..32 * 32).map(move |index| [x * 32 + index % 32, z * 32 + index / 32])
}

pub struct RegionFile {
    file: File,
    path: PathBuf,
    locations: Vec<u8>,
}

/// The file and its folder, which tells blocks from entities.
fn short_name(path: &Path) -> String {
    PathBuf::from_iter(path.iter().skip(path.iter().count().saturating_sub(2)))
        .display()
        .to_string()
}

impl RegionFile {
    /// `None` for a file that is missing or has no bytes, both of which are ordinary.
    pub fn open(path: &Path) -> Outcome<Option<Self>> {
        if !path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0) {
            return Ok(None);
        }
        let mut file = File::open(path)
            .map_err(|error| format!("cannot open {}: {error}", short_name(path)))?;
        let mut locations = vec![0; SECTOR];
        file.read_exact(&mut locations)
            .map_err(|_| format!("{} is cut off within its header", short_name(path)))?;
        Ok(Some(RegionFile { file, path: path.into(), locations }))
    }

    /// The chunk with these coordinates in the world, if it has been saved.
    pub fn chunk(&mut self, at @ [x, z]: [i32; 2]) -> Outcome<Option<Value>> {
        let tree = self
            .unpacked(at)
            .and_then(|bytes| (!bytes.is_empty()).then(|| unpack::tree(&bytes)).transpose());
        tree.map_err(|why| format!("chunk {x} {z} of {}: {why}", short_name(&self.path)))
    }

    /// Empty for a chunk that has no place in the file, or a place with nothing in it.
    fn unpacked(&mut self, [x, z]: [i32; 2]) -> Outcome<Vec<u8>> {
        let location = self.locations.as_chunks().0[(x as usize & 31) + 32 * (z as usize & 31)];
        if location == [0; 4] {
            return Ok(Vec::new());
        }
        let start = u64::from(u32::from_be_bytes(location) >> 8) * SECTOR as u64;
        let mut head = [0; 5];
        let found =
            self.file.seek(SeekFrom::Start(start)).and_then(|_| self.file.read_exact(&mut head));
        found.map_err(|_| "the file is cut off before it")?;
        let [length @ .., compression] = head;
        let mut packed = Vec::new();
        match u32::from_be_bytes(length) as usize {
            0 => {}
            _ if compression >= EXTERNAL => {
                let path = self.path.with_file_name(format!("c.{x}.{z}.mcc"));
                if !path.is_file() {
                    return Err(format!("it is kept in {}, which is missing", short_name(&path)));
                }
                let file = File::open(&path)
                    .map_err(|error| format!("cannot open {}: {error}", short_name(&path)))?;
                packed = unpack::inflate(file, MAX_UNPACKED_BYTES)?;
            }
            length @ ..=MAX_PACKED_BYTES => {
                packed.resize(length - 1, 0);
                self.file.read_exact(&mut packed).map_err(|_| "the file is cut off within it")?;
            }
            length => return Err(format!("it is corrupt: its length is given as {length}")),
        }
        match compression & !EXTERNAL {
            _ if packed.is_empty() => Ok(packed),
            1 => unpack::gunzip(&packed, MAX_UNPACKED_BYTES),
            2 => unpack::inflate(ZlibDecoder::new(&*packed), MAX_UNPACKED_BYTES),
            3 => Ok(packed),
            4 if lz4_blocks_fit(&packed) => {
                unpack::inflate(Lz4BlockInput::new(&*packed), MAX_UNPACKED_BYTES)
            }
            4 => Err("its compressed data is cut off or corrupt".into()),
            other => Err(format!("it has the unknown compression type {other}")),
        }
    }
}

/// The decoder takes as much memory as a block's header asks for, before it reads the block.
fn lz4_blocks_fit(mut rest: &[u8]) -> bool {
    const HEADER: usize = 21;
    const LENGTH_AT: usize = 9;
    while let Some(header) = rest.split_off(..HEADER) {
        let length = u32::from_le_bytes(header[LENGTH_AT..].as_chunks().0[0]);
        if length == 0 {
            break;
        }
        if rest.split_off(..length as usize).is_none() {
            return false;
        }
    }
    true
}
