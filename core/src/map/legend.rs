//! The characters that mean a block without being declared.

pub const BUILT_IN_LEGEND: [(char, &str); 20] = [
    ('.', "air"),
    ('#', "stone"),
    ('~', "water"),
    ('!', "lava"),
    ('=', "rail"),
    ('+', "oak_fence"),
    ('_', "stone_slab"),
    ('*', "cobweb"),
    ('^', "cactus"),
    ('%', "oak_leaves"),
    ('"', "grass_block"),
    ('D', "oak_door"),
    ('I', "iron_door"),
    ('T', "oak_trapdoor"),
    ('G', "glass"),
    ('H', "ladder"),
    ('M', "magma_block"),
    ('h', "honey_block"),
    ('i', "torch"),
    ('o', "oak_planks"),
];

/// Why a character of a grid stands for nothing.
pub fn unknown_character(character: char, known: impl Iterator<Item = char>) -> String {
    if character == '\t' {
        return "a tab in a grid is ambiguous: use spaces".into();
    }
    let mut known: Vec<char> = known.collect();
    known.sort_unstable();
    known.dedup();
    let shown = if character.is_ascii_graphic() {
        format!("`{character}`")
    } else {
        format!("`{character}` (U+{:04X})", character as u32)
    };
    match known.iter().find(|known| known.eq_ignore_ascii_case(&character)) {
        Some(similar) => format!("unknown character {shown}; did you mean `{similar}`?"),
        None => format!(
            "unknown character {shown}; the known ones are {:.80}",
            String::from_iter(known)
        ),
    }
}
