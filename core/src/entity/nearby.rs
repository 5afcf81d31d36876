//! Finding the entities that overlap a box, through a hashed grid of columns.

use super::{Body, Entities};
use crate::math::{Aabb, EPSILON, Vec3, floor};

const NONE: u32 = u32::MAX;
/// With this few entities, trying them all is quicker than keeping a grid.
const FEW: usize = 24;

/// Scratch space, rebuilt in each tick and kept up as entities move.
#[derive(Debug, Default)]
pub struct NearbyGrid {
    /// The first row in each bucket; empty while there are few entities.
    first: Vec<u32>,
    /// For each row: its column, and the next row in its bucket.
    links: Vec<([i32; 2], u32)>,
    /// Each row's x and z, by which most are ruled out without reading their bodies.
    places: Vec<[f64; 2]>,
    widest_half: f64,
    found: Vec<u32>,
}

/// Columns are four blocks wide, so that the neighbours of most mobs lie in one or two.
fn column(at: Vec3) -> [i32; 2] {
    [floor(at.x) >> 2, floor(at.z) >> 2]
}

impl NearbyGrid {
    fn bucket(&self, [x, z]: [i32; 2]) -> usize {
        const SCATTER: i32 = 0x2545_F491;
        x.wrapping_add(z.wrapping_mul(SCATTER) >> 8) as usize & (self.first.len() - 1)
    }

    pub fn rebuild(&mut self, entities: &Entities) {
        self.first.clear();
        self.links.clear();
        self.places.clear();
        self.widest_half = 0.0;
        if entities.len() > FEW {
            self.first.resize((2 * entities.len()).next_power_of_two(), NONE);
            self.add_new(entities);
        }
    }

    /// Takes in the rows added since the grid was built.
    pub fn add_new(&mut self, entities: &Entities) {
        if self.first.is_empty() {
            if entities.len() > FEW {
                self.rebuild(entities);
            }
            return;
        }
        for (row, body) in entities.bodies.iter().enumerate().skip(self.links.len()) {
            self.widest_half = self.widest_half.max(f64::from(body.width / 2.0));
            self.links.push(([0; 2], NONE));
            self.places.push([body.at.x, body.at.z]);
            self.link(row, column(body.at));
        }
    }

    fn link(&mut self, row: usize, column: [i32; 2]) {
        let bucket = self.bucket(column);
        self.links[row] = (column, std::mem::replace(&mut self.first[bucket], row as u32));
    }

    #[inline]
    pub fn moved(&mut self, row: usize, to: Vec3) {
        if let Some(place) = self.places.get_mut(row) {
            *place = [to.x, to.z];
        }
        let Some(&(old, after)) = self.links.get(row).filter(|link| link.0 != column(to)) else {
            return;
        };
        let bucket = self.bucket(old);
        if self.first[bucket] == row as u32 {
            self.first[bucket] = after;
        } else {
            let mut before = self.first[bucket] as usize;
            while self.links[before].1 != row as u32 {
                before = self.links[before].1 as usize;
            }
            self.links[before].1 = after;
        }
        self.link(row, column(to));
    }

    /// The rows, ascending, of the entities whose boxes overlap `region` and are still in the world.
    pub fn overlapping(&mut self, entities: &Entities, region: &Aabb) -> &mut Vec<u32> {
        let overlaps = |row: u32| {
            let body: &Body = &entities.bodies[row as usize];
            body.bounds().overlaps(region) && !entities.identities[row as usize].removed
        };
        self.found.clear();
        let reach = region.grown(self.widest_half + EPSILON);
        let ([x0, z0], [x1, z1]) = (column(reach.min), column(reach.max));
        let columns = (u64::from(x1.abs_diff(x0)) + 1) * (u64::from(z1.abs_diff(z0)) + 1);
        if self.first.is_empty() || columns > entities.len() as u64 {
            self.found.extend((0..entities.len() as u32).filter(|&row| overlaps(row)));
            return &mut self.found;
        }
        for z in z0..z1 + 1 {
            for x in x0..x1 + 1 {
                let mut row = self.first[self.bucket([x, z])];
                while let Some(&(column, next)) = self.links.get(row as usize) {
                    let [own_x, own_z] = self.places[row as usize];
                    let is_near = (own_x >= reach.min.x)
                        & (own_x <= reach.max.x)
                        & (own_z >= reach.min.z)
                        & (own_z <= reach.max.z);
                    if is_near && column == [x, z] && overlaps(row) {
                        self.found.push(row);
                    }
                    row = next;
                }
            }
        }
        if self.found.len() > 1 {
            self.found.sort_unstable();
        }
        &mut self.found
    }
}
