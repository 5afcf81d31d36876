//! What the stepping UI of the `mobstep` program needs beyond the public interface, item by item.
//!
//! Not part of the public interface: anything here may change in any release.

pub mod collide {
    pub use crate::collide::{Collider, Gather};
}

pub mod crowd {
    pub use crate::crowd::avoid::HalfPlane;
    pub use crate::crowd::{Moves, Planner, UnitView};
}

pub mod entity {
    pub use crate::entity::{Destination, EntityType, MoveOrder, Speed};
}

pub mod explain {
    pub use crate::explain::{
        BlockChange, Cause, Diagnosis, Drift, Fate, GolemFate, LoneMob, PILED_UP_HOURS, PenVerdict,
        Proofing, Reach, Survey, USUAL_NIGHT, block_hiding, cells_in_sight, check_pen, declined,
        diagnose, drifts, entity_of_interest, line_of_sight, machinery, node_outcome,
        pile_up_warning, prepare_rates, reach, refusal_briefly, settle, share_known,
        stroll_chances, trampling_warning, verdict_briefly, why_dry, why_idle,
    };
}

pub mod input {
    pub use crate::command::input::{
        MapFlags, Opened, back_up, check_not_a_source, check_replaceable, is_same_file, offset_for,
        read_text, with_line_ends_of, write_atomically, write_build,
    };
    pub use crate::command::progress::Progress;
}

pub mod interrupt {
    pub use crate::interrupt::{checkpoint, interruptible};
}

pub mod limits {
    pub use crate::limits::{ALTITUDE, REMOVE_AFTER};
}

pub mod map {
    pub use crate::map::moving_ai::GridQuery;
    pub use crate::map::{
        Format, Listed, Place, PlaceKind, Places, check_writable, dimensions_of, expand_home,
        is_world, places_in_world, printable, set_key, to_toml, update_toml,
    };
}

pub mod math {
    pub use crate::math::{
        Aabb, Axis, BOTTOM, BlockBox, BlockPos, Face, Rng, TICKS_PER_HOUR, TOP, Vec2, Vec3,
    };
}

pub mod path {
    pub use crate::path::{Path, PathTypeReader, Profile, blame};
}

pub mod reports {
    pub use crate::command::rates::leave_out_the_cut;
    pub use crate::command::rates::problem_in_words;
    pub use crate::command::releases::Report as ReleasesReport;
    pub use crate::command::releases::USUAL_TICKS;
    pub use crate::command::village::claims::Report as ClaimsReport;
    pub use crate::command::village::claims::verdict_in_words;
    pub use crate::command::village::golems::Report as GolemsReport;
    pub use crate::command::village::golems::stay_mark;
    pub use crate::command::village::melee::Report as MeleeReport;
}

pub mod rules {
    pub use crate::rules::{
        Attributes, Biome, BlockFlags, Dimension, Evaluator, Fluid, Fluids, Navigation, PathType,
        Profession, Role, Rules, StateId, StateText, Turn, UnknownName, bare_name, block_name_in,
        nearest,
    };
}

pub mod sim {
    pub use crate::sim::{
        Clip, Counts, DEFAULT_BUDGET, DestinationSpec, Difference, Edit, MAX_TICKS, Measurement,
        MobSpec, MoveOrderSpec, NameIndex, PlayerSpec, Rates, Scenario, Scratch, State, Timeline,
        TntSpec, dry_run, pile_up,
    };
}

pub mod spawn {
    pub use crate::spawn::{Entry, SpawnerSpec};
}

pub mod text {
    pub use crate::text::{
        appearance::appearance_at, appearance::initial, appearance::name_at, clip_in_words,
        counted, decision_in_words, diagnosis_in_words, ending_in_words, entity_name,
        event_in_words, failure_in_words, first_level, grouped, path_in_words, seconds,
        spawn_chances_in_words, spot_in_words, stopper_in_words, update_in_words,
    };
}

pub mod trace {
    pub use crate::trace::{
        Actor, Attempt, CrowdEvent, Ending, EntityId, EventKind, FlowEvent, GoalEvent, Listener,
        NoPath, NodeView, Owner, Refusal, SearchEvent, SpotRefusal, SweepEvent, TickEvent,
        TraceEvent, Verdict,
    };
}

pub mod village {
    pub use crate::village::{SiteVerdict, scare_range};
}

pub mod world {
    pub use crate::world::{
        Light, LightCache, MAX_COORDINATE, Section, Version, World, changes_to_place,
        index_in_section, section_cells, section_of,
    };
}
