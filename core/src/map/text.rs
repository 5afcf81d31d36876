//! Text as editors save it.

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

use super::MapError;
use crate::limits;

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

/// Refuses JSON or SNBT with so many items that parsing it would take too much memory.
pub fn check_item_count(file: &str, text: &str) -> Result<(), MapError> {
    // Marks inside strings count too, which errs on the safe side. Grids hold none of these.
    let weight = |byte: u8| match byte {
        b',' => 1,
        b'[' | b'{' => 2,
        _ => 0,
    };
    check_items(file, text.bytes().map(weight).sum())
}

/// The same for TOML, whose grids may be full of `=`, and whose parser keeps every token.
pub fn check_toml_size(file: &str, text: &str) -> Result<(), MapError> {
    /// A table takes as much memory as several values.
    const TABLE: usize = 4;
    let (mut items, mut is_in_key) = (0, true);
    let mut open = Vec::new();
    for (count, token) in Source::new(text).lex().enumerate() {
        match token.kind() {
            TokenKind::Equals => {
                items += 1;
                is_in_key = false;
            }
            TokenKind::Comma => {
                items += 1;
                is_in_key = open.last() == Some(&TokenKind::LeftCurlyBracket);
            }
            TokenKind::Dot if is_in_key => items += TABLE,
            // Where a key would be, a bracket begins a table's header. `[[` counts once.
            TokenKind::LeftSquareBracket if is_in_key => {
                items += if open.is_empty() { TABLE } else { 0 };
                open.push(token.kind());
            }
            TokenKind::LeftSquareBracket => {
                items += 1;
                open.push(token.kind());
            }
            TokenKind::LeftCurlyBracket => {
                items += TABLE - 1;
                is_in_key = true;
                open.push(token.kind());
            }
            TokenKind::RightSquareBracket | TokenKind::RightCurlyBracket => {
                open.pop();
                is_in_key = false;
            }
            TokenKind::Newline if open.is_empty() => is_in_key = true,
            _ => {}
        }
        check_items(file, items)?;
        if count == limits::TOML_TOKENS {
            return Err(MapError::new(
                file,
                format!(
                    "it holds more than {count} words, marks, spaces and line ends outside its strings, which is the limit"
                ),
            ));
        }
    }
    Ok(())
}

fn check_items(file: &str, items: usize) -> Result<(), MapError> {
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
