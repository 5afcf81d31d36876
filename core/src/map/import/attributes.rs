//! An entity's saved attributes, with their modifiers, under the names of any era.

use super::nbt::Tag;
use crate::map::printable;

/// Each attribute's name as it is today, and its value.
pub fn attributes(entity: Tag) -> impl Iterator<Item = (String, f64)> {
    entity.either(["attributes", "Attributes"]).items().filter_map(|attribute| {
        Some((modern_name(attribute.either(["id", "Name"]).string()?), value(attribute)?))
    })
}

/// `generic.followRange` became `minecraft:generic.follow_range`, and then `minecraft:follow_range`.
fn modern_name(id: &str) -> String {
    let bare = printable(id.rsplit([':', '.']).next().unwrap_or(id));
    let letters = bare.chars().flat_map(|letter| {
        letter.is_uppercase().then_some('_').into_iter().chain(letter.to_lowercase())
    });
    letters.collect()
}

/// Modifiers add to the base, then add shares of that, and then multiply the whole.
fn value(attribute: Tag) -> Option<f64> {
    let (mut base, mut shares, mut factor) =
        (attribute.either(["base", "Base"]).float()?, 1.0, 1.0);
    for modifier in attribute.either(["modifiers", "Modifiers"]).items() {
        // A baby's speed is its kind's own business.
        let name = modifier.either(["id", "Name"]).string().unwrap_or_default().to_lowercase();
        if name.trim_start_matches("minecraft:").starts_with("baby") {
            continue;
        }
        let amount = modifier.either(["amount", "Amount"]).float().unwrap_or(0.0);
        let operation = modifier.either(["operation", "Operation"]);
        match (operation.int(), operation.string()) {
            (Some(1), _) | (_, Some("add_multiplied_base")) => shares += amount,
            (Some(2), _) | (_, Some("add_multiplied_total")) => factor *= 1.0 + amount,
            _ => base += amount,
        }
    }
    Some(base * shares * factor).filter(|value| value.is_finite())
}
