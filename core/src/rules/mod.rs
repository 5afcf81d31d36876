//! What a release says: its block states, its mob kinds, and the switches where releases differ.

mod block;
mod block_table;
mod names;
mod path_type;
mod registry;
mod release;
mod setting;
mod shape;
mod species;
mod table;
mod traits;

pub use block::{Block, BlockFlags, FaceMask, Fluid, Role};
pub use names::{UnknownName, bare_name, nearest};
pub use path_type::{Costs, PathType};
pub use registry::{BlockType, Registry, StateError, StateId, StateText};
pub use release::{MotionRules, Rules, SearchRules, SpawnRules};
pub use setting::{Difficulty, Dimension, Outside, Setting, Time};
pub use shape::{SHAPE_UNITS, Shape};
pub use species::{Abilities, Breed, Control, Evaluator, Navigation, Species, Stature};
pub use traits::Traits;
