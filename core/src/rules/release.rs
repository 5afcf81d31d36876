//! One release's rules: its switches, its block states and its mob kinds.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::goal_table::{self, KindGoals};
use super::releases::RELEASES;
use super::switches::{SWITCHES, Switch, Switches};
use super::{
    MobKind, MotionRules, PathType, Registry, SearchRules, SpawnRules, UnknownName, bare_name,
    block_table, kind_table,
};
use crate::math::hash_as;

#[derive(Debug)]
pub struct Rules {
    pub name: &'static str,
    aliases: &'static [&'static str],
    pub data_versions: RangeInclusive<i32>,
    pub search: SearchRules,
    pub motion: MotionRules,
    pub spawn: SpawnRules,
    block_table: &'static str,
    mob_table: &'static str,
    blocks: OnceLock<Registry>,
    kinds: OnceLock<Vec<MobKind>>,
    goals: OnceLock<Vec<Option<KindGoals>>>,
}

impl Rules {
    pub(super) const fn new(
        name: &'static str,
        aliases: &'static [&'static str],
        data_versions: RangeInclusive<i32>,
        Switches { search, motion, spawn }: Switches,
        block_table: &'static str,
        mob_table: &'static str,
    ) -> Self {
        Rules {
            name,
            aliases,
            data_versions,
            search,
            motion,
            spawn,
            block_table,
            mob_table,
            blocks: OnceLock::new(),
            kinds: OnceLock::new(),
            goals: OnceLock::new(),
        }
    }

    /// The newest first.
    pub fn all() -> impl Iterator<Item = &'static Rules> + Clone {
        RELEASES.iter()
    }

    /// The rules of a map that names none. This never changes.
    pub fn standard() -> &'static Rules {
        RELEASES.iter().find(|rules| rules.name == "26.2").expect("a release that is never dropped")
    }

    pub fn named(name: &str) -> Result<&'static Rules, UnknownName> {
        let name = name.trim();
        let known = Rules::all().find(|rules| rules.name == name || rules.aliases.contains(&name));
        known.ok_or_else(|| UnknownName::new("rules", name, Rules::all().map(|rules| rules.name)))
    }

    /// The release that this one is compared with when none is named.
    pub fn counterpart(&self) -> &'static Rules {
        if self == Rules::standard() { &RELEASES[RELEASES.len() - 1] } else { Rules::standard() }
    }

    /// The release whose data versions lie nearest to this one.
    pub fn nearest_to(data_version: i32) -> &'static Rules {
        Rules::all()
            .min_by_key(|rules| rules.data_versions.end().abs_diff(data_version))
            .unwrap_or(Rules::standard())
    }

    /// The switches in which another release differs.
    pub fn differences(&self, other: &Rules) -> Vec<&'static Switch> {
        SWITCHES.iter().filter(|switch| (switch.value)(self) != (switch.value)(other)).collect()
    }

    /// This release's blocks and kinds, with the first `count` of its [differences](Rules::differences) as the other
    /// has them.
    #[cfg(feature = "parsers")]
    pub fn blended(&'static self, other: &'static Rules, count: usize) -> &'static Rules {
        static MADE: Mutex<BTreeMap<(&str, &str, usize), &Rules>> = Mutex::new(BTreeMap::new());
        let make = || {
            let mut switches =
                Switches { search: self.search, motion: self.motion, spawn: self.spawn };
            self.differences(other)
                .iter()
                .take(count)
                .for_each(|switch| (switch.copy)(&mut switches, other));
            &*Box::leak(Box::new(Rules::new(
                self.name,
                &[],
                self.data_versions.clone(),
                switches,
                self.block_table,
                self.mob_table,
            )))
        };
        MADE.lock()
            .unwrap_or_else(PoisonError::into_inner)
            .entry((self.name, other.name, count))
            .or_insert_with(make)
    }

    /// The release after this one in [`Rules::all`], going round.
    pub fn next(&self) -> &'static Rules {
        Rules::all().skip_while(|rules| *rules != self).nth(1).unwrap_or(&RELEASES[0])
    }

    pub fn blocks(&self) -> &Registry {
        self.blocks.get_or_init(|| block_table::read(self.block_table, &self.search))
    }

    pub fn mob_kinds(&self) -> &[MobKind] {
        self.kinds.get_or_init(|| kind_table::read(self.mob_table))
    }

    pub fn mob_kind(&'static self, name: &str) -> Result<&'static MobKind, UnknownName> {
        let (all, bare) = (self.mob_kinds(), bare_name(name));
        all.iter().find(|kind| kind.name == bare).ok_or_else(|| {
            let what = format!("mob kind of {}:", self.name);
            UnknownName::new(&what, &bare, all.iter().map(|kind| kind.name))
        })
    }

    /// `None` for a kind whose goals are not known.
    pub fn goals_of(&self, kind: &MobKind) -> Option<&KindGoals> {
        self.goals.get_or_init(|| goal_table::read(self.mob_kinds()))[usize::from(kind.index)]
            .as_ref()
    }

    pub fn type_name(&self, kind: PathType) -> &'static str {
        if self.search.new_type_names { kind.new_name() } else { kind.old_name() }
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Rules) -> bool {
        std::ptr::eq(self, other)
    }
}

hash_as! { impl for Rules: |rules| rules.name; }
