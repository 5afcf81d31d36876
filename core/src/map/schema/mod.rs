//! The keys of a map file. Each is declared once, for reading, writing and saving in place.
//!
//! A *form* is one sort of value, such as a position. A *record* is a table of keys, each with its form.

mod crowds;
mod entities;
mod forms;
mod natural;
mod node;
mod record;
mod root;
mod spawners;

pub use forms::{BlockState, Context, Form, toml};
pub use node::{Fault, Node, Part, Read, Step};
pub use record::{Record, Table};
pub use root::{Base, FORMAT, Header, ScheduledEdit, key, read_lists, root_keys, write_lists};
