//! Limits on products. Each factor may be within its own limit while the work or the memory is not.

use std::collections::BTreeSet;

use super::{Scenario, SetupError};
use crate::entity::MAX_ENTITIES;
use crate::math::BlockBox;

pub const MAX_SPAWNERS: u64 = 100_000;

fn area(cells: BlockBox) -> u64 {
    BlockBox { max: cells.max.with_y(cells.min.y), ..cells }.volume()
}

impl Scenario {
    /// Refuses a scenario that could be read, but not run in reasonable time and memory.
    pub fn check_work(&self) -> Result<(), SetupError> {
        let [mobs, tnt, players, spawners, sweeps, collectors, edits, solids] = [
            self.mobs.len(),
            self.tnt.len(),
            self.players.len(),
            self.spawners.len(),
            self.sweeps.len(),
            self.collectors.len(),
            self.edits.len(),
            self.solid_boxes().len(),
        ]
        .map(|count| count as u64);
        let specs = || self.spawners.iter().map(|spawner| &spawner.0);
        let sent = self.mobs.iter().filter(|mob| mob.order.is_some());
        let crowds = || self.crowds.iter().filter(|crowd| crowd.count > 0);
        let units: u64 = crowds().map(|crowd| u64::from(crowd.count)).sum();
        let levels = BTreeSet::from_iter(crowds().map(|crowd| crowd.from.min.y)).len() as u64;
        let map_area = self.world.bounds().map_or(1, area);
        let in_map = |cells: BlockBox| area(cells).min(map_area);
        let limits: [(&str, u64, u64); 16] = [
            (
                "players and structures, with natural spawning",
                if self.natural.is_some() { players + self.structures.len() as u64 } else { 0 },
                1000,
            ),
            (
                "edits that repeat",
                self.edits.iter().filter(|edit| edit.every.is_some()).count() as u64,
                10_000,
            ),
            ("mobs, TNT and players", mobs + tnt + players, MAX_ENTITIES as u64),
            ("spawners", spawners, MAX_SPAWNERS),
            (
                "attempts in one batch of every spawner",
                specs().map(|spec| u64::from(spec.count)).sum(),
                1_000_000,
            ),
            (
                "blocks in its spawners' ranges",
                specs().map(|spec| spec.volume().volume()).sum(),
                100_000_000,
            ),
            ("spawners x players", spawners * players, 100_000_000),
            (
                "nodes in the budgets of its mobs with an aim",
                sent.map(|mob| u64::from(mob.attributes(self.rules()).max_pops())).sum(),
                200_000_000,
            ),
            ("solids x mobs, TNT and spawners", solids * (mobs + tnt + spawners), 100_000_000),
            ("solids x sweeps", solids * sweeps, 10_000_000),
            ("collectors x mobs and spawners", collectors * (mobs + spawners), 100_000_000),
            ("edits x mobs", edits * mobs, 1_000_000_000),
            ("cells on its crowds' levels", levels * map_area, 70_000_000),
            (
                "cells in its crowds' `from` boxes",
                crowds().map(|crowd| in_map(crowd.from)).sum(),
                70_000_000,
            ),
            ("crowds x units", crowds().count() as u64 * units, 100_000_000),
            (
                "units x cells of their `to` boxes",
                crowds().map(|crowd| u64::from(crowd.count) * in_map(crowd.to)).sum(),
                5_000_000_000,
            ),
        ];
        match limits.into_iter().find(|(_, count, limit)| count > limit) {
            Some((what, count, limit)) => Err(SetupError::TooMuch { what, count, limit }),
            None => Ok(()),
        }
    }
}
