//! From bytes to a tree of tags, within the limits on size, nesting and memory.

use std::borrow::Cow;
use std::io::Read;

use fastnbt::Value;
use flate2::bufread::{GzDecoder, ZlibDecoder};

use super::Outcome;
use super::region::is_region_header;
use crate::limits;

const BEDROCK: &str =
    "this is a Bedrock Edition file, and mobstep reads those of Java Edition only";
const CUT_OFF: &str = "its NBT is cut off";

const END: u8 = 0;
const LIST: u8 = 9;
const COMPOUND: u8 = 10;

/// `None` if the bytes look like no binary format.
pub fn binary(bytes: &[u8]) -> Outcome<Option<Value>> {
    let holds = |word: &[u8]| {
        bytes[..bytes.len().min(256)].windows(word.len()).any(|window| window == word)
    };
    let plain: Cow<[u8]> = match bytes {
        [0x1F, 0x8B, ..] => gunzip(bytes, limits::FILE_BYTES)?.into(),
        [0x78, 0x01 | 0x9C | 0xDA, ..] => {
            inflate(ZlibDecoder::new(bytes), limits::FILE_BYTES)?.into()
        }
        [COMPOUND, 0, ..] if holds(b"\x0e\x00format_version") => return Err(BEDROCK.into()),
        [8..=10, 0, 0, 0, _, _, _, _, COMPOUND, ..] => return Err(BEDROCK.into()),
        [COMPOUND, 0, _, 1..=u8::MAX, ..] => bytes.into(),
        [b'P', b'K', 3, 4, ..] => {
            return Err("this is a zip archive: unpack it first. If it is a .mcworld, it is of \
                        Bedrock Edition, which mobstep does not read"
                .into());
        }
        _ if is_region_header(bytes) => {
            return Err("this looks like a region file, which can only be read by its name".into());
        }
        _ => return Ok(None),
    };
    tree(&plain).map(Some)
}

/// Like the game, this reads one stream after another, and passes over any other bytes that follow.
pub fn gunzip(mut packed: &[u8], limit: u64) -> Outcome<Vec<u8>> {
    let mut bytes = inflate(GzDecoder::new(&mut packed), limit)?;
    while packed.starts_with(&[0x1F, 0x8B, 8]) {
        inflate_onto(&mut bytes, GzDecoder::new(&mut packed), limit)?;
    }
    Ok(bytes)
}

pub fn inflate(source: impl Read, limit: u64) -> Outcome<Vec<u8>> {
    let mut bytes = Vec::new();
    inflate_onto(&mut bytes, source, limit).map(|()| bytes)
}

fn inflate_onto(bytes: &mut Vec<u8>, source: impl Read, limit: u64) -> Outcome<()> {
    source
        .take(limit + 1 - bytes.len() as u64)
        .read_to_end(bytes)
        .map_err(|error| format!("its compressed data is cut off or corrupt: {error}"))?;
    if bytes.len() as u64 > limit {
        return Err(format!("it unpacks to more than the limit of {} MiB", limit >> 20));
    }
    Ok(())
}

pub fn tree(bytes: &[u8]) -> Outcome<Value> {
    let mut check = SizeCheck { rest: bytes, memory: 0 };
    if check.take(1)? != [COMPOUND] {
        return Err("it unpacks to something other than NBT".into());
    }
    check.string()?;
    check.payload(COMPOUND, 0)?;
    fastnbt::from_bytes(bytes).map_err(|error| format!("its NBT is corrupt: {error:.200}"))
}

pub fn too_deep() -> String {
    format!("its tags nest more than {} deep, which is the limit", limits::NESTING)
}

/// A walk over NBT that takes no memory, to see how much reading it would take.
struct SizeCheck<'a> {
    rest: &'a [u8],
    memory: u64,
}

impl<'a> SizeCheck<'a> {
    fn take(&mut self, count: usize) -> Outcome<&'a [u8]> {
        self.rest.split_off(..count).ok_or_else(|| CUT_OFF.into())
    }

    fn length(&mut self, bytes: usize) -> Outcome<usize> {
        Ok(self.take(bytes)?.iter().fold(0, |length, &byte| length << 8 | usize::from(byte)))
    }

    fn string(&mut self) -> Outcome<()> {
        let length = self.length(2)?;
        self.take(length).map(drop)
    }

    fn payload(&mut self, tag: u8, depth: usize) -> Outcome<()> {
        // Roughly what a hash map, and any other tag with its key, take.
        self.memory += if tag == COMPOUND { 400 } else { 130 };
        if self.memory > limits::NBT_MEMORY {
            return Err(format!(
                "it has so many tags that reading them would take more than the limit of {} MiB",
                limits::NBT_MEMORY >> 20
            ));
        } else if depth > limits::NESTING {
            return Err(too_deep());
        }
        let bytes = match tag {
            1..=6 => [1, 2, 4, 8, 4, 8][usize::from(tag) - 1],
            7 => self.length(4)?,
            8 => self.length(2)?,
            11 => self.length(4)? * 4,
            12 => self.length(4)? * 8,
            LIST => {
                let (item, count) = (self.take(1)?[0], self.length(4)?);
                return (0..count).try_for_each(|_| self.payload(item, depth + 1));
            }
            COMPOUND => loop {
                match self.take(1)?[0] {
                    END => return Ok(()),
                    tag => self.string().and_then(|()| self.payload(tag, depth + 1))?,
                }
            },
            _ => return Err(format!("its NBT is corrupt: there is no tag of type {tag}")),
        };
        self.take(bytes).map(drop)
    }
}
