//! Tables of keys.

use super::{Context, Node, Read};

/// The keys of one table, each with its value as TOML.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Table(pub Vec<(&'static str, String)>);

impl Table {
    pub fn pairs(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(key, value)| format!("{key} = {value}"))
    }

    pub fn lines(&self) -> String {
        self.pairs().map(|pair| pair + "\n").collect()
    }
}

/// A value that is spread over keys. Several records may share one table.
pub trait Record: Sized {
    fn list_keys(keys: &mut Vec<&'static str>);

    /// Reads the record's keys, and passes over any others.
    fn read(node: &Node, context: Context) -> Read<Self>;

    /// Adds the keys whose values are not the defaults.
    fn write(&self, table: &mut Table, context: Context);

    /// Overwrites the fields whose keys are stated.
    fn update(&mut self, node: &Node, context: Context) -> Read<()> {
        *self = Self::read(node, context)?;
        Ok(())
    }

    fn keys() -> Vec<&'static str> {
        let mut keys = Vec::new();
        Self::list_keys(&mut keys);
        keys
    }

    /// Reads a table that may hold no other keys.
    fn read_table(node: &Node, context: Context) -> Read<Self> {
        node.allow(&Self::keys())?;
        Self::read(node, context)
    }

    fn to_table(&self, context: Context) -> Table {
        let mut table = Table::default();
        self.write(&mut table, context);
        table
    }
}

impl<A: Record, B: Record> Record for (A, B) {
    fn list_keys(keys: &mut Vec<&'static str>) {
        A::list_keys(keys);
        B::list_keys(keys);
    }

    fn read(node: &Node, context: Context) -> Read<Self> {
        Ok((A::read(node, context)?, B::read(node, context)?))
    }

    fn write(&self, table: &mut Table, context: Context) {
        self.0.write(table, context);
        self.1.write(table, context);
    }
}

/// Lists the keys of a field's type, which a macro cannot name.
pub fn list_keys_of<R, F: Record>(_field: fn(&R) -> &F, keys: &mut Vec<&'static str>) {
    F::list_keys(keys);
}

/// Implements [`Record`] for a struct. Every field must be listed, in the order of writing:
///
/// - `required field: FORM;` is a key of the field's name, which the default value may use;
/// - `optional field: FORM;` is a key that is written unless it has the default's value;
/// - `optional field: FORM, written_if CONDITION;` is also written when the condition holds;
/// - `flattened field;` is a record whose keys stand in the same table;
/// - `included field;` is the same, for a record with required keys, which the default value may use;
/// - `skipped field;` has no key.
///
/// `checked_by` names a function that judges the whole, once it is read.
macro_rules! record {
    (
        $name:ident = $default:expr $(, checked_by $check:path)?;
        $($mode:ident $field:ident $(: $form:expr $(, written_if $condition:expr)?)?;)*
    ) => {
        impl $crate::map::schema::Record for $name {
            fn list_keys(keys: &mut Vec<&'static str>) {
                $(record!(@list $mode $field keys);)*
            }

            fn read(
                node: &$crate::map::schema::Node,
                context: $crate::map::schema::Context,
            ) -> $crate::map::schema::Read<Self> {
                $(record!(@require $mode $field node context $($form)?);)*
                let mut record = $default;
                $crate::map::schema::Record::update(&mut record, node, context)?;
                $($check(&record, node, context)?;)?
                Ok(record)
            }

            #[allow(unused_variables)]
            fn update(
                &mut self,
                node: &$crate::map::schema::Node,
                context: $crate::map::schema::Context,
            ) -> $crate::map::schema::Read<()> {
                let $name { $($field),* } = self;
                $(record!(@update $mode $field node context $($form)?);)*
                Ok(())
            }

            #[allow(unused_variables)]
            fn write(
                &self,
                table: &mut $crate::map::schema::Table,
                context: $crate::map::schema::Context,
            ) {
                let $name { $($field),* } = self;
                let default: $name = {
                    $(record!(@clone $mode $field);)*
                    $default
                };
                $(record!(@write $mode $field table context default $($form $(, $condition)?)?);)*
            }
        }
    };

    (@key $field:ident) => { stringify!($field).trim_start_matches("r#") };

    (@list skipped $field:ident $keys:ident) => {};
    (@list flattened $field:ident $keys:ident) => {
        $crate::map::schema::record::list_keys_of(|record: &Self| &record.$field, $keys)
    };
    (@list included $field:ident $keys:ident) => { record!(@list flattened $field $keys) };
    (@list $mode:ident $field:ident $keys:ident) => { $keys.push(record!(@key $field)) };

    (@require required $field:ident $node:ident $context:ident $form:expr) => {
        let stated = $node.need(record!(@key $field))?;
        let $field = $crate::map::schema::Form::read(&$form, &stated, $context)?;
    };
    (@require included $field:ident $node:ident $context:ident) => {
        let $field = $crate::map::schema::Record::read($node, $context)?;
    };
    (@require $($other:tt)*) => {};

    (@update optional $field:ident $node:ident $context:ident $form:expr) => {
        if let Some(stated) = $node.get(record!(@key $field)) {
            *$field = $crate::map::schema::Form::read(&$form, &stated, $context)?;
        }
    };
    (@update flattened $field:ident $node:ident $context:ident) => {
        $crate::map::schema::Record::update($field, $node, $context)?
    };
    (@update $($other:tt)*) => {};

    (@clone required $field:ident) => { let $field = Clone::clone($field); };
    (@clone included $field:ident) => { let $field = Clone::clone($field); };
    (@clone $($other:tt)*) => {};

    (@write required $field:ident $table:ident $context:ident $default:ident $form:expr) => {
        let value = $crate::map::schema::Form::write(&$form, $field, $context);
        $table.0.push((record!(@key $field), value));
    };
    (@write optional $field:ident $table:ident $context:ident $default:ident $form:expr $(, $condition:expr)?) => {
        if [*$field != $default.$field, $($condition)?].contains(&true) {
            record!(@write required $field $table $context $default $form);
        }
    };
    (@write flattened $field:ident $table:ident $context:ident $default:ident) => {
        $crate::map::schema::Record::write($field, $table, $context)
    };
    (@write included $($rest:tt)*) => { record!(@write flattened $($rest)*) };
    (@write skipped $($other:tt)*) => {};
}
pub(super) use record;
