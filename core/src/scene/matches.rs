//! Finding blocks and entities by name, and stepping through them or through an overlay's marks.

use std::collections::BTreeSet;

use anyhow::{Context, Result, ensure};

use super::findings::Mark;
use super::{Scene, Selection};
use crate::math::BlockPos;
use crate::rules::{bare_name, nearest};
use crate::text::grouped;

/// Of a common block, only the nearest so many are visited.
const MAX_MATCHES: usize = 1000;

pub struct Matches {
    name: String,
    /// The nearest to where the search began come first.
    pub found: Vec<(BlockPos, Option<Selection>)>,
    total: usize,
}

impl Scene {
    /// The name of each block and entity that the map holds.
    pub(super) fn names_present(&self) -> BTreeSet<&str> {
        let (world, entities) = (self.world(), &self.state().entities);
        let states =
            BTreeSet::from_iter(world.placed_sections().flat_map(|(_, section)| section.palette()));
        let blocks = states
            .into_iter()
            .filter(|&state| !world.rules().blocks().block(state).is_air())
            .map(|state| world.name(state));
        blocks
            .chain(entities.identities.iter().map(|identity| identity.kind))
            .chain(self.scenario().names().map(|named| named.0))
            .collect()
    }

    pub fn find(&mut self, typed: &str) -> Result<()> {
        let plain = |name: &str| format!("_{}_", bare_name(name).replace(' ', "_"));
        let (present, words) = (self.names_present(), plain(typed));
        // Whole words come first, so that `bed` does not find bedrock.
        let with = |part: &str| {
            BTreeSet::from_iter(present.iter().copied().filter(|name| plain(name).contains(part)))
        };
        let names = Some(with(&words))
            .filter(|names| !names.is_empty())
            .unwrap_or_else(|| with(words.trim_matches('_')));
        let (world, entities, cursor) = (self.world(), &self.state().entities, self.camera.cursor);
        let is_second_half = |state| {
            matches!(
                world
                    .rules()
                    .blocks()
                    .property(state, "part")
                    .or(world.rules().blocks().property(state, "half")),
                Some("foot" | "upper")
            )
        };
        let blocks =
            world.find(|state| names.contains(world.name(state)) && !is_second_half(state));
        let named = entities.identities.iter().zip(&entities.bodies).filter(|(identity, _)| {
            names.contains(identity.kind)
                || self.scenario().name_of(identity.id).is_some_and(|name| names.contains(name))
        });
        let mut found = Vec::from_iter(
            named.map(|(identity, body)| (body.at.cell(), Some(Selection::Entity(identity.id)))),
        );
        found.extend(blocks.into_iter().map(|cell| (cell, None)));
        let (total, distance) =
            (found.len(), |found: &(BlockPos, _)| (found.0.manhattan(cursor), found.0));
        ensure!(
            total > 0,
            "This map holds no `{typed}`.{}",
            nearest(typed, present)
                .map(|name| format!(" The nearest name in it is `{name}`."))
                .unwrap_or_default()
        );
        found.select_nth_unstable_by_key(total.min(MAX_MATCHES) - 1, distance);
        found.truncate(MAX_MATCHES);
        found.sort_by_key(distance);
        (self.matches, self.match_place) =
            (Some(Matches { name: typed.into(), found, total }), None);
        self.next_match(1)
    }

    /// So many matches on, or back. With no search, it goes through the marks of the overlay.
    pub fn next_match(&mut self, by: i64) -> Result<()> {
        self.update_overlay_data();
        let count = self
            .matches
            .as_ref()
            .map(|matches| matches.found.len())
            .or(self.findings().map(|found| found.marks.len()));
        let count = count
            .filter(|&count| count > 0)
            .context("There is nothing to step through. / finds a block or an entity.")?;
        let from = self.match_place.map_or(if by > 0 { -1 } else { 0 }, |place| place as i64);
        let place = *self.match_place.insert((from + by).rem_euclid(count as i64) as usize);
        if let Some(Matches { name, found, total }) = &self.matches {
            let ((at, entity), counted) =
                (found[place], format!("{} of {} for `{name}`", place + 1, grouped(*total as f64)));
            let selection = entity.or_else(|| {
                self.selection_at(at).filter(|selection| matches!(selection, Selection::Spawner(_)))
            });
            let what = entity
                .map_or_else(|| self.world().name_at(at).to_owned(), |entity| self.name_of(entity));
            self.camera.move_cursor(at);
            selection.inspect(|&selection| self.select(Some(selection)));
            self.say(format!(
                "{counted}: {what} at {}. ; goes on, and ' back.",
                self.camera.cursor
            ));
        } else if let Some(Mark { at, text, .. }) =
            self.findings().map(|found| found.marks[place].clone())
        {
            self.camera.move_cursor(at);
            self.say(format!("{} of {count}: {text}", place + 1));
        }
        Ok(())
    }
}
