//! Text as editors save it.

use super::{MapError, limits};

/// Decodes UTF-8, or UTF-16 with its byte-order mark, and makes every line end in `\n`.
pub fn decode(file: &str, bytes: &[u8]) -> Result<String, MapError> {
    let (text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if text.contains('\0') {
        return Err(MapError::new(
            file,
            "this is neither text nor a build in a format that mobstep reads; if it is text, save it as UTF-8",
        ));
    } else if is_malformed {
        let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
        let message = format!("this is not {}; save the file as UTF-8", encoding.name());
        return Err(MapError::at(
            file,
            &text,
            at..at + char::REPLACEMENT_CHARACTER.len_utf8(),
            message,
        ));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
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
