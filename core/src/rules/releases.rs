//! The table of releases. Each is a list of differences from its newer neighbour.

use super::switches::Switches;
use super::{MotionRules, Rules, SearchRules, SpawnRules};
use crate::math::trig::SineTable;
use crate::math::{BOTTOM, wide};

/// A row gives a release's name, its other names, the game's data versions for it, and its differences from the row
/// above. Its blocks and
/// kinds are in the files of `core/data` that bear its name.
macro_rules! releases {
    ($($name:literal [$($alias:literal),*] $first:literal..=$last:literal { $($group:ident.$switch:ident = $value:expr,)* })*) => {
        pub(super) static RELEASES: [Rules; [$($name),*].len()] = {
            let mut switches = Switches {
                search: SearchRules::OF_26_2,
                motion: MotionRules::OF_26_2,
                spawn: SpawnRules::OF_26_2,
            };
            [$({
                $(switches.$group.$switch = $value;)*
                Rules::new(
                    $name,
                    &[$($alias),*],
                    $first..=$last,
                    switches,
                    include_str!(concat!("../../data/blocks-", $name, ".txt")),
                    include_str!(concat!("../../data/mobs-", $name, ".txt")),
                )
            }),*]
        };
    };
}

releases! {
    "26.2" [] 4903..=4903 {}
    "1.21" ["1.21.1"] 3953..=3955 {
        search.new_type_names = false,
        search.budget_follows_range = false,
        search.snaps_from_target = false,
        search.uniform_footprint_wins = false,
        search.wide_mobs_keep_clear = false,
        search.breaches = false,
        motion.sines = SineTable::Float,
        motion.shortest_vector = 1e-4,
        motion.damps_inputs_first = false,
        motion.liquid_ends_jump = false,
        motion.jump_keeps_speed = false,
        motion.signed_pitch = false,
        motion.fluid_surface_is_double = false,
        motion.fluid_depth_from_feet = false,
        motion.sums_currents = false,
        motion.water_needs_depth = false,
        motion.finds_lava_after_move = false,
        motion.drowned_swims_only_submerged = false,
        motion.keeps_tiny_moves = false,
        motion.longest_fall_ray = f64::INFINITY,
        motion.fall_distance_is_double = false,
        motion.fall_damage_rounds_down = false,
        motion.dripstone_fall_bonus = 2.0,
        motion.restitution = false,
        motion.effects_after_travel = false,
        motion.effects_along_the_way = false,
        motion.lava_hurts_by_touch = false,
        motion.swimmer_arrival_height = 1.0,
        motion.replan_waits_for_ground = false,
        motion.tnt_drag = 0.98,
        motion.blast_hits_its_centre = false,
        motion.winged_drag_is_level_drag = true,
        motion.eye_surface_counts = false,
        spawn.is_fully_recorded = false,
        spawn.custom_sky_is_dimmed = false,
        spawn.settings_default_singly = false,
        spawn.takes_partial_positions = true,
        spawn.slimes_on_peaceful = true,
    }
    "1.20" ["1.20.1"] 3463..=3465 {
        search.hazards_by_raw_type = false,
        search.trapdoor_tops = false,
        search.flyers_merge_like_walkers = false,
        search.clockwise_neighbours = false,
        search.sides_before_diagonals = false,
        search.first_follow_up_only = false,
        search.lowest_sink = BOTTOM,
        search.wide_flyer_fallback = false,
        search.breach_needs_swimmable = false,
        search.creeper_fall_rounds_down = false,
        search.breaches = true,
        motion.steps_by_ledges = false,
        motion.decides_by_age = false,
        motion.winged_drag = 0.98,
        motion.fractional_blasts = false,
        motion.winged_drag_is_level_drag = false,
        motion.eye_test_drop = wide(1.0 / 9.0),
        motion.fall_multiplier_is_double = false,
        spawn.counts_exact_kind = false,
        spawn.cube_side = 0.5202,
        spawn.cube_spawn_side = 2.04,
        spawn.slimes_on_peaceful = false,
    }
}
