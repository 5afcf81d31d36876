//! Text as editors save it.

use super::{MapError, limits};

/// Decodes UTF-8 or UTF-16, drops a byte-order mark, and makes every line end in `\n`.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, MapError> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks::<2>();
        let text =
            char::decode_utf16(pairs.iter().copied().map(unit)).collect::<Result<String, _>>();
        text.ok()
            .filter(|_| odd.is_empty())
            .ok_or_else(|| MapError::new(file, "the UTF-16 text is cut off or corrupt"))
    };
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, 1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes)?,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, 0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes)?,
        _ if bytes.contains(&0) => {
            return Err(MapError::new(
                file,
                "this is neither text nor a build in a format that mobstep reads",
            ));
        }
        _ => str::from_utf8(bytes).map(str::to_owned).map_err(|error| {
            let at = error.valid_up_to();
            MapError::at(
                file,
                &String::from_utf8_lossy(bytes),
                at..at + 3,
                "this is not UTF-8; save the file as UTF-8 or UTF-16",
            )
        })?,
    };
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// Refuses a text with so many items that parsing it would take too much memory.
pub fn check_item_count(file: &str, text: &str) -> Result<(), MapError> {
    // Marks inside strings count too, which errs on the safe side. Grids hold none of these.
    let weight = |byte: u8| match byte {
        b',' => 1,
        b'[' | b'{' => 2,
        _ => 0,
    };
    let items = text.bytes().map(weight).sum::<usize>() + text.matches("= ").count();
    if items > limits::TEXT_ITEMS {
        return Err(MapError::new(
            file,
            format!(
                "it holds more than {} keys and values, which is the limit",
                limits::TEXT_ITEMS
            ),
        ));
    }
    Ok(())
}
