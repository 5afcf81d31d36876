//! The keys of natural spawning and of structures.

use std::collections::BTreeMap;

use super::forms::{Cell, Maybe, forms};
use super::record::record;
use super::root::Seed;
use super::{Node, Part};
use crate::math::BlockBox;
use crate::rules::{Biome, Category, UnknownName};
use crate::spawn::{NaturalSpec, StructureSpec};

record! {
    NaturalSpec = NaturalSpec::default();
    optional categories: Categories;
    optional counted: Counts;
    optional world_seed: Seed;
    optional moon: 0..=7;
    optional world_spawn: Maybe(Cell);
}

record! {
    StructureSpec = StructureSpec { kind, from, to, pieces: Vec::new() };
    required kind: StructureName;
    required from: Cell;
    required to: Cell;
    optional pieces: Pieces;
}

forms! {
    Categories: Vec<Category> = |node, _| node.list(|node| node.choice(Category::NAMES, Category::named));

    Counts: Vec<(Category, u32)> = |node, _| {
        let read = |(name, count): (&str, Node)| match Category::named(name) {
            Some(category) => Ok((category, count.number(0..=1_000_000)?)),
            None => Err(count.fault_in(Part::ItsKey, UnknownName::new("category", name, Category::NAMES.iter().copied()))),
        };
        node.entries()?.into_iter().map(read).collect()
    }, written |counts| BTreeMap::from_iter(counts.iter().map(|&(category, count)| (category.name(), count)));

    StructureName: &'static Biome = |node, _| {
        Biome::of_structure(&node.text()?).map_err(|error| node.fault(error))
    }, written |structure| structure.name;

    Pieces: Vec<BlockBox> = |node, _| node.list(Node::cells);
}
