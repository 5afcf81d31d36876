//! Typing a walker's node a column at a time: each block is read once, and few branches depend on it.
//!
//! This gives what [`PathTypeReader`] gives, and a debug build checks every cell.

use std::hint::select_unpredictable;

use super::PathTypeReader;
use super::cache::Cell;
use super::type_reader::{WATER_FLOOR, type_over};
use crate::math::{BOTTOM, BlockPos};
use crate::rules::{Evaluator, Fluid, PathType};

const MERGE_BITS: u32 = 7;

/// What a free cell is, by the block under it: in releases without a type for the tops of trapdoors, and with one.
static OVER: [[PathType; PathType::ALL.len()]; 2] = {
    let (mut table, mut index) = ([PathType::ALL; 2], 0);
    while index < PathType::ALL.len() {
        table[0][index] = type_over(PathType::ALL[index], false);
        table[1][index] = type_over(PathType::ALL[index], true);
        index += 1;
    }
    table
};

/// Remembers what sets of types merge into, which depends on the profile and on no block.
#[derive(Debug)]
pub struct ColumnTyper([(u32, PathType); 1 << MERGE_BITS]);

impl Default for ColumnTyper {
    fn default() -> Self {
        ColumnTyper([(0, PathType::Blocked); _])
    }
}

impl ColumnTyper {
    #[inline(always)]
    pub fn cell(&mut self, reader: PathTypeReader, at: BlockPos) -> Cell {
        let plainly = || Cell { kind: reader.node_type(at), floor: reader.floor(at) };
        if reader.profile.evaluator != Evaluator::Walk || at.y <= BOTTOM {
            return plainly();
        }
        let (mut set, own) = read_column(reader, at);
        for index in 1..reader.profile.width.pow(2) {
            set |= read_column(
                reader,
                at.offset(index % reader.profile.width, 0, index / reader.profile.width),
            )
            .0;
        }
        let key = set | (own.kind as u32) << PathType::ALL.len();
        let known =
            &mut self.0[(key.wrapping_mul(0x9E37_79B9) >> (u32::BITS - MERGE_BITS)) as usize];
        if known.0 != key {
            *known = (key, merged(reader, set, own.kind));
        }
        let cell = Cell { kind: known.1, ..own };
        debug_assert_eq!(cell, plainly());
        cell
    }
}

#[cold]
fn merged(reader: PathTypeReader, set: u32, own: PathType) -> PathType {
    let kinds = PathType::ALL.into_iter().filter(|&kind| set >> kind as u8 & 1 == 1);
    reader.merge(kinds.fold(0, |set, kind| set | 1 << reader.converted(kind) as u8), own)
}

/// A bit for each type among the cells that the body covers in one column; and the lowest of those cells.
#[inline(always)]
fn read_column(reader: PathTypeReader, at: BlockPos) -> (u32, Cell) {
    let PathTypeReader { world, profile } = reader;
    let over = &OVER[usize::from(world.rules().search.trapdoor_tops)];
    let mut column = world.column_from(at.below());
    let (under, own) = (column.next_block(), column.next_block());
    let may_have_hazard = world.has_hazard_around(at, profile.height);
    let type_of = |raw: PathType, below: PathType, up: i32| {
        let kind = select_unpredictable(raw == PathType::Open, over[below as usize], raw);
        if may_have_hazard && kind == PathType::Walkable {
            reader.nearby_hazard(at.offset(0, up, 0)).map_or(kind, |(kind, _)| kind)
        } else {
            kind
        }
    };
    let kind = type_of(own.path_type, under.path_type, 0);
    let (mut set, mut below) = (1 << kind as u8, own.path_type);
    for up in 1..profile.height {
        let raw = column.next_block().path_type;
        set |= 1 << type_of(raw, std::mem::replace(&mut below, raw), up) as u8;
    }
    (
        set,
        Cell {
            kind,
            floor: select_unpredictable(
                profile.buoyant & own.holds(Fluid::Water),
                WATER_FLOOR,
                under.top,
            ),
        },
    )
}
