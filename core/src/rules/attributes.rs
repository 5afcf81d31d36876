//! One mob's attributes: its kind's values, with whatever a map overrides.

use super::{
    Control, Costs, Difficulty, Dimensions, Evaluator, MobFlags, MobKind, Navigation, Rules,
    SpecialCase,
};
use crate::math::hash_fields;

/// Nodes of budget for each block of range.
const BUDGET_PER_BLOCK: f32 = 16.0;
/// The deepest drop, in cells, of a mob with no attack target.
const DEFAULT_FALL_LIMIT: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Attributes {
    pub kind: &'static MobKind,
    /// The kind's, unless the mob is a drowned that has taken to swimming.
    pub navigation: Navigation,
    pub evaluator: Evaluator,
    pub dimensions: Dimensions,
    pub baby: bool,
    pub flying_speed: f64,
    pub max_health: f32,
    pub armor: f32,
    pub step_height: f32,
    pub jump_strength: f32,
    pub safe_fall: f32,
    pub fall_multiplier: f32,
    pub flags: MobFlags,
    pub costs: Costs,
    /// Limits both the straight distance from a search's start and the distance walked.
    pub range: f32,
    pub budget: u32,
    pub budget_multiplier: f32,
    pub has_target: bool,
    pub avoids_sun: bool,
    /// Whether the mob swims up in water and opens doors, if its kind does.
    pub instincts: bool,
    /// The mob neither decides nor moves, nor even falls.
    pub no_ai: bool,
    /// How far the mob notices others.
    pub follow_range: f32,
    /// Of a slime or magma cube.
    pub size: u8,
    /// The mob never despawns, and never tires of strolling.
    pub persistent: bool,
    pub breaks_doors: bool,
}

impl Attributes {
    pub fn of(kind: &'static MobKind) -> Self {
        Attributes {
            kind,
            navigation: kind.navigation,
            evaluator: kind.evaluator,
            dimensions: kind.adult,
            baby: false,
            flying_speed: kind.flying_speed,
            max_health: kind.max_health,
            armor: kind.armor,
            step_height: kind.step_height,
            jump_strength: kind.jump_strength,
            safe_fall: kind.safe_fall,
            fall_multiplier: kind.fall_multiplier,
            flags: kind.flags,
            costs: kind.costs,
            range: kind.follow_range.max(kind.required_path_length),
            budget: kind.budget,
            budget_multiplier: 1.0,
            has_target: false,
            avoids_sun: false,
            instincts: true,
            no_ai: false,
            follow_range: kind.follow_range,
            size: 1,
            persistent: false,
            breaks_doors: false,
        }
    }

    /// Has no effect on a kind without babies.
    pub fn make_baby(&mut self) {
        if let Some(dimensions) = self.kind.baby {
            (self.dimensions, self.baby) = (dimensions, true);
        }
    }

    /// Has no effect on a kind without sizes.
    pub fn set_size(&mut self, size: u8) {
        if self.has(MobFlags::CUBE) {
            self.size = size;
            let size = f32::from(size);
            self.dimensions.scale(size);
            self.dimensions.speed = (0.2 + 0.1 * size).into();
            self.max_health = size * size;
            self.armor = if self.is(SpecialCase::MagmaCube) { 3.0 * size } else { 0.0 };
        }
    }

    /// Gives a sleeper's box and eye.
    pub fn lie_down(&mut self) {
        self.dimensions =
            Dimensions { width: 0.2, height: 0.2, eye_height: 0.2, ..self.dimensions };
    }

    /// How far below its seat the mob's feet are.
    pub fn sit(&self) -> f64 {
        self.kind.sit[usize::from(self.baby)].into()
    }

    pub fn set_follow_range(&mut self, rules: &Rules, follow_range: f32) {
        self.follow_range = follow_range;
        self.set_range(rules, follow_range.max(self.kind.required_path_length));
    }

    pub fn set_range(&mut self, rules: &Rules, range: f32) {
        self.range = range;
        if rules.search.budget_follows_range {
            self.budget = (BUDGET_PER_BLOCK * self.range) as u32;
        }
    }

    #[inline(always)]
    pub fn has(&self, ability: MobFlags) -> bool {
        self.flags.contains(ability)
    }

    #[inline(always)]
    pub fn is(&self, special_case: SpecialCase) -> bool {
        self.kind.special_case == special_case
    }

    /// The control that is simulated for the mob: its own, or the nearest that is.
    pub fn control(&self) -> Control {
        match (self.kind.control, self.navigation) {
            (Control::Own, Navigation::WaterBound) => Control::Fish,
            (Control::Own, _) => Control::Ordinary,
            (control, _) => control,
        }
    }

    /// How many nodes a search may pop: one less than the game's limit.
    pub fn max_pops(&self) -> u32 {
        ((self.budget as f32 * self.budget_multiplier) as u32).saturating_sub(1)
    }

    /// The deepest drop that the mob plans, in cells.
    pub fn fall_limit(&self, rules: &Rules, health: f32, difficulty: Difficulty) -> i32 {
        if !self.has_target {
            DEFAULT_FALL_LIMIT
        } else if !self.is(SpecialCase::Creeper) {
            let spare = (health - 0.33 * self.max_health) as i32;
            DEFAULT_FALL_LIMIT + (spare - 4 * (Difficulty::Hard as i32 - difficulty as i32)).max(0)
        } else if rules.search.creeper_fall_rounds_down {
            (health + 2.0) as i32
        } else {
            DEFAULT_FALL_LIMIT + (health - 1.0) as i32
        }
    }
}

hash_fields!(Attributes {
    kind,
    navigation,
    evaluator,
    dimensions,
    baby,
    flags,
    costs,
    range,
    budget,
    budget_multiplier,
    has_target,
    avoids_sun,
    instincts,
    no_ai,
    follow_range,
    size,
    persistent,
    breaks_doors,
    flying_speed,
    max_health,
    armor,
    step_height,
    jump_strength,
    safe_fall,
    fall_multiplier
});
