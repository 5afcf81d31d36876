//! One mob's make-up: its kind's values, with whatever a map overrides.

use super::{Abilities, Breed, Costs, Difficulty, Evaluator, Navigation, Rules, Species, Stature};

/// Nodes of budget for each block of range.
const BUDGET_PER_BLOCK: f32 = 16.0;
/// The deepest drop, in cells, of a mob with no attack target.
const CALM_FALL_LIMIT: i32 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Traits {
    pub species: &'static Species,
    /// The kind's, unless it is a drowned that has taken to swimming.
    pub navigation: Navigation,
    pub evaluator: Evaluator,
    pub stature: Stature,
    pub baby: bool,
    pub abilities: Abilities,
    pub costs: Costs,
    /// Limits both the straight distance from a search's start and the distance walked.
    pub range: f32,
    pub budget: u32,
    pub budget_multiplier: f32,
    pub has_target: bool,
    pub avoids_sun: bool,
    /// Whether it paddles up in water and opens doors, if its kind does.
    pub instincts: bool,
}

impl Traits {
    pub fn of(species: &'static Species) -> Self {
        Traits {
            species,
            navigation: species.navigation,
            evaluator: species.evaluator,
            stature: species.adult,
            baby: false,
            abilities: species.abilities,
            costs: species.costs,
            range: species.follow_range.max(species.required_path_length),
            budget: species.budget,
            budget_multiplier: 1.0,
            has_target: false,
            avoids_sun: false,
            instincts: true,
        }
    }

    /// Has no effect on a kind without babies.
    pub fn make_baby(&mut self) {
        if let Some(stature) = self.species.baby {
            (self.stature, self.baby) = (stature, true);
        }
    }

    pub fn set_follow_range(&mut self, rules: &Rules, follow_range: f32) {
        self.range = follow_range.max(self.species.required_path_length);
        if rules.search.budget_follows_range {
            self.budget = (BUDGET_PER_BLOCK * self.range) as u32;
        }
    }

    #[inline(always)]
    pub fn can(&self, ability: Abilities) -> bool {
        self.abilities.contains(ability)
    }

    #[inline(always)]
    pub fn is(&self, breed: Breed) -> bool {
        self.species.breed == breed
    }

    /// How many nodes a search may pop: one less than the game's limit.
    pub fn most_pops(&self) -> u32 {
        ((self.budget as f32 * self.budget_multiplier) as u32).saturating_sub(1)
    }

    /// The deepest drop that it plans, in cells.
    pub fn fall_limit(&self, rules: &Rules, health: f32, difficulty: Difficulty) -> i32 {
        if !self.has_target {
            CALM_FALL_LIMIT
        } else if !self.is(Breed::Creeper) {
            let spare = (health - 0.33 * self.species.max_health) as i32;
            CALM_FALL_LIMIT + (spare - 4 * (Difficulty::Hard as i32 - difficulty as i32)).max(0)
        } else if rules.search.creeper_fall_rounds_down {
            (health + 2.0) as i32
        } else {
            CALM_FALL_LIMIT + (health - 1.0) as i32
        }
    }
}
