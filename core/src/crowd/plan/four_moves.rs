//! Jump point search with four moves.
//!
//! Of all shortest routes it tries those that move along z as early as they can. A run along z plays
//! the part of a diagonal, and sends a straight jump both ways along x from each of its cells. A run
//! along x turns only where a wall beside it ends.

use super::grid::Cell;
use super::jump::{JumpPoints, STRAIGHT, Successor};
use super::neighbourhood::{NO_HEADING, heading, step_of};
use crate::trace::{CrowdEvent, Observer, TraceEvent};

impl<S> JumpPoints<'_, S> {
    /// Lists the jump points of a cell. Every one but the start and the goal was entered along x.
    #[inline(always)]
    pub fn of_four_moves<O: Observer>(
        &self,
        at @ [x, z]: Cell,
        entered: u8,
        observer: &mut O,
        found: &mut Vec<Successor>,
    ) {
        let (is_start, step @ [dx, _]) = (entered == NO_HEADING, step_of(entered));
        let around = self.rows.around(self.rows.plane.index(x, z));
        for way in [1, -1] {
            if is_start || way == dx {
                let (to, is_found) = self.along_x(at, 0, way, found);
                self.report(at, to, is_found, observer);
            }
            if is_start {
                self.along_z(at, way, observer, found);
            } else if let Some([_, dz]) = around.forced_side(step, way) {
                observer.see(TraceEvent::Crowd(CrowdEvent::Forced {
                    at: self.grid.in_world([x, z + dz]),
                }));
                self.along_z(at, dz, observer, found);
            }
        }
    }

    /// A straight jump from a cell that is `rows` away. Returns its last cell, and whether that was listed.
    #[inline(always)]
    fn along_x(
        &self,
        [x, z]: Cell,
        rows: i32,
        dx: i32,
        found: &mut Vec<Successor>,
    ) -> (Cell, bool) {
        let from = self.rows.plane.index(x, z);
        let (length, is_found) =
            if dx > 0 { self.rows.scan::<true>(from) } else { self.rows.scan::<false>(from) };
        let cell = [x + dx * (length - i32::from(!is_found)), z];
        if is_found {
            found.push(Successor {
                cell,
                cost: (rows + length) as u32 * STRAIGHT,
                heading: heading([dx, 0]),
            });
        }
        (cell, is_found)
    }

    #[inline(always)]
    fn along_z<O: Observer>(
        &self,
        start @ [x, z]: Cell,
        dz: i32,
        observer: &mut O,
        found: &mut Vec<Successor>,
    ) {
        let mut last = start;
        for (rows, at) in (1..)
            .map(|rows| (rows, [x, z + dz * rows]))
            .take_while(|pair| self.grid.is_free(pair.1))
        {
            if at == self.goal {
                found.push(Successor {
                    cell: at,
                    cost: rows as u32 * STRAIGHT,
                    heading: heading([0, dz]),
                });
                return self.report(start, at, true, observer);
            }
            for dx in [1, -1] {
                if let (to, true) = self.along_x(at, rows, dx, found) {
                    self.report(at, to, true, observer);
                }
            }
            last = at;
        }
        self.report(start, last, false, observer);
    }

    #[inline(always)]
    fn report<O: Observer>(&self, from: Cell, to: Cell, found: bool, observer: &mut O) {
        let (from, to) = (self.grid.in_world(from), self.grid.in_world(to));
        observer.see(TraceEvent::Crowd(CrowdEvent::Scanned { from, to, found }));
    }
}
