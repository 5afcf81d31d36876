//! The 3x3 cells round one, and the moves that they leave worth trying.

use super::grid::Cell;

/// One bit for each cell, by rows from the north-west. A move, or a heading, is known by its bit.
#[derive(Clone, Copy)]
pub struct Neighbourhood(pub u32);

/// The heading of the start, which was not entered at all.
pub const NO_HEADING: u8 = heading([0, 0]);

pub const fn heading([dx, dz]: Cell) -> u8 {
    (dx + 1 + 3 * (dz + 1)) as u8
}

pub const fn step_of(heading: u8) -> Cell {
    [heading as i32 % 3 - 1, heading as i32 / 3 - 1]
}

impl Neighbourhood {
    const fn is_free(self, step: Cell) -> bool {
        self.0 >> heading(step) & 1 == 1
    }

    /// A diagonal move needs both cells beside it.
    #[inline(always)]
    pub const fn legal_moves(self) -> u32 {
        let columns = (self.0 >> 3 & 7) * 0b001_001_001;
        let rows = (self.0 >> 1 & 0b001_001_001) * 7;
        self.0 & columns & rows & !(1 << NO_HEADING)
    }

    /// The side, 1 or -1, is forced if it is free, and was blocked one cell earlier.
    pub const fn forced_side(self, [dx, dz]: Cell, side: i32) -> Option<Cell> {
        let (sx, sz) = (side * dz, side * dx);
        if dx * dz == 0 && self.is_free([sx, sz]) && !self.is_free([sx - dx, sz - dz]) {
            Some([sx, sz])
        } else {
            None
        }
    }

    const fn moves_after(self, entered: u8) -> u32 {
        let step @ [dx, dz] = step_of(entered);
        let mut wanted = if entered == NO_HEADING { u32::MAX } else { 1 << entered };
        let mut side = -1;
        while side <= 1 {
            if let Some([sx, sz]) = self.forced_side(step, side) {
                wanted |= 1 << heading([sx, sz]) | 1 << heading([sx + dx, sz + dz]);
            }
            side += 2;
        }
        wanted & self.legal_moves()
    }

    /// The jumps to make from a cell that was entered along a heading.
    #[inline(always)]
    pub fn jumps(self, entered: u8) -> u32 {
        const PATTERNS: usize = 512;
        static JUMPS: [u16; 9 * PATTERNS] = {
            let (mut table, mut index) = ([0; 9 * PATTERNS], 0);
            while index < table.len() {
                table[index] = Neighbourhood((index % PATTERNS) as u32)
                    .moves_after((index / PATTERNS) as u8) as u16;
                index += 1;
            }
            table
        };
        JUMPS[usize::from(entered) * PATTERNS + self.0 as usize].into()
    }
}
