//! How each block is drawn, in the UI and as plain text.

use crate::math::BlockPos;
use crate::rules::{BlockFlags, Fluid, PathType, Role};
use crate::world::World;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Appearance {
    /// Two columns, for the UI.
    pub glyph: &'static str,
    /// One ASCII character. Where the built-in legend has one for the block, it is that one.
    pub letter: char,
}

/// `None` for air.
pub fn appearance_at(world: &World, cell: BlockPos) -> Option<Appearance> {
    let block = world.block(cell);
    if world.is_ungenerated(cell) {
        return Some(Appearance { glyph: "??", letter: '?' });
    }
    if block.is_air() {
        return None;
    }
    let name = world.name_at(cell);
    let has = |words: &[&str]| name.split('_').any(|word| words.contains(&word));
    let is_open = || world.property(cell, "open") == Some("true");
    let (glyph, letter) = match block.role {
        _ if world.is_unknown(world.state(cell)) => ("??", '?'),
        Role::Water => ("~~", '~'),
        Role::BubbleColumnUp | Role::BubbleColumnDown => ("°~", '~'),
        Role::Lava => ("!!", '!'),
        Role::Rail
            if world
                .property(cell, "shape")
                .is_some_and(|shape| shape.ends_with("west") || shape.ends_with("east")) =>
        {
            ("══", '=')
        }
        Role::Rail => ("╞╡", '='),
        Role::Fence | Role::Wall | Role::Pane => ("┼┼", '+'),
        Role::Gate if is_open() => ("┤├", '/'),
        Role::Gate => ("├┤", 'g'),
        Role::Door if is_open() => ("][", '/'),
        Role::Door if has(&["iron", "copper"]) => ("[]", 'I'),
        Role::Door => ("[]", 'D'),
        Role::Trapdoor => ("┬┬", 'T'),
        Role::Ladder | Role::Scaffolding | Role::HangingScaffolding => ("HH", 'H'),
        Role::Bed => ("b=", 'b'),
        Role::Cauldron => ("└┘", 'U'),
        Role::Leaves => ("%%", '%'),
        Role::Honey => ("hh", 'h'),
        Role::Slime => ("ss", 's'),
        Role::Cobweb => ("**", '*'),
        Role::PowderSnow => ("::", ':'),
        Role::LilyPad => ("()", 'p'),
        Role::Spawner => ("{}", '$'),
        _ if has(&["portal", "gateway"]) && !has(&["frame"]) => ("§§", 'P'),
        _ if block.is(BlockFlags::BURNING) => ("MM", 'M'),
        _ if block.path_type == PathType::DamageOther => ("^^", '^'),
        _ if block.is(BlockFlags::CUBE) && has(&["glass", "ice", "snow"]) => ("░░", 'G'),
        _ if block.is(BlockFlags::CUBE) => ("██", '#'),
        _ if block.is(BlockFlags::SHAPED) && block.top_height() <= 0.5 => ("▄▄", '_'),
        _ if block.is(BlockFlags::SHAPED) => ("▒▒", '&'),
        _ if block.emission > 0 => ("i ", 'i'),
        _ if block.holds(Fluid::Water) => ("~,", '~'),
        _ => (",,", ','),
    };
    Some(Appearance { glyph, letter })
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
