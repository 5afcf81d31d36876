//! Every behaviour in which releases differ: one switch for each, with its value in 26.2.

use super::Rules;
use crate::math::trig::SineTable;
use crate::math::{BOTTOM, wide};

/// One switch, for telling users which rule changes an answer.
pub struct Switch {
    pub name: &'static str,
    /// What the switch means. For one that is on or off, what holds when it is on.
    pub meaning: &'static str,
    pub value: fn(&Rules) -> String,
    pub(super) copy: fn(&mut Switches, &Rules),
}

macro_rules! switches {
    ($($field:ident: $group:ident { $(#[doc = $doc:literal] $switch:ident: $sort:ty = $value:expr,)* })*) => {
        $(
            #[derive(Clone, Copy, Debug)]
            pub struct $group {
                $(#[doc = $doc] pub $switch: $sort,)*
            }

            impl $group {
                pub(super) const OF_26_2: $group = $group { $($switch: $value,)* };
            }
        )*

        #[derive(Clone, Copy)]
        pub(super) struct Switches {
            $(pub $field: $group,)*
        }

        pub static SWITCHES: &[Switch] = &[$($(Switch {
            name: stringify!($switch),
            meaning: $doc.trim_ascii(),
            value: |rules| format!("{:?}", rules.$field.$switch),
            copy: |switches, from| switches.$field.$switch = from.$field.$switch,
        },)*)*];
    };
}

switches! {
    search: SearchRules {
        /// Path types bear their newer names.
        new_type_names: bool = true,
        /// A change of follow range also changes the node budget.
        budget_follows_range: bool = true,
        /// A target over the void snaps upward from where it is, and may land on the bottom level.
        snaps_from_target: bool = true,
        /// Neighbouring hazards are told by raw type, so that waterlogged blocks are no water's edge.
        hazards_by_raw_type: bool = true,
        /// The top of a trapdoor has a type of its own.
        trapdoor_tops: bool = true,
        /// A footprint of one type is that type, whatever it costs.
        uniform_footprint_wins: bool = true,
        /// Wide mobs pay for standing partly on costlier ground, and cut no corner past any.
        wide_mobs_keep_clear: bool = true,
        /// A flyer's cells merge into one type as a walker's do.
        flyers_merge_like_walkers: bool = true,
        /// Walkers look north, east, south, west, rather than south, west, east, north.
        clockwise_neighbours: bool = true,
        /// A diagonal is looked up only once its two sides have passed.
        sides_before_diagonals: bool = true,
        /// Of jumping, sinking, falling and the placeholder, only the first that applies is tried.
        first_follow_up_only: bool = true,
        /// The lowest level that a sinking mob examines.
        lowest_sink: i32 = BOTTOM + 1,
        /// A stuck small flyer seeks its start within `1.1 - extent`, not `(1.5 - extent) / 2`.
        wide_flyer_fallback: bool = true,
        /// Air over water is a place that a dolphin can leap through.
        breaches: bool = true,
        /// A breach needs a swimmable block beneath, not merely a wet one.
        breach_needs_swimmable: bool = true,
        /// A creeper with a target drops its health plus 2, rounded down.
        creeper_fall_rounds_down: bool = true,
    }

    motion: MotionRules {
        /// The table of sines, and the precision of its index.
        sines: SineTable = SineTable::Double,
        /// A vector shorter than this normalises to zero.
        shortest_vector: f64 = wide(1e-5),
        /// Stepping up tries each ledge in turn, lowest first.
        steps_by_ledges: bool = true,
        /// Inputs are damped before the controls set them, so a steered mob keeps them whole.
        damps_inputs_first: bool = true,
        /// Goals are decided by the mob's age rather than by the server's tick count.
        decides_by_age: bool = true,
        /// The jumping state of the move control also ends in a liquid.
        liquid_ends_jump: bool = true,
        /// A jump never lowers the upward speed.
        jump_keeps_speed: bool = true,
        /// A swimmer's pitch stays signed, rather than being brought into 0..360.
        signed_pitch: bool = true,
        /// The vertical drag of bees and parrots.
        winged_drag: f32 = 0.91,
        /// Bees and parrots have the same drag upward as sideways, on the ground too.
        winged_drag_is_level_drag: bool = false,
        /// A fluid's surface is summed in doubles, not in floats.
        fluid_surface_is_double: bool = true,
        /// A fluid's depth is measured from the feet, not from just above them.
        fluid_depth_from_feet: bool = true,
        /// The currents of the cells are summed, and a weak sum is ignored, rather than averaged.
        sums_currents: bool = true,
        /// Touching water is not enough to be in it.
        water_needs_depth: bool = true,
        /// How far below the eye the test for fluid is made.
        eye_test_drop: f64 = 0.0,
        /// An eye that is level with a fluid's surface is in the fluid.
        eye_surface_counts: bool = true,
        /// After a move a mob is tested against both fluids, not only against water.
        finds_lava_after_move: bool = true,
        /// A drowned swims only with its eyes under water.
        drowned_swims_only_submerged: bool = true,
        /// A tiny move that nothing stops is still made.
        keeps_tiny_moves: bool = true,
        /// The longest ray that looks for something to break a fall.
        longest_fall_ray: f64 = 8.0,
        /// The fall distance is a double that counts the landing move.
        fall_distance_is_double: bool = true,
        /// Fall damage is rounded down, not up.
        fall_damage_rounds_down: bool = true,
        /// A kind's fall damage multiplier is applied last, in doubles.
        fall_multiplier_is_double: bool = true,
        /// What a dripstone tip adds to the fall distance.
        dripstone_fall_bonus: f64 = 2.5,
        /// Bounces make up for the gravity and drag of the part of the tick already spent.
        restitution: bool = true,
        /// Blocks act on an entity after its travel, not inside its move.
        effects_after_travel: bool = true,
        /// Blocks act along the whole way of a move, not only at its end.
        effects_along_the_way: bool = true,
        /// Lava hurts as a block that is touched, not by the fluid test.
        lava_hurts_by_touch: bool = true,
        /// How near in height a water-bound mob must come to a node.
        swimmer_arrival_height: f64 = 0.5,
        /// A mob that cannot search now keeps its path, and plans again later.
        replan_waits_for_ground: bool = true,
        /// What is left of TNT's motion after a tick.
        tnt_drag: f64 = wide(0.98),
        /// A blast acts on what is at its very centre, although without a push.
        blast_hits_its_centre: bool = true,
        /// Blast damage keeps its fraction.
        fractional_blasts: bool = true,
    }

    spawn: SpawnRules {
        /// The nearby cap counts the exact kind only, not its sub-kinds.
        counts_exact_kind: bool = true,
        /// Flow, goals, natural spawning, villagers and every kind's spawn conditions are recorded for this release.
        is_fully_recorded: bool = true,
        /// Custom light rules see the sky as the night dims it.
        custom_sky_is_dimmed: bool = true,
        /// A spawner's saved settings each have their own default, rather than coming in groups.
        settings_default_singly: bool = true,
        /// An entry's own position counts even if it lacks some axes.
        takes_partial_positions: bool = false,
        /// A slime spawner works on peaceful too, although what it makes is removed at once.
        slimes_on_peaceful: bool = false,
        /// The side of a slime or magma cube of size 1.
        cube_side: f32 = 0.52,
        /// The side of the box that a slime or magma cube needs free under a spawner.
        cube_spawn_side: f32 = 2.08,
    }
}
