//! Which rows hold which kinds, so that a mob need not look at every entity to find its prey.

use super::{Entities, EntityType};
use crate::math::Vec3;
use crate::rules::KindSet;

/// Scratch space, made anew in each tick in which a mob decides or may despawn.
#[derive(Debug, Default)]
pub struct KindIndex {
    present: KindSet,
    /// By the index of a kind, in rising order.
    rows: Vec<Vec<u32>>,
    players: Vec<Vec3>,
}

impl Entities {
    /// The entity's place in a [`KindSet`]. TNT has none.
    pub fn kind_index(&self, row: usize) -> Option<u8> {
        let is_player = self.identities[row].entity_type == EntityType::Player;
        self.attributes[row]
            .as_ref()
            .map(|attributes| attributes.kind.index)
            .or(is_player.then_some(KindSet::PLAYER))
    }
}

fn members(KindSet(bits): KindSet) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |&bits| Some(bits & bits.wrapping_sub(1)));
    rests.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}

impl KindIndex {
    pub fn rebuild(&mut self, entities: &Entities) {
        self.rows.resize_with(u128::BITS as usize, Vec::new);
        members(std::mem::take(&mut self.present)).for_each(|kind| self.rows[kind].clear());
        for (row, kind) in
            (0..entities.len()).filter_map(|row| Some((row, entities.kind_index(row)?)))
        {
            self.present.0 |= 1 << kind;
            self.rows[usize::from(kind)].push(row as u32);
        }
        self.players.clear();
        self.players.extend(
            self.rows[usize::from(KindSet::PLAYER)]
                .iter()
                .map(|&row| entities.bodies[row as usize].at),
        );
    }

    pub fn rows_of(&self, kinds: KindSet) -> impl Iterator<Item = usize> {
        members(KindSet(kinds.0 & self.present.0))
            .flat_map(|kind| &self.rows[kind])
            .map(|&row| row as usize)
    }

    /// The square of the distance to the first player that is nearer than `near`, or else to the nearest.
    #[inline]
    pub fn nearest_player(&self, at: Vec3, near: f64) -> Option<f64> {
        let squares = self.players.iter().map(|&player| (player - at).length_squared());
        squares.clone().find(|&squared| squared < near * near).or_else(|| squares.reduce(f64::min))
    }
}
