//! Who searches and moves.

use std::fmt;
use std::str::FromStr;

use super::{Error, ErrorKind, checks};
use crate::limits;
use crate::math::Vec3;
use crate::rules::{self, Attributes, MobFlags, Rules, UnknownName};
use crate::sim::MobSpec;

/// What a search sees in place of blocks. It is parsed from the game's name for it in any release, such as `"WATER"`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PathType(pub(super) rules::PathType);

impl PathType {
    /// The game's name for it in 26.2.
    pub fn name(self) -> &'static str {
        self.0.new_name()
    }
}

impl FromStr for PathType {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = || {
            UnknownName::new("path type", name, rules::PathType::ALL.map(rules::PathType::new_name))
        };
        rules::PathType::named(name).map(PathType).ok_or_else(|| Error::of(unknown()))
    }
}

impl fmt::Display for PathType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for PathType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A switch of the game's node evaluators.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Ability {
    /// It swims at the surface, and so plans over water and not along the bottom.
    Float,
    /// It plans through shut wooden doors.
    OpenDoors,
    /// It plans through open doors.
    PassDoors,
    /// It plans onto fences and walls.
    WalkOverFences,
}

/// A kind of mob, with any overrides. It has no place of its own, so one agent serves a whole herd.
///
/// ```
/// use mobstep_core::{Ability, Agent};
///
/// let agent = Agent::new("26.2", "zombie")?
///     .with_size(0.9, 1.4)?
///     .with_malus("WATER".parse()?, -1.0)?
///     .with_ability(Ability::OpenDoors, true);
/// # Ok::<(), mobstep_core::Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Agent {
    rules: &'static Rules,
    pub(super) attributes: Attributes,
}

/// Sums of larger ones could overflow.
const MAX_MALUS: f32 = 1e9;

impl Agent {
    /// An adult of a kind, under the rules of a release.
    ///
    /// # Errors
    /// If there is no such release, or it has no such kind.
    pub fn new(rules: &str, kind: &str) -> Result<Self, Error> {
        Agent::of(rules, kind, false)
    }

    /// As [`Agent::new`], for a baby.
    ///
    /// # Errors
    /// Also if the kind has no babies.
    pub fn baby(rules: &str, kind: &str) -> Result<Self, Error> {
        Agent::of(rules, kind, true)
    }

    fn of(rules: &str, kind: &str, baby: bool) -> Result<Self, Error> {
        let rules = Rules::named(rules).map_err(Error::of)?;
        let kind = rules.mob_kind(kind).map_err(Error::of)?;
        if baby && kind.baby.is_none() {
            return Err(Error::new(
                ErrorKind::InvalidInput,
                format!("{} has no baby form", kind.with_article()),
            ));
        }
        Ok(Agent {
            rules,
            attributes: MobSpec { baby, ..MobSpec::new(kind, Vec3::ZERO) }.attributes(rules),
        })
    }

    /// With a box of another size. Its eyes keep their share of its height.
    ///
    /// # Errors
    /// Unless both are from 0.01 to 67.
    pub fn with_size(mut self, width: f32, height: f32) -> Result<Self, Error> {
        let (dimensions, sizes) = (&mut self.attributes.dimensions, 0.01..=limits::MOB_SIZE);
        dimensions.width = checks::within("a width", width, sizes.clone())?;
        dimensions.eye_height *= checks::within("a height", height, sizes)? / dimensions.height;
        dimensions.height = height;
        Ok(self)
    }

    /// With another height that it walks up without a jump.
    ///
    /// # Errors
    /// Unless it is from 0 to 64.
    pub fn with_step_height(mut self, height: f32) -> Result<Self, Error> {
        self.attributes.step_height = checks::within("a step height", height, 0.0..=limits::SIZE)?;
        Ok(self)
    }

    /// With another cost for entering cells of a type. A negative one makes them impassable.
    ///
    /// # Errors
    /// If the cost is not a number, or beyond a billion.
    pub fn with_malus(mut self, path_type: PathType, malus: f32) -> Result<Self, Error> {
        self.attributes.costs[path_type.0] =
            checks::within("a malus", malus, -MAX_MALUS..=MAX_MALUS)?;
        Ok(self)
    }

    /// With or without an ability.
    #[must_use]
    pub fn with_ability(mut self, ability: Ability, has_it: bool) -> Self {
        let flag = match ability {
            Ability::Float => MobFlags::CAN_FLOAT,
            Ability::OpenDoors => MobFlags::CAN_OPEN_DOORS,
            Ability::PassDoors => MobFlags::CAN_PASS_DOORS,
            Ability::WalkOverFences => MobFlags::CAN_WALK_OVER_FENCES,
        };
        self.attributes.flags.set(flag, has_it);
        self
    }

    pub(super) fn attributes_under(&self, rules: &Rules) -> Result<&Attributes, Error> {
        if self.rules == rules {
            return Ok(&self.attributes);
        }
        let message = format!(
            "the agent is of release {}, and the blocks are of {}",
            self.rules.name, rules.name
        );
        Err(Error::new(ErrorKind::InvalidInput, message))
    }
}

impl fmt::Debug for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Agent")
            .field("rules", &self.rules.name)
            .field("kind", &self.attributes.kind.name)
            .finish_non_exhaustive()
    }
}
