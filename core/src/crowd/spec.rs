//! A crowd as a map describes it.

use std::ops::RangeInclusive;

use crate::math::BlockBox;

/// How a unit steers round its neighbours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Avoid {
    /// The allowed velocity nearest to the preferred one.
    #[default]
    Orca,
    /// The best allowed of 24 headings, at full speed.
    Sampled,
    /// The preferred velocity. Only separation keeps such units apart.
    None,
}

impl Avoid {
    pub const ALL: [Avoid; 3] = [Avoid::Orca, Avoid::Sampled, Avoid::None];

    pub const fn name(self) -> &'static str {
        ["orca", "sampled", "none"][self as usize]
    }

    pub fn named(name: &str) -> Option<Avoid> {
        Avoid::ALL.into_iter().find(|avoid| avoid.name() == name)
    }
}

/// How a route is searched for. Both find a shortest one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Planner {
    #[default]
    Jps,
    AStar,
}

impl Planner {
    pub const ALL: [Planner; 2] = [Planner::Jps, Planner::AStar];

    pub const fn name(self) -> &'static str {
        ["jps", "astar"][self as usize]
    }

    pub fn named(name: &str) -> Option<Planner> {
        Planner::ALL.into_iter().find(|planner| planner.name() == name)
    }
}

/// The most neighbours that one unit can take into account.
pub const MAX_NEIGHBORS: usize = 64;

/// One `[[crowd]]` table; each field bears the name of its key. Distances are in blocks, and times
/// in seconds unless the name says ticks.
#[derive(Clone, Debug, PartialEq)]
pub struct CrowdSpec {
    pub count: u32,
    /// Units start on the free floor of this box's lowest level, and stay on that level.
    pub from: BlockBox,
    /// A unit whose centre enters this box has arrived.
    pub to: BlockBox,
    pub radius: f64,
    pub max_speed: f64,
    /// How far ahead a collision counts.
    pub time_horizon: f64,
    pub neighbor_dist: f64,
    pub max_neighbors: u32,
    pub avoid: Avoid,
    pub planner: Planner,
    /// Whether units remain on the map once they have arrived.
    pub stay: bool,
    /// In blocks a second, a second.
    pub max_acceleration: Option<f64>,
    /// In degrees a second.
    pub max_turn_rate: Option<f64>,
    /// Ticks from one plan of a unit to its next.
    pub replan_ticks: u32,
    /// A unit further than this from its route plans at once.
    pub replan_dist: f64,
    /// A waypoint nearer than this has been reached.
    pub waypoint_radius: f64,
    /// Units avoid only those of their own speed group. Separation ignores groups.
    pub speed_group: u32,
    /// If set, a unit further than this from every player skips avoidance.
    pub player_range: Option<f64>,
}

/// A key of a [`CrowdSpec`] whose value makes no sense.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("`{key}` is {value}, but must be from {} to {}", allowed.start(), allowed.end())]
pub struct OutOfRange {
    pub key: &'static str,
    pub value: f64,
    pub allowed: RangeInclusive<f64>,
}

impl OutOfRange {
    /// Refuses a `value` outside `allowed`, and so any that is not a number.
    pub fn check(key: &'static str, value: f64, allowed: RangeInclusive<f64>) -> Result<(), Self> {
        if allowed.contains(&value) { Ok(()) } else { Err(OutOfRange { key, value, allowed }) }
    }
}

impl CrowdSpec {
    /// A crowd with the default settings.
    pub fn new(count: u32, from: BlockBox, to: BlockBox) -> Self {
        CrowdSpec {
            count,
            from,
            to,
            radius: 0.3,
            max_speed: 4.0,
            time_horizon: 1.0,
            neighbor_dist: 4.0,
            max_neighbors: 10,
            avoid: Avoid::default(),
            planner: Planner::default(),
            stay: false,
            max_acceleration: None,
            max_turn_rate: None,
            replan_ticks: 10,
            replan_dist: 2.0,
            waypoint_radius: 0.5,
            speed_group: 0,
            player_range: None,
        }
    }

    /// Checks each number against its limits.
    pub fn validate(&self) -> Result<(), OutOfRange> {
        let limits = [
            ("count", Some(self.count.into()), 0.0..=1e6),
            // Routes lead through gaps one block wide, so a unit has to fit them.
            ("radius", Some(self.radius), 0.01..=0.5),
            ("max_speed", Some(self.max_speed), 0.01..=100.0),
            ("time_horizon", Some(self.time_horizon), 0.01..=100.0),
            ("neighbor_dist", Some(self.neighbor_dist), 0.0..=64.0),
            ("max_neighbors", Some(self.max_neighbors.into()), 0.0..=MAX_NEIGHBORS as f64),
            ("max_acceleration", self.max_acceleration, 0.01..=1e6),
            ("max_turn_rate", self.max_turn_rate, 1.0..=1e6),
            ("replan_ticks", Some(self.replan_ticks.into()), 1.0..=1e6),
            ("replan_dist", Some(self.replan_dist), 0.1..=1e6),
            ("waypoint_radius", Some(self.waypoint_radius), 0.05..=4.0),
            ("player_range", self.player_range, 0.0..=1e6),
        ];
        limits.into_iter().try_for_each(|(key, value, allowed)| {
            value.map_or(Ok(()), |value| OutOfRange::check(key, value, allowed))
        })
    }
}
