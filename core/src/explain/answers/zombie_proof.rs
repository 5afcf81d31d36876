//! Whether a zombie can get at a villager.
//!
//! Every node that the zombie's search can get to is tried, at its centre and pressed against whatever stands
//! round it, and so is every node of the villager's.

use rustc_hash::FxHashMap;

use super::reach::{reach, reach_by};
use crate::collide::{
    Collider, CollisionContext, Surroundings, Sweep, first_collision, is_line_clear,
};
use crate::entity::Body;
use crate::math::{BlockBox, BlockPos, EPSILON, Vec3, named_enum};
use crate::path::{PathTypeReader, Pathfinder, Profile, SearchMob};
use crate::physics::rests_on_something;
use crate::rules::{Attributes, Difficulty, Dimensions, MobFlags, PathType};
use crate::sim::{Scenario, State};
use crate::trace::EntityId;
use crate::village::{Villager, is_in_reach, villagers};
use crate::world::World;
/// No blow reaches further, in cells, between two that are pressed toward each other.
const NEAR: i32 = 3;
/// How far from a node's centre a body is pressed: up to a door in the next cell, or else as far as its own floor holds it.
const PRESSES: [f64; 2] = [1.05, 0.7];

named_enum! {
    Intruder { Adult = "adult", Baby = "baby", DoorBreaker = "door-breaker", BabyAfterDoor = "baby-after-door" }
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "parsers", derive(serde::Serialize))]
pub struct Breach {
    pub villager: EntityId,
    pub zombie: Intruder,
    /// Where the two stand for the blow.
    pub zombie_at: Vec3,
    pub villager_at: Vec3,
    /// Whether the villager must walk there first.
    pub villager_walks: bool,
    /// The zombie's nodes, from its start.
    pub way_in: Vec<BlockPos>,
}

fn zombie(world: &World, intruder: Intruder) -> Attributes {
    let mut attributes =
        Attributes::of(world.rules().mob_kind("zombie").expect("a kind of every release"));
    attributes.has_target = true;
    attributes.flags.set(MobFlags::CAN_OPEN_DOORS, intruder >= Intruder::DoorBreaker);
    if matches!(intruder, Intruder::Baby | Intruder::BabyAfterDoor) {
        attributes.make_baby();
    }
    attributes
}

fn standing<'a>(world: &World, attributes: &'a Attributes, cell: BlockPos) -> SearchMob<'a> {
    let fall_limit =
        attributes.fall_limit(world.rules(), attributes.max_health, world.setting.difficulty);
    let at = world.standing_place(cell.bottom_centre());
    SearchMob {
        attributes,
        at,
        on_ground: true,
        in_water: false,
        in_lava: false,
        riding: false,
        fall_distance: 0.0,
        fall_limit,
        seed: 0,
    }
}

/// The cells on the map's sides where a zombie can stand. The roofs and wall tops of a build, over `ground`, are none.
fn cells_on_the_rim(world: &World, attributes: &Attributes, ground: Option<i32>) -> Vec<BlockPos> {
    let Some(BlockBox { min, max }) = world.bounds() else { return Vec::new() };
    let profile = Profile::of(world, &standing(world, attributes, max.offset(0, 2, 0)));
    let is_floor = |&cell: &BlockPos| {
        let kind = PathTypeReader { world, profile: &profile }.node_type(cell);
        let is_roof =
            || ground.is_some_and(|y| cell.y > y + 1) && world.highest_block(cell) < Some(cell.y);
        world.block(cell.below()).top > 0
            && kind != PathType::Open
            && profile.costs[kind] >= 0.0
            && !is_roof()
    };
    let sides = [
        (min, BlockPos { x: min.x, ..max }),
        (min, BlockPos { z: min.z, ..max }),
        (BlockPos { x: max.x, ..min }, max),
        (BlockPos { z: max.z, ..min }, max),
    ];
    sides
        .into_iter()
        .flat_map(|(min, max)| BlockBox { min, max: max.above() }.cells())
        .filter(is_floor)
        .collect()
}

/// All that can be got to from any start. A start is entered from nowhere.
fn flood(
    world: &World,
    attributes: &Attributes,
    starts: &[BlockPos],
    pathfinder: &mut Pathfinder,
) -> FxHashMap<BlockPos, Option<BlockPos>> {
    let mut entered_from = FxHashMap::default();
    for &start in starts {
        if !entered_from.contains_key(&start)
            && let Ok(reach) =
                reach_by(world, &standing(world, attributes, start), None, pathfinder, |_, to| {
                    !entered_from.contains_key(&to)
                })
        {
            for &cell in &reach.blocks {
                entered_from.entry(cell).or_insert(reach.entered_from.get(&cell).copied());
            }
        }
    }
    entered_from
}

/// Where a body can stand at a node: at `centre`, and pressed each of eight ways.
fn stances(
    around: Surroundings,
    attributes: &Attributes,
    centre: Vec3,
    collider: &mut Collider,
) -> Vec<Body> {
    let (Dimensions { width, height, .. }, mover) =
        (attributes.dimensions, CollisionContext::of(attributes, centre.y, 0.0));
    let mut all = vec![Body::new(centre, width, height)];
    for way in BlockBox::between(BlockPos::new(-1, 0, -1), BlockPos::new(1, 0, 1))
        .cells()
        .filter(|&way| way != BlockPos::ZERO)
    {
        let mut pressed = PRESSES.iter().map(|&length| {
            let sweep = Sweep {
                at: centre,
                width,
                height,
                motion: (way.corner() * length).with_y(-0.08),
                step_height: attributes.step_height,
                on_ground: true,
            };
            Body::new(centre + collider.sweep(around, &sweep, &mover, &mut ()), width, height)
        });
        all.extend(pressed.find(|body| rests_on_something(around, &mover, body)));
    }
    // A node may lie in a door's or a trapdoor's cell, but a body never in its shape.
    all.retain(|body| {
        first_collision(around.world, &mover, body.bounds().grown(-EPSILON)).is_none()
    });
    all
}

struct Siege<'a> {
    around: Surroundings<'a>,
    zombie: Attributes,
    entered_from: FxHashMap<BlockPos, Option<BlockPos>>,
    collider: Collider,
}

impl Siege<'_> {
    /// The zombie's node and both positions, for a blow at a villager that stands at `centre`, or near it unless it
    /// `is_held`.
    fn blow_at(
        &mut self,
        villager: &Attributes,
        centre: Vec3,
        is_held: bool,
    ) -> Option<(BlockPos, [Vec3; 2])> {
        let (world, zombie) = (self.around.world, &self.zombie);
        let mut nodes = Vec::from_iter(
            BlockBox::of(centre.cell())
                .grown(NEAR)
                .cells()
                .filter(|cell| self.entered_from.contains_key(cell)),
        );
        nodes.sort_by_key(|node| node.manhattan(centre.cell()));
        let mut victims =
            vec![Body::new(centre, villager.dimensions.width, villager.dimensions.height)];
        if !is_held && !nodes.is_empty() {
            victims.extend(stances(self.around, villager, centre, &mut self.collider));
        }
        let eye = |body: &Body, attributes: &Attributes| {
            body.at.raised(attributes.dimensions.eye_height.into())
        };
        nodes.into_iter().find_map(|node| {
            let attackers = stances(
                self.around,
                zombie,
                world.standing_place(node.bottom_centre()),
                &mut self.collider,
            );
            let mut pairs = victims
                .iter()
                .flat_map(|victim| attackers.iter().map(move |attacker| (attacker, victim)));
            let hits = |&(attacker, victim): &(&Body, &Body)| {
                is_in_reach(zombie, attacker, victim)
                    && is_line_clear(
                        world,
                        &CollisionContext::of(zombie, attacker.at.y, 0.0),
                        eye(attacker, zombie),
                        eye(victim, villager),
                        false,
                    )
            };
            pairs.find(hits).map(|(attacker, victim)| (node, [attacker.at, victim.at]))
        })
    }

    fn way_to(&self, node: BlockPos) -> Vec<BlockPos> {
        let mut way = Vec::from_iter(std::iter::successors(Some(node), |node| {
            *self.entered_from.get(node)?
        }));
        way.reverse();
        way
    }
}

/// At most one for each villager and sort of zombie. Zombies set out from `starts`, or with none from the map's sides.
/// `None` if there is no place there for one to stand.
pub fn breaches(
    scenario: &Scenario,
    state: &State,
    starts: &[BlockPos],
    pathfinder: &mut Pathfinder,
) -> Option<Vec<Breach>> {
    let (world, entities, villagers) = (&state.world, &state.entities, villagers(scenario, state));
    let ground = villagers
        .iter()
        .map(|villager| entities.bodies[villager.row].at.cell().y)
        .min()
        .filter(|_| !scenario.is_cut_out);
    let intruders = Intruder::ALL.iter().filter(|&&intruder| {
        intruder < Intruder::DoorBreaker || world.setting.difficulty == Difficulty::Hard
    });
    let mut sieges = Vec::from_iter(intruders.map(|&intruder| {
        let (zombie, around) =
            (zombie(world, intruder), Surroundings { world, solids: &state.constants.solids });
        let starts =
            if starts.is_empty() { &cells_on_the_rim(world, &zombie, ground) } else { starts };
        (
            intruder,
            Siege {
                around,
                zombie,
                entered_from: flood(world, &zombie, starts, pathfinder),
                collider: Collider::default(),
            },
        )
    }));
    if sieges.iter().all(|siege| siege.1.entered_from.is_empty()) {
        return None;
    }
    let mut all = Vec::new();
    for Villager { row, .. } in villagers {
        let mut mob = entities.search_mob(row, world)?;
        // A sleeper gets up again.
        let awake = Attributes {
            dimensions: mob
                .attributes
                .kind
                .baby
                .filter(|_| mob.attributes.baby)
                .unwrap_or(mob.attributes.kind.adult),
            ..*mob.attributes
        };
        mob.attributes = &awake;
        let (is_held, mut own_reach) = (mob.riding || awake.no_ai, None);
        for (intruder, siege) in &mut sieges {
            let mut found = siege.blow_at(&awake, mob.at, is_held);
            let villager_walks = found.is_none();
            if villager_walks && !is_held {
                let cells = &own_reach
                    .get_or_insert_with(|| reach(world, &mob, None, pathfinder).unwrap_or_default())
                    .blocks;
                found = cells.iter().find_map(|cell| {
                    siege.blow_at(&awake, world.standing_place(cell.bottom_centre()), false)
                });
            }
            all.extend(found.map(|(node, [zombie_at, villager_at])| Breach {
                villager: entities.identities[row].id,
                zombie: *intruder,
                zombie_at,
                villager_at,
                villager_walks,
                way_in: siege.way_to(node),
            }));
        }
    }
    Some(all)
}
