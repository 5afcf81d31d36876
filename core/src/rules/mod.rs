//! What a release says: its block states, its mob kinds, and the switches where releases differ.

mod attributes;
mod biome;
mod block;
mod block_table;
mod data_version;
mod goal_table;
mod kind_table;
mod mob_kind;
mod names;
mod path_type;
mod registry;
mod release;
mod releases;
mod setting;
mod shape;
mod sites;
mod spawn_conditions;
mod switches;
mod table;
mod turning;

pub use attributes::Attributes;
pub use biome::{Biome, BiomeFlags, SpawnCost, SpawnEntry};
pub use block::{Block, BlockFlags, FaceMask, FloorTags, Fluid, Role, USUAL_FRICTION};
pub use data_version::release_of;
pub use goal_table::{
    GoalFlags, GoalKind, GoalRow, KindGoals, KindSet, Likes, MAX_GOALS, SpotKind, When,
};
pub use mob_kind::{
    Control, Conversion, Dimensions, Evaluator, MobFlags, MobKind, Navigation, SpecialCase,
};
pub use names::{UnknownName, bare_name, block_name_in, nearest};
pub use path_type::{Costs, PathType};
pub use registry::{BlockType, Registry, StateError, StateId, StateText};
pub use release::Rules;
pub use setting::{Difficulty, Dimension, Fluids, Outside, Setting, Time};
pub use shape::{SHAPE_UNITS, Shape};
pub use sites::{Profession, SiteClass};
pub use spawn_conditions::{
    Category, Comfort, NaturalCondition, SpawnConditions, SpawnPlacement, SpawnTest,
};
pub use switches::{MotionRules, SWITCHES, SearchRules, SpawnRules, Switch};
pub use turning::Turn;
