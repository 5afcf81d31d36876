//! Turning and mirroring block states.

use super::{Registry, StateId};
use crate::math::{Face, Vec3};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A quarter, seen from above.
    Clockwise,
    /// East and west change places.
    MirrorX,
    MirrorZ,
}

impl Turn {
    /// An offset from the middle of what is turned.
    pub fn offset(self, Vec3 { x, y, z }: Vec3) -> Vec3 {
        match self {
            Turn::Clockwise => Vec3::new(-z, y, x),
            Turn::MirrorX => Vec3::new(-x, y, z),
            Turn::MirrorZ => Vec3::new(x, y, -z),
        }
    }

    pub fn yaw(self, yaw: f32) -> f32 {
        match self {
            Turn::Clockwise => (yaw + 90.0) % 360.0,
            Turn::MirrorX => -yaw,
            Turn::MirrorZ => (180.0 - yaw) % 360.0,
        }
    }

    /// One word of a property's key or value.
    fn word(self, word: &str) -> &str {
        let face = Face::named(word).map(|face| self.offset(face.step().corner()).cell());
        match (self, word, Face::ALL.into_iter().find(|other| Some(other.step()) == face)) {
            (.., Some(face)) => face.name(),
            (Turn::Clockwise, "x", _) => "z",
            (Turn::Clockwise, "z", _) => "x",
            (Turn::MirrorX | Turn::MirrorZ, "left", _) => "right",
            (Turn::MirrorX | Turn::MirrorZ, "right", _) => "left",
            _ => word,
        }
    }

    /// A state that the release does not know stays as it is.
    pub fn state(self, blocks: &Registry, state: StateId) -> StateId {
        let properties = blocks.text(state).unwrap_or_default().properties;
        properties.iter().fold(state, |turned, (key, value)| {
            if let ("rotation", Ok(sixteenths)) = (key.as_str(), value.parse::<f32>()) {
                let sixteenths = (self.yaw(sixteenths * 22.5) / 22.5).rem_euclid(16.0);
                return blocks.with(turned, key, &sixteenths.to_string()).unwrap_or(turned);
            }
            // A rail's two ends are named in one order only.
            let mut words = Vec::from_iter(value.split('_').map(|word| self.word(word)));
            let straight = blocks.with(turned, self.word(key), &words.join("_"));
            words.reverse();
            straight
                .or_else(|| blocks.with(turned, self.word(key), &words.join("_")))
                .unwrap_or(turned)
        })
    }
}
