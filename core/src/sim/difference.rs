//! What separates two versions of a scenario, in far less memory than either takes.

use super::*;
use crate::crowd::CrowdSpec;
use crate::math::{BlockBox, BlockPos};
use crate::rules::StateId;
use crate::spawn::{NaturalSpec, SpawnerSpec, StructureSpec};
use crate::world::World;

/// The stretch in which another list differs: it has `items` where this one has `length` from `start`.
#[derive(Debug)]
struct Splice<T> {
    start: usize,
    length: usize,
    items: Vec<T>,
}

impl<T: PartialEq> Splice<T> {
    fn between(own: &[T], mut other: Vec<T>) -> Self {
        let start = own.iter().zip(&other).take_while(|(a, b)| a == b).count();
        let same_end = own[start..]
            .iter()
            .rev()
            .zip(other[start..].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        other.truncate(other.len() - same_end);
        // Draining, unlike splitting off, leaves the long list's memory behind.
        Splice {
            start,
            length: own.len() - same_end - start,
            items: other.drain(start..).collect(),
        }
    }

    fn swap(&mut self, list: &mut Vec<T>) {
        let items = std::mem::take(&mut self.items);
        let length = std::mem::replace(&mut self.length, items.len());
        self.items = list.splice(self.start..self.start + length, items).collect();
    }
}

#[derive(Debug)]
enum Blocks {
    /// The other version's states of the cells that differ, and its bounds.
    Cells(Vec<(BlockPos, StateId)>, Option<BlockBox>),
    /// After a reload or a change of rules, the two worlds have no past in common.
    Whole(Box<World>),
}

impl Blocks {
    fn between(own: &World, other: World) -> Self {
        match own.journal().since(other.version()) {
            Some(changes)
                if own.setting == other.setting && own.ungenerated == other.ungenerated =>
            {
                Blocks::Cells(
                    changes
                        .iter()
                        .flat_map(|change| change.cells().cells())
                        .map(|cell| (cell, other.state(cell)))
                        .collect(),
                    other.bounds(),
                )
            }
            _ => Blocks::Whole(Box::new(other)),
        }
    }

    fn swap(&mut self, world: &mut World) {
        match self {
            Blocks::Whole(other) => std::mem::swap(world, other),
            Blocks::Cells(cells, bounds) => {
                let own_bounds = world.bounds();
                let own_cells = Vec::from_iter(cells.iter().map(|&(at, _)| (at, world.state(at))));
                let grown = bounds.map_or(Ok(()), |bounds| world.include(bounds));
                let set = cells.iter().try_for_each(|&(at, state)| world.set(at, state).map(drop));
                debug_assert!(grown.is_ok() && set.is_ok(), "the world has been like this before");
                world.shrink_to(*bounds);
                *self = Blocks::Cells(own_cells, own_bounds);
            }
        }
    }
}

macro_rules! difference {
    (lists { $($list:ident: $item:ty,)* } values { $($value:ident: $sort:ty,)* }) => {
        /// Turns a scenario into another version of it, and itself into the way back.
        #[derive(Debug)]
        pub struct Difference {
            blocks: Blocks,
            $($list: Splice<$item>,)*
            $($value: Option<$sort>,)*
        }

        impl Difference {
            /// From `own` to `other`.
            pub fn between(own: &Scenario, other: Scenario) -> Self {
                let Scenario { world, $($list,)* $($value,)* } = other;
                Difference {
                    blocks: Blocks::between(&own.world, world),
                    $($list: Splice::between(&own.$list, $list),)*
                    $($value: ($value != own.$value).then_some($value),)*
                }
            }

            pub fn swap(&mut self, scenario: &mut Scenario) {
                self.blocks.swap(&mut scenario.world);
                $(self.$list.swap(&mut scenario.$list);)*
                $(if let Some(other) = &mut self.$value {
                    std::mem::swap(other, &mut scenario.$value);
                })*
            }

            /// Roughly the memory that this takes.
            pub fn bytes(&self) -> usize {
                let blocks = match &self.blocks {
                    Blocks::Cells(cells, _) => size_of_val(&**cells),
                    Blocks::Whole(world) => world.bytes_beyond(None),
                };
                size_of::<Self>() + blocks $(+ size_of_val(&*self.$list.items))*
            }
        }
    };
}

difference! {
    lists {
        mobs: MobSpec,
        sweeps: SweepSpec,
        tnt: TntSpec,
        solids: SolidSpec,
        players: PlayerSpec,
        spawners: (SpawnerSpec, Option<MoveOrderSpec>),
        collectors: BlockBox,
        crowds: CrowdSpec,
        edits: Edit,
        structures: StructureSpec,
    }
    values {
        title: String,
        about: String,
        seed: u64,
        ai: bool,
        natural: Option<NaturalSpec>,
        import: ImportLog,
        is_cut_out: bool,
    }
}
