//! SNBT, the text form of NBT, as the game writes and reads it up to 26.2.

use super::nbt::compound;
use fastnbt::{ByteArray, IntArray, LongArray, Value};
use std::mem::discriminant;

use super::unpack::too_deep;
use crate::limits;
use crate::map::MapError;

pub fn tree(file: &str, text: &str) -> Result<Value, MapError> {
    let mut parser = Parser { rest: text };
    let root = parser.value(0).and_then(|root| match parser.peek() {
        None => Ok(root),
        Some(_) => Err("the end of the file".into()),
    });
    root.map_err(|expected| {
        let found = parser.rest.split_inclusive(|_| true).next().unwrap_or(parser.rest);
        let message = match found {
            "" => format!("its SNBT is cut off, where {expected} should follow"),
            _ => format!("its SNBT cannot be read here: expected {expected}"),
        };
        MapError::about(file, text, found, message)
    })
}

struct Parser<'a> {
    rest: &'a str,
}

/// `Err` holds what was expected.
type Parsed<T> = Result<T, String>;

impl<'a> Parser<'a> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    fn skip(&mut self, mark: char) -> bool {
        let is_next = self.peek() == Some(mark);
        self.rest = &self.rest[usize::from(is_next)..];
        is_next
    }

    fn value(&mut self, depth: usize) -> Parsed<Value> {
        if depth > limits::NESTING {
            return Err(format!("a plain value, since {}", too_deep()));
        } else if self.skip('{') {
            let entry = |parser: &mut Self| {
                let key = if matches!(parser.peek(), Some('"' | '\'')) {
                    parser.quoted()?
                } else {
                    parser.word()?.into()
                };
                if parser.skip(':') {
                    Ok((key, parser.value(depth + 1)?))
                } else {
                    Err("`:`".into())
                }
            };
            return Ok(Value::Compound(self.items('}', entry)?.into_iter().collect()));
        } else if self.skip('[') {
            return self.list(depth);
        } else if matches!(self.peek(), Some('"' | '\'')) {
            return self.quoted().map(Value::String);
        }
        let word = self.word()?;
        // `bool(1)` and `uuid("...")`: the argument serves as well as the result would.
        if self.skip('(') {
            return self
                .items(')', |parser| parser.value(depth + 1))?
                .pop()
                .ok_or_else(|| "an argument before this".into());
        }
        Ok(number(word).unwrap_or_else(|| Value::String(word.into())))
    }

    fn list(&mut self, depth: usize) -> Parsed<Value> {
        let sort = self
            .peek()
            .filter(|&sort| "BIL".contains(sort) && self.rest[1..].trim_start().starts_with(';'));
        sort.inspect(|&sort| _ = self.skip(sort) && self.skip(';'));
        let items = self.items(']', |parser| parser.value(depth + 1))?;
        let numbers = items.iter().map(|item| item.as_i64().unwrap_or(0));
        Ok(match sort {
            // NBT has no list of mixed types: the game wraps each item in a compound, under no name.
            None if items.iter().any(|item| discriminant(item) != discriminant(&items[0])) => {
                let wrap = |item| {
                    if let Value::Compound(_) = item {
                        item
                    } else {
                        Value::Compound(compound([("", item)]))
                    }
                };
                Value::List(items.into_iter().map(wrap).collect())
            }
            None => Value::List(items),
            Some('B') => {
                Value::ByteArray(ByteArray::new(numbers.map(|number| number as i8).collect()))
            }
            Some('I') => {
                Value::IntArray(IntArray::new(numbers.map(|number| number as i32).collect()))
            }
            Some(_) => Value::LongArray(LongArray::new(numbers.collect())),
        })
    }

    /// Items up to a closing mark. A comma may follow the last.
    fn items<T>(
        &mut self,
        close: char,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = Vec::new();
        while !self.skip(close) {
            items.push(item(self)?);
            if !self.skip(',') && self.peek() != Some(close) {
                return Err(format!("`,` or `{close}`"));
            }
        }
        Ok(items)
    }

    fn word(&mut self) -> Parsed<&'a str> {
        let length = self
            .rest
            .find(|c: char| !c.is_alphanumeric() && !"_-.+".contains(c))
            .unwrap_or(self.rest.len());
        let (word, rest) = self.rest.split_at(length);
        self.rest = rest;
        if word.is_empty() { Err("a name or a value".into()) } else { Ok(word) }
    }

    fn quoted(&mut self) -> Parsed<String> {
        let mut characters = self.rest.chars();
        let (quote, mut text) = (characters.next(), String::new());
        let closed = loop {
            match characters.next() {
                None => break Err("a closing quote".into()),
                next if next == quote => break Ok(text),
                Some('\\') => text.extend(escaped(&mut characters)),
                Some(other) => text.push(other),
            }
        };
        self.rest = characters.as_str();
        closed
    }
}

/// What follows a backslash.
fn escaped(characters: &mut std::str::Chars) -> Option<char> {
    let digits = match characters.next()? {
        'x' => 2,
        'u' => 4,
        'U' => 8,
        'n' => return Some('\n'),
        'r' => return Some('\r'),
        't' => return Some('\t'),
        's' => return Some(' '),
        other => return Some(other),
    };
    char::from_u32(u32::from_str_radix(&String::from_iter(characters.take(digits)), 16).ok()?)
}

/// A number keeps its width, which the game minds when it gets the tag back.
fn number(word: &str) -> Option<Value> {
    let word = word.to_ascii_lowercase().replace('_', "");
    let (sign, digits) =
        word.strip_prefix('-').map_or((1, word.trim_start_matches('+')), |digits| (-1, digits));
    let (radix, digits) = match digits.split_at_checked(2) {
        _ if word == "true" || word == "false" => {
            return Some(Value::Byte((word == "true").into()));
        }
        Some(("0x", hex)) => (16, hex.trim_end_matches(['s', 'i', 'l', 'u'])),
        Some(("0b", binary)) if binary.starts_with(['0', '1']) => {
            (2, binary.trim_end_matches(['b', 's', 'i', 'l', 'u']))
        }
        _ if digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
            (10, digits.trim_end_matches(['b', 's', 'i', 'l', 'u']))
        }
        _ => return None,
    };
    if let Ok(whole) = i128::from_str_radix(digits, radix) {
        let whole = (sign * whole) as i64;
        return Some(match (word.chars().next_back(), i32::try_from(whole)) {
            (Some('b'), _) if radix != 16 => Value::Byte(whole as i8),
            (Some('s'), _) => Value::Short(whole as i16),
            (Some('l'), _) | (_, Err(_)) => Value::Long(whole),
            (_, Ok(int)) => Value::Int(int),
        });
    }
    match word.strip_suffix('f') {
        Some(float) => float.parse().ok().map(Value::Float),
        None => word.trim_end_matches('d').parse().ok().map(Value::Double),
    }
}
