//! Reading the text tables of `core/data`.
//!
//! The tables are compiled in and a test reads each whole, so a fault in one is a bug and panics.

use std::str::{FromStr, Split};

use bitflags::Flags;

/// The words of one line.
pub struct Row(Split<'static, char>);

pub fn rows(table: &'static str) -> impl Iterator<Item = Row> {
    table.lines().filter(|line| !line.starts_with('#')).map(|line| Row(line.split(' ')))
}

pub fn number<T: FromStr>(word: &str) -> T {
    word.parse().unwrap_or_else(|_| panic!("a table has `{word}` in place of a number"))
}

pub fn named<T>(word: &str, lookup: impl Fn(&str) -> Option<T>) -> T {
    lookup(word).unwrap_or_else(|| panic!("a table has the unknown name `{word}`"))
}

pub fn numbers<T: FromStr, const N: usize>(word: &str) -> [T; N] {
    let mut parts = word.split(',');
    std::array::from_fn(|_| number(parts.next().unwrap_or_default()))
}

impl Row {
    pub fn word(&mut self) -> &'static str {
        self.0.next().expect("a line of a table ends early")
    }

    pub fn number<T: FromStr>(&mut self) -> T {
        number(self.word())
    }

    pub fn named<T>(&mut self, lookup: impl Fn(&str) -> Option<T>) -> T {
        named(self.word(), lookup)
    }

    pub fn flags<T: Flags>(&mut self) -> T {
        let names = self.word().split(',').filter(|&name| name != "-");
        names.fold(T::empty(), |flags, name| flags.union(T::from_name(name).expect("a known flag")))
    }

    pub fn rest(self) -> impl Iterator<Item = &'static str> {
        self.0
    }
}

/// A value of `-` stands for nothing.
pub fn stated(value: &'static str) -> Option<&'static str> {
    (value != "-").then_some(value)
}

pub fn words(value: &'static str) -> impl Iterator<Item = &'static str> {
    stated(value).into_iter().flat_map(|list| list.split(' '))
}

pub type Keys = Vec<(&'static str, &'static str)>;

/// The `[name]` and the `key = value` lines of each section of a table.
pub fn sections(table: &'static str) -> Vec<(&'static str, Keys)> {
    let mut sections: Vec<(&str, Keys)> = Vec::new();
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match (line.split_once(" = "), sections.last_mut()) {
            (Some(pair), Some(section)) => section.1.push(pair),
            _ => sections.push((line.trim_matches(['[', ']']), Vec::new())),
        }
    }
    sections
}

pub fn value_of(keys: &[(&'static str, &'static str)], key: &str) -> Option<&'static str> {
    keys.iter().find(|pair| pair.0 == key).map(|pair| pair.1)
}
