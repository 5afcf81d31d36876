//! Looking into NBT whose shape is not to be trusted.

use super::kind_names::kind_name;
use fastnbt::Value;
use serde::{Serialize, Serializer};
use std::collections::{BTreeMap, HashMap};

use super::Outcome;
use crate::map::printable;
use crate::math::{BlockPos, Vec3};
use crate::rules::{StateText, bare_name};
use crate::sim::Nbt;

pub type Compound = HashMap<String, Value>;

pub fn compound<const N: usize>(tags: [(&str, Value); N]) -> Compound {
    tags.into_iter().map(|(key, value)| (key.to_owned(), value)).collect()
}

/// A tag that is written with its keys in order, so that the same map always gives the same bytes.
pub struct Sorted<'a>(pub &'a Value);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Compound(tags) => serializer.collect_map(BTreeMap::from_iter(
                tags.iter().map(|(key, value)| (key, Sorted(value))),
            )),
            Value::List(items) => serializer.collect_seq(items.iter().map(Sorted)),
            other => other.serialize(serializer),
        }
    }
}

/// A tag that may be missing, with the key that it was asked for by.
#[derive(Clone, Copy)]
pub struct Tag<'a> {
    value: Option<&'a Value>,
    key: &'a str,
}

impl<'a> Tag<'a> {
    pub fn root(value: &'a Value) -> Self {
        Tag { value: Some(value), key: "" }
    }

    pub fn get(self, key: &'a str) -> Tag<'a> {
        let value = if let Some(Value::Compound(tags)) = self.value { tags.get(key) } else { None };
        Tag { value, key }
    }

    /// The first of these keys that is there.
    pub fn either(self, keys: [&'a str; 2]) -> Tag<'a> {
        self.get(keys[usize::from(!self.has(keys[0]) && self.has(keys[1]))])
    }

    /// A compound's own tags as NBT, without those that only place it in its file. `holder` has its id.
    pub fn keep(self, holder: Tag, without: &[&str]) -> Option<Nbt> {
        let Value::Compound(own) = self.value? else { return None };
        let mut tags = own.clone();
        tags.retain(|key, _| key != "Id" && !without.contains(&key.as_str()));
        // No reader of today's formats takes an id from before 1.11, such as `PigZombie`.
        let today = |id: &str| {
            if id.contains(char::is_uppercase) && !id.contains(':') {
                format!("minecraft:{}", kind_name(id, self))
            } else {
                id.into()
            }
        };
        tags.extend(
            holder.either(["id", "Id"]).string().map(|id| ("id".to_owned(), today(id).into())),
        );
        fastnbt::to_bytes(&tags).ok().map(Nbt::from)
    }

    pub fn exists(self) -> bool {
        self.value.is_some()
    }

    pub fn has(self, key: &'a str) -> bool {
        self.get(key).exists()
    }

    /// Reads a tag that the format cannot do without.
    pub fn need<T>(self, read: impl FnOnce(Self) -> Option<T>) -> Outcome<T> {
        let state = if self.exists() { "corrupt" } else { "missing" };
        read(self).ok_or_else(|| format!("its tag `{}` is {state}", self.key))
    }

    pub fn int(self) -> Option<i32> {
        self.value?.as_i64()?.try_into().ok()
    }

    pub fn long(self) -> Option<i64> {
        self.value?.as_i64()
    }

    pub fn is_true(self) -> bool {
        self.int().is_some_and(|flag| flag != 0)
    }

    pub fn float(self) -> Option<f64> {
        self.value?.as_f64().filter(|number| number.is_finite())
    }

    pub fn string(self) -> Option<&'a str> {
        self.value?.as_str()
    }

    pub fn bytes(self) -> Option<&'a [i8]> {
        if let Value::ByteArray(bytes) = self.value? { Some(bytes) } else { None }
    }

    pub fn longs(self) -> Option<&'a [i64]> {
        if let Value::LongArray(longs) = self.value? { Some(longs) } else { None }
    }

    /// A list's items; none if it is missing.
    pub fn items(self) -> impl Iterator<Item = Tag<'a>> + Clone {
        let items = if let Some(Value::List(items)) = self.value { items.as_slice() } else { &[] };
        // A list of mixed types is saved with each item that is no compound wrapped in one, under no name.
        items.iter().map(move |value| {
            let item = Tag { value: Some(value), ..self };
            Tag { value: item.get("").value.or(item.value), ..self }
        })
    }

    /// A compound's tags, sorted by key, since the order in which they were saved is lost.
    pub fn entries(self) -> Vec<(&'a str, Tag<'a>)> {
        let Some(Value::Compound(tags)) = self.value else { return Vec::new() };
        let mut entries: Vec<_> = tags
            .iter()
            .map(|(key, value)| (key.as_str(), Tag { value: Some(value), key }))
            .collect();
        entries.sort_by_key(|entry| entry.0);
        entries
    }

    /// Whole numbers, from a list or an array.
    pub fn ints<const N: usize>(self) -> Option<[i32; N]> {
        match self.value? {
            Value::IntArray(numbers) => numbers[..].try_into().ok(),
            _ => self.items().map(Tag::int).collect::<Option<Vec<_>>>()?.try_into().ok(),
        }
    }

    /// Three whole numbers in a row, or under `x`, `y` and `z`. They are small enough to add up safely.
    pub fn cell(self) -> Option<BlockPos> {
        const MAX_MAGNITUDE: u32 = 1 << 26;
        let named = || Some([self.get("x").int()?, self.get("y").int()?, self.get("z").int()?]);
        self.ints()
            .or_else(named)
            .filter(|cell| cell.iter().all(|value| value.unsigned_abs() < MAX_MAGNITUDE))
            .map(BlockPos::from)
    }

    pub fn vector(self) -> Option<Vec3> {
        let numbers: [f64; 3] =
            self.items().map(Tag::float).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        Some(numbers.into())
    }

    /// An entry of a palette: a string, or a compound of a name and properties, whose keys 26.3 changed.
    pub fn state(self) -> Option<StateText> {
        if let Some(text) = self.string() {
            // Game tests write `name{key:value}`.
            let (name, list) = text
                .split_once('{')
                .map_or((text, None), |(name, list)| (name, list.strip_suffix('}')));
            return state_from(
                &list.map_or(name.to_owned(), |list| format!("{name}[{}]", list.replace(':', "="))),
            );
        }
        let mut state = StateText {
            name: bare_name(&printable(self.either(["Name", "id"]).string()?)),
            properties: Vec::new(),
        };
        for (key, value) in self.either(["Properties", "properties"]).entries() {
            state.properties.push((key.to_owned(), value.string()?.to_owned()));
        }
        // By way of text, so that whatever is accepted here can be written to a map file and read back.
        state_from(&state.to_string())
    }
}

pub fn state_from(text: &str) -> Option<StateText> {
    StateText::parse(&printable(text).replace('\n', " ")).ok()
}
