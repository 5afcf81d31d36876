//! The releases, and every way in which their rules differ.
//!
//! Each switch is worded so that `true` is what 26.2 does.

use std::sync::OnceLock;

use super::{MobKind, PathType, Registry, UnknownName, bare_name, block_table};
use crate::math::trig::SineTable;
use crate::math::{BOTTOM, wide};

#[derive(Debug)]
pub struct SearchRules {
    /// Path types bear their newer names.
    pub new_type_names: bool,
    /// A change of follow range also changes the node budget.
    pub budget_follows_range: bool,
    /// A target over the void snaps upward from where it is, and may land on the bottom level.
    pub snaps_from_target: bool,
    /// Neighbouring hazards are told by raw type, so that waterlogged blocks are no water's edge.
    pub hazards_by_raw_type: bool,
    /// The top of a trapdoor has a type of its own.
    pub trapdoor_tops: bool,
    /// A footprint of one type is that type, whatever it costs.
    pub uniform_footprint_wins: bool,
    /// Wide mobs pay for standing partly on dearer ground, and cut no corner past any.
    pub wide_mobs_keep_clear: bool,
    pub flyers_merge_like_walkers: bool,
    /// Walkers look north, east, south, west, rather than south, west, east, north.
    pub clockwise_neighbours: bool,
    /// A diagonal is looked up only once its two sides have passed.
    pub sides_before_diagonals: bool,
    /// Of jumping, sinking, falling and the placeholder, only the first that applies is tried.
    pub first_follow_up_only: bool,
    /// The lowest level that a sinking mob examines.
    pub lowest_sink: i32,
    /// A stuck small flyer seeks its start within `1.1 - extent`, not `(1.5 - extent) / 2`.
    pub wide_flyer_fallback: bool,
    /// A breach needs a swimmable block beneath, not merely a wet one.
    pub breach_needs_swimmable: bool,
    pub creeper_fall_rounds_down: bool,
}

#[derive(Debug)]
pub struct MotionRules {
    pub sines: SineTable,
    /// A vector shorter than this normalises to zero.
    pub shortest_vector: f64,
    /// Stepping up tries each ledge in turn, lowest first.
    pub steps_by_ledges: bool,
    /// Inputs are damped before the controls set them, so a steered mob keeps them whole.
    pub damps_inputs_first: bool,
    /// Goals are decided by the mob's age rather than by the server's tick count.
    pub decides_by_age: bool,
    /// The jumping state of the move control also ends in a liquid.
    pub liquid_ends_jump: bool,
    /// A jump never lowers the upward speed.
    pub jump_keeps_speed: bool,
    /// A swimmer's pitch stays signed, rather than being brought into 0..360.
    pub signed_pitch: bool,
    /// The vertical drag of bees and parrots.
    pub winged_drag: f32,
    /// Fluid surfaces are summed in doubles, depth is measured from the feet, and the eye is
    /// tested with the body.
    pub tracks_fluids_together: bool,
    /// A tiny move that nothing stops is still made.
    pub keeps_tiny_moves: bool,
    /// The longest ray that looks for something to break a fall.
    pub longest_fall_ray: f64,
    /// The fall distance is a double that counts the landing move, and damage rounds down.
    pub precise_falls: bool,
    /// What a dripstone tip adds to the fall distance.
    pub dripstone_fall_bonus: f64,
    /// Bounces make up for the gravity and drag of the part of the tick already spent.
    pub restitution: bool,
    /// Blocks act after travel, and along the whole way rather than only at its end.
    pub effects_along_the_way: bool,
    /// How near in height a water-bound mob must come to a node.
    pub swimmer_arrival_height: f64,
    /// A mob that cannot search now keeps its path, and plans again later.
    pub replan_waits_for_ground: bool,
    pub tnt_drag: f64,
    /// Blast damage keeps its fraction, and a blast hurts what is at its very centre.
    pub fractional_blasts: bool,
}

#[derive(Debug)]
pub struct SpawnRules {
    /// The nearby cap counts the exact kind only, not its sub-kinds.
    pub counts_exact_kind: bool,
    /// Drowned, slimes, silverfish and endermites are spared their natural conditions.
    pub waives_natural_conditions: bool,
    /// Custom light rules see the sky as the night dims it.
    pub custom_sky_is_dimmed: bool,
    /// A spawner's saved settings each have their own default, rather than coming in groups.
    pub settings_default_singly: bool,
    /// An entry's own position counts even if it lacks some axes.
    pub takes_partial_positions: bool,
    /// The side of a slime or magma cube of size 1, and of its spawn box.
    pub cube_side: f32,
    pub cube_spawn_side: f32,
}

#[derive(Debug)]
pub struct Rules {
    pub name: &'static str,
    aliases: &'static [&'static str],
    pub search: SearchRules,
    pub motion: MotionRules,
    pub spawn: SpawnRules,
    block_table: &'static str,
    mob_table: &'static str,
    blocks: OnceLock<Registry>,
    kind: OnceLock<Vec<MobKind>>,
}

static RELEASE_26_2: Rules = Rules {
    name: "26.2",
    aliases: &[],
    search: SearchRules {
        new_type_names: true,
        budget_follows_range: true,
        snaps_from_target: true,
        hazards_by_raw_type: true,
        trapdoor_tops: true,
        uniform_footprint_wins: true,
        wide_mobs_keep_clear: true,
        flyers_merge_like_walkers: true,
        clockwise_neighbours: true,
        sides_before_diagonals: true,
        first_follow_up_only: true,
        lowest_sink: BOTTOM + 1,
        wide_flyer_fallback: true,
        breach_needs_swimmable: true,
        creeper_fall_rounds_down: true,
    },
    motion: MotionRules {
        sines: SineTable::Double,
        shortest_vector: wide(1e-5),
        steps_by_ledges: true,
        damps_inputs_first: true,
        decides_by_age: true,
        liquid_ends_jump: true,
        jump_keeps_speed: true,
        signed_pitch: true,
        winged_drag: 0.91,
        tracks_fluids_together: true,
        keeps_tiny_moves: true,
        longest_fall_ray: 8.0,
        precise_falls: true,
        dripstone_fall_bonus: 2.5,
        restitution: true,
        effects_along_the_way: true,
        swimmer_arrival_height: 0.5,
        replan_waits_for_ground: true,
        tnt_drag: wide(0.98),
        fractional_blasts: true,
    },
    spawn: SpawnRules {
        counts_exact_kind: true,
        waives_natural_conditions: true,
        custom_sky_is_dimmed: true,
        settings_default_singly: true,
        takes_partial_positions: false,
        cube_side: 0.52,
        cube_spawn_side: 2.08,
    },
    block_table: include_str!("../../data/blocks-26.2.txt"),
    mob_table: include_str!("../../data/mobs-26.2.txt"),
    blocks: OnceLock::new(),
    kind: OnceLock::new(),
};

static RELEASE_1_20: Rules = Rules {
    name: "1.20",
    aliases: &["1.20.1"],
    search: SearchRules {
        new_type_names: false,
        budget_follows_range: false,
        snaps_from_target: false,
        hazards_by_raw_type: false,
        trapdoor_tops: false,
        uniform_footprint_wins: false,
        wide_mobs_keep_clear: false,
        flyers_merge_like_walkers: false,
        clockwise_neighbours: false,
        sides_before_diagonals: false,
        first_follow_up_only: false,
        lowest_sink: BOTTOM,
        wide_flyer_fallback: false,
        breach_needs_swimmable: false,
        creeper_fall_rounds_down: false,
    },
    motion: MotionRules {
        sines: SineTable::Float,
        shortest_vector: 1e-4,
        steps_by_ledges: false,
        damps_inputs_first: false,
        decides_by_age: false,
        liquid_ends_jump: false,
        jump_keeps_speed: false,
        signed_pitch: false,
        winged_drag: 0.98,
        tracks_fluids_together: false,
        keeps_tiny_moves: false,
        longest_fall_ray: f64::INFINITY,
        precise_falls: false,
        dripstone_fall_bonus: 2.0,
        restitution: false,
        effects_along_the_way: false,
        swimmer_arrival_height: 1.0,
        replan_waits_for_ground: false,
        tnt_drag: 0.98,
        fractional_blasts: false,
    },
    spawn: SpawnRules {
        counts_exact_kind: false,
        waives_natural_conditions: false,
        custom_sky_is_dimmed: false,
        settings_default_singly: false,
        takes_partial_positions: true,
        cube_side: 0.5202,
        cube_spawn_side: 2.04,
    },
    block_table: include_str!("../../data/blocks-1.20.txt"),
    mob_table: include_str!("../../data/mobs-1.20.txt"),
    blocks: OnceLock::new(),
    kind: OnceLock::new(),
};

impl Rules {
    pub fn all() -> [&'static Rules; 2] {
        [&RELEASE_26_2, &RELEASE_1_20]
    }

    /// The rules of a map that names none. This never changes.
    pub fn standard() -> &'static Rules {
        &RELEASE_26_2
    }

    pub fn named(name: &str) -> Result<&'static Rules, UnknownName> {
        let name = name.trim();
        let known = Rules::all()
            .into_iter()
            .find(|rules| rules.name == name || rules.aliases.contains(&name));
        known.ok_or_else(|| UnknownName::new("rules", name, Rules::all().map(|rules| rules.name)))
    }

    /// The release after this one in [`Rules::all`], going round.
    pub fn next(&self) -> &'static Rules {
        let all = Rules::all();
        all[all.iter().position(|rules| *rules == self).map_or(0, |index| (index + 1) % all.len())]
    }

    pub fn blocks(&self) -> &Registry {
        self.blocks.get_or_init(|| block_table::read(self.block_table, &self.search))
    }

    pub fn mob_kinds(&self) -> &[MobKind] {
        self.kind.get_or_init(|| MobKind::read_all(self.mob_table))
    }

    pub fn mob_kind(&'static self, name: &str) -> Result<&'static MobKind, UnknownName> {
        let (all, bare) = (self.mob_kinds(), bare_name(name));
        all.iter().find(|kind| kind.name == bare).ok_or_else(|| {
            let what = format!("mob kind of {}:", self.name);
            UnknownName::new(&what, &bare, all.iter().map(|kind| kind.name))
        })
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
