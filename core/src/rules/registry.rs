//! Block states by number, by name and by property.

use std::fmt;

use rustc_hash::FxHashMap;

use super::names::other_block_name;
use super::{Block, UnknownName, bare_name};
use crate::math::{hash_as, hash_fields};

/// A block state's number within one release.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub u16);

impl StateId {
    pub const AIR: StateId = StateId(0);
}

/// A block with all of its states, which are numbered with the last property varying fastest.
#[derive(Debug)]
pub struct BlockType {
    pub name: &'static str,
    pub(super) first: u16,
    pub default: StateId,
    pub properties: Vec<(&'static str, Vec<&'static str>)>,
}

impl BlockType {
    /// A property's values, and how far apart the states are that differ by one of them.
    fn column(&self, key: &str) -> Option<(&[&'static str], u16)> {
        let index = self.properties.iter().position(|property| property.0 == key)?;
        let later = self.properties[index + 1..].iter().map(|property| property.1.len() as u16);
        Some((&self.properties[index].1, later.product()))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StateError {
    Malformed(String),
    Repeated(String),
    NoProperties { block: &'static str, key: String },
    Unknown(UnknownName),
}

impl fmt::Display for StateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Malformed(text) => write!(
                f,
                "`{text:.80}` is not a block state: write `name` or `name[key=value,key=value]`"
            ),
            Self::Repeated(key) => write!(f, "the property `{key:.80}` is stated twice"),
            Self::NoProperties { block, key } => {
                write!(f, "`{block}` has no properties, so it cannot have `{key:.80}`")
            }
            Self::Unknown(cause) => cause.fmt(f),
        }
    }
}

impl std::error::Error for StateError {}

impl From<UnknownName> for StateError {
    fn from(cause: UnknownName) -> Self {
        Self::Unknown(cause)
    }
}

/// A block state as written, taken apart but not yet looked up.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct StateText {
    pub name: String,
    pub properties: Vec<(String, String)>,
}

impl StateText {
    pub fn parse(text: &str) -> Result<Self, StateError> {
        let malformed = || StateError::Malformed(text.to_owned());
        let (name, list) = match text.trim().split_once('[') {
            Some((name, rest)) => (name, rest.strip_suffix(']').ok_or_else(malformed)?),
            None => (text, ""),
        };
        let mut state = StateText { name: bare_name(name), properties: Vec::new() };
        for pair in list.split(',').filter(|pair| !pair.trim().is_empty()) {
            let (key, value) = pair.split_once('=').ok_or_else(malformed)?;
            let [key, value] = [key, value].map(|part| part.trim().to_lowercase());
            if state.states(&key) {
                return Err(StateError::Repeated(key));
            }
            state.properties.push((key, value));
        }
        if state.name.is_empty() { Err(malformed()) } else { Ok(state) }
    }

    pub fn states(&self, key: &str) -> bool {
        self.properties.iter().any(|property| property.0 == key)
    }
}

impl fmt::Display for StateText {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs: Vec<_> =
            self.properties.iter().map(|(key, value)| format!("{key}={value}")).collect();
        match pairs.as_slice() {
            [] => f.write_str(&self.name),
            _ => write!(f, "{}[{}]", self.name, pairs.join(",")),
        }
    }
}

#[derive(Debug)]
pub struct Registry {
    types: Vec<BlockType>,
    states: Vec<&'static Block>,
    by_name: FxHashMap<&'static str, usize>,
}

impl Registry {
    pub(super) fn new(types: Vec<BlockType>, states: Vec<&'static Block>) -> Self {
        let by_name = types.iter().enumerate().map(|(index, known)| (known.name, index)).collect();
        Registry { types, states, by_name }
    }

    pub fn types(&self) -> &[BlockType] {
        &self.types
    }

    pub fn state_count(&self) -> usize {
        self.states.len()
    }

    /// How a state behaves. Numbers past the release's own are unknown blocks: plain full cubes.
    pub fn block(&self, state: StateId) -> &'static Block {
        let known = self.states.get(usize::from(state.0)).copied();
        known.unwrap_or_else(|| self.block(self.builtin("bedrock")))
    }

    /// The block of this name, or of this name in another release.
    pub fn named(&self, name: &str) -> Option<&BlockType> {
        let index = self.by_name.get(name).or_else(|| self.by_name.get(other_block_name(name)?))?;
        Some(&self.types[*index])
    }

    /// The default state of a block that every release has.
    pub fn builtin(&self, name: &'static str) -> StateId {
        self.named(name).expect("a block of every release").default
    }

    pub fn type_of(&self, state: StateId) -> Option<&BlockType> {
        let after = self.types.partition_point(|known| known.first <= state.0);
        (usize::from(state.0) < self.states.len()).then(|| &self.types[after - 1])
    }

    pub fn property(&self, state: StateId, key: &str) -> Option<&'static str> {
        let block = self.type_of(state)?;
        let (values, stride) = block.column(key)?;
        Some(values[usize::from((state.0 - block.first) / stride) % values.len()])
    }

    /// The state that differs from `state` in this one property, if there is one.
    pub fn with(&self, state: StateId, key: &str, value: &str) -> Option<StateId> {
        let block = self.type_of(state)?;
        let (values, stride) = block.column(key)?;
        let old = (state.0 - block.first) / stride % values.len() as u16;
        let new = values.iter().position(|known| *known == value)? as u16;
        Some(StateId(state.0 - old * stride + new * stride))
    }

    /// A known state's name, with every property.
    pub fn text(&self, state: StateId) -> Option<StateText> {
        let block = self.type_of(state)?;
        let pair = |key: &str| Some((key.to_owned(), self.property(state, key)?.to_owned()));
        let properties = block.properties.iter().filter_map(|property| pair(property.0)).collect();
        Some(StateText { name: block.name.to_owned(), properties })
    }

    /// Looks a state up. Unstated properties take the block's defaults.
    pub fn resolve(&self, text: &StateText) -> Result<StateId, StateError> {
        let names = self.types.iter().map(|known| known.name);
        let block =
            self.named(&text.name).ok_or_else(|| UnknownName::new("block", &text.name, names))?;
        text.properties.iter().try_fold(block.default, |state, (key, value)| {
            self.with(state, key, value).ok_or_else(|| property_error(block, key, value))
        })
    }

    pub fn parse(&self, text: &str) -> Result<StateId, StateError> {
        self.resolve(&StateText::parse(text)?)
    }
}

fn property_error(block: &BlockType, key: &str, value: &str) -> StateError {
    match block.column(key) {
        Some((values, _)) => {
            let what = format!("`{key}` value of {}:", block.name);
            UnknownName::new(&what, value, values.iter().copied()).into()
        }
        None if block.properties.is_empty() => {
            StateError::NoProperties { block: block.name, key: key.to_owned() }
        }
        None => {
            let keys = block.properties.iter().map(|property| property.0);
            UnknownName::new(&format!("{} property", block.name), key, keys).into()
        }
    }
}

hash_as! { impl for StateId: |StateId(number)| number; }
hash_fields!(StateText { name, properties });
