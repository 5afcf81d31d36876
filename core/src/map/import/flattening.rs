//! Block states as they were named before 1.13, which renamed nearly all that had variants.

use crate::rules::StateText;

/// The data version of that change.
pub const FLATTENING: i32 = 1451;
const TABLE: &str = include_str!("../../../data/flattening.txt");

/// The state's name in 1.13. A property that the new block lacks is passed over later.
pub fn flatten(mut state: StateText) -> StateText {
    for (key, value) in &mut state.properties {
        if value == "silver" && key == "color" {
            *value = "light_gray".into();
        }
    }
    let value_of =
        |key: &str| state.properties.iter().find(|pair| pair.0 == key).map(|pair| pair.1.as_str());
    // A row applies if the state has the row's properties, and those that its new name is made from.
    let apply = |row: &str| {
        let (old, new) = row.split_once(' ')?;
        let old = old.starts_with(&state.name).then(|| StateText::parse(old).ok())??;
        if old.name != state.name
            || !old.properties.iter().all(|pair| state.properties.contains(pair))
        {
            return None;
        }
        let mut parts = new
            .split(['{', '}'])
            .enumerate()
            .map(|(index, part)| if index % 2 == 0 { Some(part) } else { value_of(part) });
        StateText::parse(&parts.try_fold(String::new(), |text, part| Some(text + part?))?).ok()
    };
    match TABLE.lines().find_map(apply) {
        // Of two values for a property, the later counts.
        Some(new) => {
            StateText { name: new.name, properties: [state.properties, new.properties].concat() }
        }
        None => state,
    }
}
