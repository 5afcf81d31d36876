//! Deaths by cause and place, for the reports of `run` and `rates`.

use std::collections::BTreeMap;
use std::fmt;

use crate::math::BlockPos;
use crate::trace::DamageSource;
use serde::Serialize;

const PLACES_NAMED: usize = 3;

#[derive(Serialize)]
struct Place {
    by: DamageSource,
    at: BlockPos,
    count: u64,
}

/// The commonest first.
#[derive(Serialize)]
pub struct Deaths(Vec<Place>);

impl Deaths {
    pub fn of(counts: &BTreeMap<(DamageSource, BlockPos), u64>) -> Self {
        let mut places =
            Vec::from_iter(counts.iter().map(|(&(by, at), &count)| Place { by, at, count }));
        places.sort_by_key(|place| std::cmp::Reverse(place.count));
        Deaths(places)
    }
}

impl fmt::Display for Deaths {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for &cause in DamageSource::ALL {
            let places = Vec::from_iter(self.0.iter().filter(|place| place.by == cause));
            let named = Vec::from_iter(
                places
                    .iter()
                    .take(PLACES_NAMED)
                    .map(|place| format!("{} at {}", place.count, place.at)),
            );
            let more = if places.len() > PLACES_NAMED { ", and elsewhere" } else { "" };
            if let total @ 1.. = places.iter().map(|place| place.count).sum::<u64>() {
                writeln!(f, "  {total} died of {cause}: {}{more}", named.join(", "))?;
            }
        }
        Ok(())
    }
}
