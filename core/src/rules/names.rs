//! Names as people write them, and as other releases did.

use std::fmt;

/// Blocks that were only renamed: the older name, the newer, and the data version that brought it.
const RENAMED_BLOCKS: [(&str, &str, i32); 7] = [
    ("grass", "short_grass", 3692),
    ("chain", "iron_chain", 4541),
    ("grass_path", "dirt_path", 2680),
    ("sign", "oak_sign", 1802),
    ("wall_sign", "oak_wall_sign", 1802),
    ("mob_spawner", "spawner", 1515),
    ("melon_block", "melon", 1490),
];

/// What the game of a data version calls a block.
pub fn block_name_in(data_version: i32, name: &str) -> &str {
    let renamed = RENAMED_BLOCKS.iter().find(|entry| name == entry.0 || name == entry.1);
    renamed.map_or(name, |&(older, newer, since)| if data_version < since { older } else { newer })
}

/// What a block was called before, or is called now.
pub(super) fn other_block_name(name: &str) -> Option<&'static str> {
    RENAMED_BLOCKS.iter().find_map(|&(older, newer, _)| match name {
        _ if name == older => Some(newer),
        _ if name == newer => Some(older),
        _ => None,
    })
}

/// In lower case, and without the game's own namespace or spaces round it.
pub fn bare_name(name: &str) -> String {
    let name = name.trim().to_lowercase();
    name.strip_prefix("minecraft:").map(str::to_owned).unwrap_or(name)
}

/// The candidate that `name` was most likely meant to be.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    /// Comparing costs the product of the lengths, and no real name is longer.
    const MAX_LENGTH: usize = 64;
    let name: String = name.chars().take(MAX_LENGTH).flat_map(char::to_lowercase).collect();
    candidates.into_iter().min_by_key(|candidate| {
        let candidate = candidate.to_lowercase();
        let edits = strsim::damerau_levenshtein(&name, &candidate);
        // After a slip of the finger, the commonest mistake is half a name: `fence`, `door`.
        let is_part = candidate.split('_').any(|word| word == name);
        (if is_part { edits.min(2) } else { edits }, !is_part, edits)
    })
}

/// A name that is not among those allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    /// What the name should have named: "block", "mob kind", "key".
    pub what: String,
    pub name: String,
    pub nearest: Option<String>,
}

impl std::error::Error for UnknownName {}

impl UnknownName {
    pub fn new<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> Self {
        let nearest = nearest(name, known).map(str::to_owned);
        UnknownName { what: what.to_owned(), name: name.to_owned(), nearest }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "unknown {} `{:.80}`", self.what, self.name)?;
        self.nearest.iter().try_for_each(|nearest| write!(f, "; did you mean `{nearest}`?"))
    }
}
