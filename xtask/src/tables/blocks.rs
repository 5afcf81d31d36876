//! The block table: each distinct shape, light mask and behaviour once, then the blocks.

use std::collections::HashMap;

use mobstep_core::testing::math::Face;
use mobstep_core::testing::rules::{FloorTags, PathType, Role, SHAPE_UNITS};
use serde_json::Value;

use super::{float, items, join, text};

const HEADER: &str = "\
# Every block state of one release. Made by `cargo xtask`.
# Lines of each sort are numbered from 0, and later lines refer to those numbers.
#
# shape  largest-offset x-planes y-planes z-planes box...     (in 32nds of a block)
# mask   rectangle...                                         (in 16ths of a face)
# acts   shape path-type role fluid amount friction speed jump bounce emission opacity
#        sturdy-faces masks flags floor-tags
# block  name default-state acts-of-each-state property=values...
#        (the last property varies fastest; 7*3 stands for 7,7,7)
";

/// Blocks that stop no motion, and yet keep fluids out.
const CLOSED_TO_FLUIDS: [&str; 10] = [
    "sugar_cane",
    "kelp",
    "kelp_plant",
    "seagrass",
    "tall_seagrass",
    "bubble_column",
    "nether_portal",
    "end_portal",
    "end_gateway",
    "structure_void",
];

/// Numbers distinct lines in the order in which they first occur.
#[derive(Default)]
struct Distinct(Vec<String>);

impl Distinct {
    fn number(&mut self, line: String) -> usize {
        self.0.iter().position(|known| *known == line).unwrap_or_else(|| {
            self.0.push(line);
            self.0.len() - 1
        })
    }

    fn lines(&self, word: &str) -> String {
        self.0.iter().map(|line| format!("{}\n", format!("{word} {line}").trim_end())).collect()
    }
}

pub fn table(states: &[Value], light_shapes: &[Value], natural: &Value) -> String {
    let faces: HashMap<String, &Value> =
        light_shapes.iter().map(|state| (identity(state), &state["faces"])).collect();
    let (mut shapes, mut masks, mut acts) = <(Distinct, Distinct, Distinct)>::default();
    // Mask 0 is the empty one.
    masks.number(String::new());
    let mut blocks = String::new();
    for block in states.chunk_by(|a, b| a["name"] == b["name"]) {
        let default = block.iter().position(|state| state["is_default"] == true).unwrap_or(0);
        let numbers = block.iter().map(|state| {
            let faces = faces.get(&identity(state)).copied().unwrap_or(&Value::Null);
            let mask = |face: Face| masks.number(boxes(&faces[face.name()], 16.0));
            let masks = join(Face::ALL.map(mask), ",");
            let shape = shapes.number(shape_line(state));
            acts.number(acts_line(state, &block[default]["tags"], shape, &masks, natural))
        });
        let runs = run_lengths(&numbers.collect::<Vec<_>>());
        let name = text(&block[0]["name"]);
        blocks += &format!("block {name} {default} {runs}{}\n", properties(block));
    }
    [HEADER, &shapes.lines("shape"), &masks.lines("mask"), &acts.lines("acts"), &blocks].concat()
}

fn identity(state: &Value) -> String {
    let properties = state["properties"].as_object().into_iter().flatten();
    let mut pairs: Vec<String> = properties.map(|(key, value)| format!("{key}={value}")).collect();
    pairs.sort();
    format!("{}{pairs:?}", state["name"])
}

fn properties(block: &[Value]) -> String {
    let keys = block[0]["properties"].as_object().into_iter().flat_map(|object| object.keys());
    keys.map(|key| {
        let mut values = Distinct::default();
        for state in block {
            values.number(text(&state["properties"][key]).to_owned());
        }
        format!(" {key}={}", values.0.join(","))
    })
    .collect()
}

fn run_lengths(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run.len() {
        1 => run[0].to_string(),
        length => format!("{}*{length}", run[0]),
    };
    join(numbers.chunk_by(|a, b| a == b).map(run), ",")
}

fn in_units(numbers: &Value, units: f64) -> String {
    let whole = |number: &Value| {
        let scaled = number.as_f64().unwrap_or_default() * units;
        assert!(scaled.fract() == 0.0, "{number} is not a multiple of 1/{units}");
        scaled as i32
    };
    join(items(numbers).iter().map(whole), ",")
}

fn boxes(list: &Value, units: f64) -> String {
    join(items(list).iter().map(|corners| in_units(corners, units)), " ")
}

fn shape_line(state: &Value) -> String {
    let units = f64::from(SHAPE_UNITS);
    if items(&state["collision"]).is_empty() {
        return "0 0 0 0".into();
    }
    let shifts = state["collision_is_offset"] == true;
    let offset = if shifts { f64::from(float(&state["max_horizontal_offset"], 0.0)) } else { 0.0 };
    let (planes, parts) = (&state["collision_grid"], &state["collision"]);
    format!("{} {} {}", offset * units, boxes(planes, units), boxes(parts, units))
}

fn acts_line(state: &Value, tags: &Value, shape: usize, masks: &str, natural: &Value) -> String {
    let tagged = |tag: &str| items(tags).iter().any(|known| known == tag);
    let set = |field: &str| state[field] == true;
    let has_hand_door_tag = tagged("wooden_doors") || tagged("mob_interactable_doors");
    let is_listed = |list: &str| items(&natural[list]).contains(&state["name"]);
    let is_waterloggable = !state["properties"]["waterlogged"].is_null()
        && state["properties"]["type"] != "double"
        && state["name"] != "barrier";
    let is_closed = set("blocks_motion") || CLOSED_TO_FLUIDS.contains(&text(&state["name"]));
    let floor_tags = flag_list(
        FloorTags::all().iter_names().map(|(name, _)| (name, tagged(&name.to_lowercase()))),
    );
    let flags = flag_list([
        ("AIR", set("is_air")),
        ("SOLID", set("is_solid")),
        ("BLOCKS_MOTION", set("blocks_motion")),
        ("LARGE", set("large_collision")),
        ("SUFFOCATES", set("suffocating")),
        ("LAND_PASSES", set("pathfindable_land")),
        ("WATER_PASSES", set("pathfindable_water")),
        ("BURNING", set("burning")),
        ("CLIMBABLE", set("climbable")),
        ("SOURCE", set("fluid_source")),
        ("FALLING", set("fluid_falling")),
        ("BREAKS_FALL", tagged("fall_damage_resetting")),
        ("MOBS_OPEN", has_hand_door_tag),
        ("SOLID_RENDER", set("solid_render")),
        ("SPAWN_FLOOR", set("valid_spawn_zombie")),
        (
            "SPAWN_PROOF",
            set("full_collision") || set("signal_source") || tagged("prevent_mob_spawning_inside"),
        ),
        (
            "CONDUCTS",
            set("full_collision") && !is_listed("never_conducts") || is_listed("always_conducts"),
        ),
        ("EDIBLE_FOR_SHEEP", tagged("edible_for_sheep")),
        ("WATERLOGGABLE", is_waterloggable),
        ("WASHES_AWAY", !is_waterloggable && !is_closed),
    ]);
    let sturdy = items(&state["sturdy_faces"]).iter().filter_map(|face| Face::named(text(face)));
    let sturdy: u8 = sturdy.map(|face| 1 << face as u8).sum();
    let path_type = PathType::named(text(&state["path_type"])).expect("a known path type");
    let factors = ["friction", "speed_factor", "jump_factor", "bounce"];
    format!(
        "{shape} {} {} {} {} {} {} {} {sturdy} {masks} {flags} {floor_tags}",
        path_type.old_name(),
        role(state, tagged).name(),
        state["fluid"].as_str().unwrap_or("-"),
        state["fluid_amount"].as_u64().unwrap_or(0),
        join(factors.map(|field| float(&state[field], 0.0)), " "),
        state["light_emission"],
        state["light_opacity"],
    )
}

fn role(state: &Value, tagged: impl Fn(&str) -> bool) -> Role {
    let is = |key: &str, value: &str| state["properties"][key] == value;
    let by_tag = [
        ("fences", Role::Fence),
        ("walls", Role::Wall),
        ("fence_gates", Role::Gate),
        ("doors", Role::Door),
        ("trapdoors", Role::Trapdoor),
        ("beds", Role::Bed),
        ("rails", Role::Rail),
        ("cauldrons", Role::Cauldron),
        ("leaves", Role::Leaves),
    ];
    match text(&state["name"]) {
        "water" => Role::Water,
        "lava" => Role::Lava,
        "bubble_column" if is("drag", "true") => Role::BubbleColumnDown,
        "bubble_column" => Role::BubbleColumnUp,
        "ice" | "frosted_ice" => Role::Ice,
        "slime_block" => Role::Slime,
        "honey_block" => Role::Honey,
        "hay_block" => Role::Hay,
        "cobweb" => Role::Cobweb,
        "sweet_berry_bush" => Role::BerryBush,
        "powder_snow" => Role::PowderSnow,
        "scaffolding" if is("bottom", "true") && !is("distance", "0") => Role::HangingScaffolding,
        "scaffolding" => Role::Scaffolding,
        "pointed_dripstone" if is("thickness", "tip") && is("vertical_direction", "up") => {
            Role::DripstoneTip
        }
        "lily_pad" | "big_dripleaf" => Role::LilyPad,
        "ladder" => Role::Ladder,
        "magma_block" => Role::Magma,
        "cactus" => Role::Cactus,
        "fire" => Role::Fire,
        "soul_fire" => Role::SoulFire,
        "campfire" if is("lit", "true") => Role::Campfire,
        "soul_campfire" if is("lit", "true") => Role::SoulCampfire,
        "wither_rose" => Role::WitherRose,
        "turtle_egg" => Role::TurtleEgg,
        "soul_sand" => Role::SoulSand,
        "soul_soil" => Role::SoulSoil,
        "blue_ice" => Role::BlueIce,
        "nether_bricks" => Role::NetherBricks,
        "spawner" => Role::Spawner,
        "grass_block" => Role::GrassBlock,
        "nether_wart_block" => Role::WartBlock,
        "stone"
        | "cobblestone"
        | "deepslate"
        | "stone_bricks"
        | "mossy_stone_bricks"
        | "cracked_stone_bricks"
        | "chiseled_stone_bricks" => Role::HostStone,
        name if name.ends_with("_pane") || name.ends_with("_bars") => Role::Pane,
        _ => by_tag.into_iter().find(|(tag, _)| tagged(tag)).map_or(Role::Plain, |pair| pair.1),
    }
}

/// The names whose condition holds, as one word of a table.
fn flag_list<'a>(flags: impl IntoIterator<Item = (&'a str, bool)>) -> String {
    let set = join(flags.into_iter().filter(|flag| flag.1).map(|flag| flag.0), ",");
    if set.is_empty() { "-".into() } else { set }
}
