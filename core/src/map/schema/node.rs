//! Reading typed values out of a parsed map file, with errors that say where the value was.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::Value;

use crate::limits;
use crate::map::printable;
use crate::math::{BlockBox, BlockPos, Vec3};
use crate::rules::{UnknownName, bare_name};
use crate::world::{MAX_COORDINATE, check_position};

#[derive(Clone, Debug)]
pub enum Step {
    Key(String),
    Index(usize),
}

/// The part of a value that a fault is in.
#[derive(Clone, Copy, Debug)]
pub enum Part {
    Whole,
    ItsKey,
    /// A character of a grid: its line within the string, and its byte within that line.
    Character(usize, usize),
}

#[derive(Clone, Debug)]
pub struct Fault {
    pub path: Vec<Step>,
    pub part: Part,
    pub message: String,
}

pub type Read<T> = Result<T, Fault>;

#[derive(Clone)]
pub struct Node<'a> {
    pub value: &'a Value,
    path: Vec<Step>,
    /// In TOML, an entity's x or z written as a whole number means the middle of that block.
    centres_whole_numbers: bool,
}

/// The numbers that a map file holds.
pub trait Number: Copy + PartialOrd + Display {
    const NAME: &str;

    fn from_json(value: &Value) -> Option<Self>;
}

macro_rules! numbers {
    ($($float:ty),*; $($whole:ty),*) => {
        $(impl Number for $float {
            const NAME: &str = "a number";

            fn from_json(value: &Value) -> Option<Self> {
                Some(value.as_f64()? as $float)
            }
        })*
        $(impl Number for $whole {
            const NAME: &str = "a whole number";

            fn from_json(value: &Value) -> Option<Self> {
                let written_as_float = || value.as_f64().filter(|number| number.fract() == 0.0).map(|number| number as i128);
                value.as_number()?.as_i128().or_else(written_as_float)?.try_into().ok()
            }
        })*
    };
}
numbers!(f32, f64; u8, u32, u64, i32, i128);

impl<'a> Node<'a> {
    pub fn root(value: &'a Value, centres_whole_numbers: bool) -> Self {
        Node { value, path: Vec::new(), centres_whole_numbers }
    }

    fn child(&self, step: Step, value: &'a Value) -> Self {
        Node { value, path: self.path.iter().cloned().chain([step]).collect(), ..*self }
    }

    pub fn fault(&self, message: impl Display) -> Fault {
        self.fault_in(Part::Whole, message)
    }

    pub fn fault_in(&self, part: Part, message: impl Display) -> Fault {
        Fault { path: self.path.clone(), part, message: message.to_string() }
    }

    /// The key that this value, or the list that holds it, stands under.
    fn label(&self) -> String {
        let key = self
            .path
            .iter()
            .rev()
            .find_map(|step| if let Step::Key(key) = step { Some(key) } else { None });
        key.map_or("a map".into(), |key| format!("`{key}`"))
    }

    pub fn expected(&self, what: impl Display) -> Fault {
        self.fault(format!("{} must be {what}, not {:.40}", self.label(), self.value.to_string()))
    }

    /// The keys and values of a table.
    pub fn entries(&self) -> Read<Vec<(&'a str, Node<'a>)>> {
        let table = self.value.as_object().ok_or_else(|| self.expected("a table"))?;
        Ok(table
            .iter()
            .map(|(key, value)| (key.as_str(), self.child(Step::Key(key.clone()), value)))
            .collect())
    }

    /// Checks that this is a table with no keys but these.
    pub fn allow(&self, keys: &[&str]) -> Read<()> {
        match self.entries()?.into_iter().find(|(key, _)| !keys.contains(key)) {
            Some((key, node)) => {
                Err(node.fault_in(Part::ItsKey, UnknownName::new("key", key, keys.iter().copied())))
            }
            None => Ok(()),
        }
    }

    pub fn get(&self, key: &str) -> Option<Node<'a>> {
        self.value
            .get(key)
            .filter(|value| !value.is_null())
            .map(|value| self.child(Step::Key(key.to_owned()), value))
    }

    pub fn need(&self, key: &str) -> Read<Node<'a>> {
        self.get(key).ok_or_else(|| self.fault(format!("this {} lacks `{key}`", self.label())))
    }

    pub fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(&Node<'a>) -> Read<T>,
    ) -> Read<Option<T>> {
        self.get(key).map(|node| read(&node)).transpose()
    }

    pub fn list<T>(&self, mut read: impl FnMut(&Node<'a>) -> Read<T>) -> Read<Vec<T>> {
        let hint = || {
            if self.value.is_object() {
                "a list of tables, each headed by double brackets"
            } else {
                "a list"
            }
        };
        let items = self.value.as_array().ok_or_else(|| self.expected(hint()))?;
        items
            .iter()
            .enumerate()
            .map(|(index, value)| read(&self.child(Step::Index(index), value)))
            .collect()
    }

    /// The items of a list that may be missing.
    pub fn each<T>(&self, key: &str, read: impl FnMut(&Node<'a>) -> Read<T>) -> Read<Vec<T>> {
        Ok(self.optional(key, |node| node.list(read))?.unwrap_or_default())
    }

    /// A list of fixed length. `shape` shows what it should look like.
    pub fn array<T, const N: usize>(
        &self,
        shape: &str,
        read: impl FnMut(&Node<'a>) -> Read<T>,
    ) -> Read<[T; N]> {
        let fits = self.value.as_array().is_some_and(|items| items.len() == N);
        let items = if fits { self.list(read)? } else { Vec::new() };
        items.try_into().map_err(|_| self.expected(shape))
    }

    pub fn number<T: Number>(&self, allowed: RangeInclusive<T>) -> Read<T> {
        let number = T::from_json(self.value).filter(|number| allowed.contains(number));
        number.ok_or_else(|| {
            self.expected(format!("{} from {} to {}", T::NAME, allowed.start(), allowed.end()))
        })
    }

    pub fn flag(&self) -> Read<bool> {
        self.value.as_bool().ok_or_else(|| self.expected("true or false"))
    }

    pub fn string(&self) -> Read<&'a str> {
        self.value.as_str().ok_or_else(|| self.expected("a string"))
    }

    /// A string that will be shown to people.
    pub fn text(&self) -> Read<String> {
        self.string().map(printable)
    }

    /// A release's name, which people also write without quotes. 1.20 then arrives as 1.2.
    pub fn version(&self) -> Read<String> {
        match self.value.as_f64() {
            Some(1.2) => Ok("1.20".into()),
            Some(number) => Ok(number.to_string()),
            None => self.text(),
        }
    }

    /// One of an enum's names.
    pub fn choice<T>(&self, names: &[&str], named: fn(&str) -> Option<T>) -> Read<T> {
        let name = bare_name(&self.version()?);
        named(&name).ok_or_else(|| {
            self.fault(UnknownName::new(
                &format!("value of {}:", self.label()),
                &name,
                names.iter().copied(),
            ))
        })
    }

    /// A cell that need not be one where a block can exist, such as a target.
    pub fn cell(&self) -> Read<BlockPos> {
        let cell: BlockPos =
            self.array("[x, y, z]", |node| node.number(-MAX_COORDINATE..=MAX_COORDINATE))?.into();
        self.check_altitude(cell.y.into()).map(|()| cell)
    }

    pub fn block(&self) -> Read<BlockPos> {
        let cell = self.cell()?;
        check_position(cell).map(|()| cell).map_err(|error| self.fault(error))
    }

    pub fn cells(&self) -> Read<BlockBox> {
        self.array("[[x, y, z], [x, y, z]]", Node::cell).map(|[a, b]| BlockBox::between(a, b))
    }

    pub fn coordinate(&self) -> Read<f64> {
        self.number(f64::from(-MAX_COORDINATE)..=f64::from(MAX_COORDINATE))
    }

    /// Where an entity's feet are.
    pub fn position(&self) -> Read<Vec3> {
        let [x, y, z] =
            self.array("[x, y, z]", |node| Ok((node.coordinate()?, node.value.is_i64())))?;
        let centred = |(value, whole): (f64, bool)| {
            if whole && self.centres_whole_numbers { value + 0.5 } else { value }
        };
        self.check_altitude(y.0).map(|()| Vec3::new(centred(x), y.0, centred(z)))
    }

    fn check_altitude(&self, y: f64) -> Read<()> {
        let limit = limits::ALTITUDE;
        if y.abs() <= limit {
            Ok(())
        } else {
            Err(self.expected(format!("at a height from -{limit} to {limit}")))
        }
    }

    pub fn motion(&self) -> Read<Vec3> {
        Ok(self.array("[x, y, z]", |node| node.number(-limits::MOTION..=limits::MOTION))?.into())
    }
}
