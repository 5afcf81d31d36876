//! How each block is drawn, in the UI and as plain text.

use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::rules::{BlockFlags, Fluid, PathType, Role};
use mobstep_core::internals::world::World;

/// What a block is made of, as far as its colour goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Material {
    Stone,
    Wood,
    Metal,
    Glass,
    Plant,
    Water,
    Fire,
    Honey,
    Odd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// Two columns, for the UI.
    pub glyph: &'static str,
    /// One ASCII character. Where the built-in legend has one for the block, it is that one.
    pub letter: char,
    pub material: Material,
}

fn material_by_name(name: &str) -> Material {
    let has = |words: &[&str]| name.split('_').any(|word| words.contains(&word));
    if has(&["iron", "copper", "anvil", "hopper"]) {
        Material::Metal
    } else if has(&["glass", "ice", "snow"]) {
        Material::Glass
    } else if has(&["grass", "moss", "leaves"]) {
        Material::Plant
    } else if has(&["oak", "spruce", "birch", "jungle", "acacia", "planks", "log", "dirt", "chest"])
    {
        Material::Wood
    } else {
        Material::Stone
    }
}

/// `None` for air.
pub fn appearance_at(world: &World, cell: BlockPos) -> Option<Appearance> {
    let block = world.block(cell);
    if world.is_ungenerated(cell) {
        return Some(Appearance { glyph: "??", letter: '?', material: Material::Odd });
    }
    if block.is_air() {
        return None;
    }
    let name = world.name_at(cell);
    let (own, is_open) = (material_by_name(name), || world.property(cell, "open") == Some("true"));
    let (glyph, letter, material) = match block.role {
        _ if world.is_unknown(world.state(cell)) => ("??", '?', Material::Odd),
        Role::Water => ("~~", '~', Material::Water),
        Role::BubbleColumnUp | Role::BubbleColumnDown => ("°~", '~', Material::Water),
        Role::Lava => ("!!", '!', Material::Fire),
        Role::Rail
            if world
                .property(cell, "shape")
                .is_some_and(|shape| shape.ends_with("west") || shape.ends_with("east")) =>
        {
            ("══", '=', Material::Metal)
        }
        Role::Rail => ("╞╡", '=', Material::Metal),
        Role::Fence | Role::Wall | Role::Pane => ("┼┼", '+', own),
        Role::Gate if is_open() => ("┤├", '/', Material::Wood),
        Role::Gate => ("├┤", 'g', Material::Wood),
        Role::Door if is_open() => ("][", '/', own),
        Role::Door if own == Material::Metal => ("[]", 'I', own),
        Role::Door => ("[]", 'D', own),
        Role::Trapdoor => ("┬┬", 'T', own),
        Role::Ladder | Role::Scaffolding | Role::HangingScaffolding => ("HH", 'H', Material::Wood),
        Role::Bed => ("b=", 'b', Material::Odd),
        Role::Cauldron => ("└┘", 'U', Material::Metal),
        Role::Leaves => ("%%", '%', Material::Plant),
        Role::Honey => ("hh", 'h', Material::Honey),
        Role::Slime => ("ss", 's', Material::Plant),
        Role::Cobweb => ("**", '*', Material::Glass),
        Role::PowderSnow => ("::", ':', Material::Glass),
        Role::LilyPad => ("()", 'p', Material::Plant),
        Role::Spawner => ("{}", '$', Material::Odd),
        _ if block.is(BlockFlags::BURNING) => ("MM", 'M', Material::Fire),
        _ if block.path_type == PathType::DamageOther => ("^^", '^', Material::Plant),
        _ if block.is(BlockFlags::CUBE) && own == Material::Glass => ("░░", 'G', own),
        _ if block.is(BlockFlags::CUBE) => ("██", '#', own),
        _ if block.is(BlockFlags::SHAPED) && block.top_height() <= 0.5 => ("▄▄", '_', own),
        _ if block.is(BlockFlags::SHAPED) => ("▒▒", '&', own),
        _ if block.emission > 0 => ("i ", 'i', Material::Honey),
        _ if block.holds(Fluid::Water) => ("~,", '~', Material::Water),
        _ => (",,", ',', own),
    };
    Some(Appearance { glyph, letter, material })
}

/// What a cell is called in a legend.
pub fn name_at(world: &World, cell: BlockPos) -> &str {
    if world.is_ungenerated(cell) { "not generated" } else { world.name_at(cell) }
}

/// The letter that stands for an entity.
pub fn initial(kind: &str) -> char {
    match kind {
        "player" => '@',
        "unit" => 'o',
        _ => kind.chars().next().unwrap_or('?').to_ascii_uppercase(),
    }
}
