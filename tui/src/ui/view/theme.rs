//! The colours. They are indexed, since a pan then costs half the bytes that RGB would.
//! Glyphs carry the meaning: colour only helps.

use ratatui::style::Color::{self, Indexed};

use crate::appearance::Material;

pub const BACKGROUND: Color = Indexed(233);
pub const BAR: Color = Indexed(236);
pub const FLOOR: Color = Indexed(235);
pub const TEXT: Color = Indexed(253);
pub const DIM: Color = Indexed(246);
pub const FAINT: Color = Indexed(241);
pub const ACCENT: Color = Indexed(221);
pub const GOOD: Color = Indexed(114);
pub const BAD: Color = Indexed(203);
pub const COOL: Color = Indexed(75);
pub const PATH: Color = Indexed(87);
pub const GHOST: Color = Indexed(176);
pub const MOB: Color = Indexed(173);

/// Backgrounds for cells.
pub const GOOD_TINT: Color = Indexed(22);
pub const BAD_TINT: Color = Indexed(52);
pub const COOL_TINT: Color = Indexed(17);
pub const WARM_TINT: Color = Indexed(58);
pub const HOT_TINT: Color = Indexed(94);

/// A material's colour on the level shown, and as the floor beneath it.
pub fn of_material(material: Material) -> [Color; 2] {
    match material {
        Material::Stone => [244, 240],
        Material::Wood => [137, 95],
        Material::Metal => [251, 243],
        Material::Glass => [152, 66],
        Material::Plant => [71, 65],
        Material::Water => [33, 25],
        Material::Fire => [202, 130],
        Material::Honey => [214, 136],
        Material::Odd => [168, 96],
    }
    .map(Indexed)
}
