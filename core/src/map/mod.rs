//! The map schema and a reader for each format.

pub mod build;
