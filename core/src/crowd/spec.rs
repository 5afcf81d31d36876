//! A crowd as a map describes it.

use crate::math::{BlockBox, hash_fields, named_enum};

named_enum! {
    /// How a unit steers round its neighbours.
    #[derive(Default)]
    Avoid {
        /// The allowed velocity nearest to the preferred one.
        #[default]
        Orca = "orca",
        /// The best allowed of 24 headings, at full speed.
        Sampled = "sampled",
        /// The preferred velocity. Only separation keeps such units apart.
        None = "none",
    }
}

named_enum! {
    /// How a route is searched for. Both find a shortest one.
    #[derive(Default)]
    Planner { #[default] Jps = "jps", AStar = "astar" }
}

named_enum! {
    /// The moves that a route may make from a cell.
    #[derive(Default)]
    Moves { #[default] Eight = "8", Four = "4" }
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
    pub radius: f32,
    pub max_speed: f32,
    /// How far ahead a collision counts.
    pub time_horizon: f32,
    pub neighbor_dist: f32,
    pub max_neighbors: u32,
    pub avoid: Avoid,
    pub planner: Planner,
    pub moves: Moves,
    /// Whether units remain on the map once they have arrived.
    pub stay: bool,
    /// In blocks a second, a second.
    pub max_acceleration: Option<f32>,
    /// In degrees a second.
    pub max_turn_rate: Option<f32>,
    /// Ticks from one plan of a unit to its next.
    pub replan_ticks: u32,
    /// A unit further than this from its route plans at once.
    pub replan_dist: f32,
    /// A waypoint nearer than this has been reached.
    pub waypoint_radius: f32,
    /// Units avoid only those of their own speed group. Separation ignores groups.
    pub speed_group: u32,
    /// If set, a unit further than this from every player skips avoidance.
    pub player_range: Option<f32>,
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
            moves: Moves::default(),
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
}

hash_fields!(CrowdSpec {
    count,
    from,
    to,
    radius,
    max_speed,
    time_horizon,
    neighbor_dist,
    max_neighbors,
    avoid,
    planner,
    moves,
    stay,
    max_acceleration,
    max_turn_rate,
    replan_ticks,
    replan_dist,
    waypoint_radius,
    speed_group,
    player_range
});
