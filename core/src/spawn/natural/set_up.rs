//! What a naturally spawned mob is given by chance: its size, age, range and mount.

use super::pack::Start;
use crate::collide::{CollisionContext, first_collision};
use crate::math::{Aabb, BlockPos, Rng};
use crate::rules::{Attributes, BiomeFlags, Category, Control, Difficulty, MobFlags, MobKind};
use crate::trace::EventKind;
use crate::world::World;

const RANGE_SPREAD: f64 = 0.11485;

/// What the first mob of a pack settles for the rest.
#[derive(Default)]
pub struct PackTraits {
    has_begun: bool,
    are_babies: bool,
    pub is_loner: bool,
}

fn is_zombie(kind: &MobKind) -> bool {
    kind.flags.contains(MobFlags::MAY_BREAK_DOORS) || kind.control == Control::Drowned
}

fn is_baby(kind: &MobKind, traits: &mut PackTraits, rng: &mut Rng) -> bool {
    let is_first = !std::mem::replace(&mut traits.has_begun, true);
    if is_first {
        traits.are_babies = is_zombie(kind) && rng.chance(0.05);
        traits.is_loner = kind.name == "tropical_fish" && rng.chance(0.1);
    }
    traits.are_babies
        || rng.chance(match kind.name {
            "piglin" | "hoglin" => 0.2,
            _ if is_first || kind.spawn.category == Category::Monster => 0.0,
            "rabbit" | "ocelot" | "polar_bear" => 1.0,
            "horse" | "donkey" | "panda" => 0.2,
            "dolphin" => 0.1,
            _ => 0.05,
        })
}

/// The kinds of the mob's mount and of its rider.
fn jockey(
    world: &World,
    mob: &Attributes,
    cell: BlockPos,
    rng: &mut Rng,
) -> [Option<&'static str>; 2] {
    let has_room_for = |name| {
        let size = world.rules().mob_kind(name).map(|kind| kind.adult);
        size.is_ok_and(|size| {
            first_collision(
                world,
                &CollisionContext::default(),
                Aabb::standing(cell.bottom_centre(), size.width, size.height),
            )
            .is_none()
        })
    };
    match mob.kind.name {
        "spider" if rng.chance(0.01) => [None, Some("skeleton")],
        "zombie_horse" => [None, Some("zombie")],
        _ if mob.baby && is_zombie(mob.kind) && rng.chance(0.0475) => [Some("chicken"), None],
        "husk" if rng.chance(0.1) && has_room_for("camel_husk") => {
            [Some("camel_husk"), Some("parched")]
        }
        "drowned"
            if !world.biome(cell).flags.contains(BiomeFlags::MORE_DROWNED) && rng.chance(0.03) =>
        {
            [Some("zombie_nautilus"), None]
        }
        _ => [None, None],
    }
}

pub fn set_up<O>(
    start: &mut Start<O>,
    kind: &'static MobKind,
    cell: BlockPos,
    traits: &mut PackTraits,
) {
    let Start { context, entities, rng, .. } = start;
    let (world, mut attributes) = (&*context.world, Attributes::of(kind));
    if kind.flags.contains(MobFlags::CUBE) {
        let power = rng.below(3);
        let doubles =
            power < 2 && world.setting.difficulty == Difficulty::Hard && rng.chance(1.0 / 16.0);
        attributes.set_size(1 << (power + u32::from(doubles)));
    }
    if is_baby(kind, traits, rng) {
        attributes.make_baby();
    }
    attributes.follow_range *= (1.0 + RANGE_SPREAD * (rng.unit() - rng.unit())) as f32;
    attributes.range = attributes.follow_range.max(kind.required_path_length);
    let (feet, yaw) = (cell.bottom_centre(), (360.0 * rng.unit()) as f32);
    let row = entities.add_mob(attributes, feet, None);
    let companion = |name: Option<&str>| {
        Some(entities.add_mob(Attributes::of(world.rules().mob_kind(name?).ok()?), feet, None))
    };
    let [mount, rider] = jockey(world, &attributes, cell, rng).map(companion);
    for new in row..entities.len() {
        let identity = &mut entities.identities[new];
        // It has its first turn in this very tick.
        (identity.born, identity.spawned_in, identity.companion) =
            (context.tick - 1, Some(context.tick), new != row);
        entities.controls[new].yaw = yaw;
        if entities.spawned_decide {
            entities.give_goals(new, world.rules());
        }
    }
    mount.inspect(|&mount| entities.mount(row, mount));
    rider.inspect(|&rider| entities.mount(rider, row));
    context.scratch.nearby.add_new(entities);
    context.events.push(entities.identities[row].event(EventKind::SpawnedNaturally, feet));
}
