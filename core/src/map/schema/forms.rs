//! The sorts of value that keys take, each with how it is read and written.

use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::Value;

use super::Record;
use super::node::{Node, Number, Read};
use crate::math::{BlockBox, BlockPos, Vec3};
use crate::rules::{MobKind, Rules, StateText};

/// What the meaning of a value depends on.
#[derive(Clone, Copy)]
pub struct Context {
    pub rules: &'static Rules,
    pub allow_unknown: bool,
}

pub trait Form<T> {
    fn read(&self, node: &Node, context: Context) -> Read<T>;

    /// As TOML.
    fn write(&self, value: &T, context: Context) -> String;
}

/// Floats always keep their decimal point, so that a position is never taken for a block's middle.
pub fn toml(value: impl Serialize) -> String {
    fn render(value: &Value) -> String {
        let joined = |parts: Vec<String>| parts.join(", ");
        match value {
            Value::Array(items) => format!("[{}]", joined(items.iter().map(render).collect())),
            Value::Object(table) => format!(
                "{{ {} }}",
                joined(
                    table.iter().map(|(key, value)| format!("{key} = {}", render(value))).collect()
                )
            ),
            Value::String(text) => toml_edit::Value::from(text).to_string(),
            other => other.to_string(),
        }
    }
    // By way of text, an f32 keeps its short form.
    let text = serde_json::to_string(&value).unwrap_or_default();
    render(&serde_json::from_str(&text).unwrap_or_default())
}

/// Declares forms: a name, the type, how to read one, and what to write if not the value itself.
macro_rules! forms {
    ($($(#[$doc:meta])* $name:ident: $sort:ty = |$node:pat_param, $context:pat_param| $read:expr
        $(, written |$value:pat_param| $write:expr)?;)*) => {$(
        $(#[$doc])*
        pub struct $name;

        impl $crate::map::schema::Form<$sort> for $name {
            fn read(
                &self,
                $node: &$crate::map::schema::Node,
                $context: $crate::map::schema::Context,
            ) -> $crate::map::schema::Read<$sort> {
                $read
            }

            #[allow(unused_variables)]
            fn write(&self, value: &$sort, $context: $crate::map::schema::Context) -> String {
                $(let value = { let $value = value; $write };)?
                $crate::map::schema::toml(value)
            }
        }
    )*};
}
pub(super) use forms;

forms! {
    Flag: bool = |node, _| node.flag();
    Text: String = |node, _| node.text();
    Position: Vec3 = |node, _| node.position();
    Motion: Vec3 = |node, _| node.motion();
    /// Any cell, even one where no block can be.
    Cell: BlockPos = |node, _| node.cell();
    Block: BlockPos = |node, _| node.block();
    Cells: BlockBox = |node, _| node.cells();
    Kind: &'static MobKind = |node, context| {
        context.rules.mob_kind(&node.text()?).map_err(|error| node.fault(error))
    }, written |kind| kind.name;
    BlockState: StateText = |node, context| {
        let text = StateText::parse(&node.text()?).map_err(|error| node.fault(error))?;
        let blocks = context.rules.blocks();
        if !context.allow_unknown || blocks.named(&text.name).is_some() {
            blocks.resolve(&text).map_err(|error| node.fault(error))?;
        }
        Ok(text)
    }, written |text| text.to_string();
}

/// A range is the form of the numbers in it.
impl<T: Number + Serialize> Form<T> for RangeInclusive<T> {
    fn read(&self, node: &Node, _: Context) -> Read<T> {
        node.number(self.clone())
    }

    fn write(&self, value: &T, _: Context) -> String {
        toml(value)
    }
}

/// The names of an enum, and its lookup.
pub struct Choice<T>(pub &'static [&'static str], pub fn(&str) -> Option<T>);

impl<T: Serialize> Form<T> for Choice<T> {
    fn read(&self, node: &Node, _: Context) -> Read<T> {
        node.choice(self.0, self.1)
    }

    fn write(&self, value: &T, _: Context) -> String {
        toml(value)
    }
}

/// For a field that is `None` unless its key is stated.
pub struct Maybe<F>(pub F);

impl<T, F: Form<T>> Form<Option<T>> for Maybe<F> {
    fn read(&self, node: &Node, context: Context) -> Read<Option<T>> {
        self.0.read(node, context).map(Some)
    }

    fn write(&self, value: &Option<T>, context: Context) -> String {
        debug_assert!(value.is_some(), "a default is not written");
        value.as_ref().map(|value| self.0.write(value, context)).unwrap_or_default()
    }
}

/// A record as an inline table.
pub struct Inline;

impl<R: Record> Form<R> for Inline {
    fn read(&self, node: &Node, context: Context) -> Read<R> {
        R::read_table(node, context)
    }

    fn write(&self, record: &R, context: Context) -> String {
        format!("{{ {} }}", Vec::from_iter(record.to_table(context).pairs()).join(", "))
    }
}
