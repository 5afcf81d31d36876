//! Setting a cell while fluids flow, and running the bookings that are due.

use super::bookings::Bookings;
use super::feed::{Spreading, level_of};
use super::way_down::{SIDES, lowest_ways};
use crate::interrupt::checkpoint;
use crate::math::{BOTTOM, BlockPos, Face, TOP};
use crate::rules::{Block, BlockFlags, Fluid, Role, StateId};
use crate::trace::{FlowEvent, Level};
use crate::world::World;

const STIRRING_ORDER: [Face; 6] =
    [Face::West, Face::East, Face::Down, Face::Up, Face::North, Face::South];
const NUDGING_ORDER: [Face; 6] =
    [Face::West, Face::East, Face::North, Face::South, Face::Down, Face::Up];
const HARDENING_ORDER: [Face; 5] = [Face::Up, Face::North, Face::South, Face::West, Face::East];
/// The delay of a column booking, for plain water and for a bubble column.
const COLUMN_DELAYS: [u64; 2] = [20, 5];

/// The simulation that fluids flow in.
pub trait Host {
    const IS_OBSERVED: bool;

    fn world(&self) -> &World;
    fn bookings(&mut self) -> &mut Bookings;
    fn tick(&self) -> u64;
    /// Changes one cell, and tells whoever minds.
    fn put(&mut self, cell: BlockPos, state: StateId);
    fn see(&mut self, event: FlowEvent);
}

fn is_plain(block: &Block) -> bool {
    matches!(block.role, Role::Water | Role::Lava)
}

fn is_column(block: &Block) -> bool {
    matches!(block.role, Role::BubbleColumnUp | Role::BubbleColumnDown)
}

fn is_water_source(block: &Block) -> bool {
    block.role == Role::Water && block.is(BlockFlags::SOURCE)
}

/// A flow booking's number for what a cell holds.
fn sort_of(block: &Block) -> Option<u8> {
    Some(2 * block.fluid? as u8 + u8::from(block.is(BlockFlags::SOURCE)))
}

pub struct Flow<H> {
    host: H,
    /// The source of each fluid. Its other levels are the states that follow.
    sources: [StateId; 2],
}

impl<H: Host> Flow<H> {
    pub fn new(host: H) -> Self {
        let sources = ["water", "lava"].map(|name| host.world().rules().blocks().builtin(name));
        Flow { host, sources }
    }

    #[inline(always)]
    fn block(&self, cell: BlockPos) -> &'static Block {
        self.host.world().block(cell)
    }

    fn spreading(&self, fluid: Fluid) -> Spreading<'_> {
        Spreading { world: self.host.world(), fluid }
    }

    fn builtin(&self, name: &'static str) -> StateId {
        self.host.world().rules().blocks().builtin(name)
    }

    fn plain(&self, fluid: Fluid, level: Option<Level>) -> StateId {
        let source = self.sources[fluid as usize].0;
        match level {
            None => StateId::AIR,
            Some(Level::Source) => StateId(source),
            Some(Level::Running(amount)) => StateId(source + 8 - u16::from(amount)),
            Some(Level::Falling) => StateId(source + 8),
        }
    }

    /// Sets a cell as a command does.
    pub fn edit(&mut self, cell: BlockPos, state: StateId) {
        if self.set(cell, state)
            && self.block(cell).holds(Fluid::Water)
            && !is_plain(self.block(cell))
        {
            self.wake(cell);
        }
    }

    pub fn wake(&mut self, cell: BlockPos) {
        let block = self.block(cell);
        if is_plain(block) {
            self.stir(cell, block);
        } else {
            self.book(cell, block);
            if is_column(block) {
                self.book_column(cell, block);
            }
        }
    }

    fn put(&mut self, cell: BlockPos, state: StateId) -> bool {
        if !(BOTTOM..=TOP).contains(&cell.y) || self.host.world().state(cell) == state {
            return false;
        }
        let bookings = self.host.bookings();
        if bookings.area.is_some_and(|area| !area.contains(cell.with_y(area.min.y))) {
            bookings.cut_short_at.get_or_insert(cell);
            return false;
        }
        self.host.put(cell, state);
        true
    }

    /// Says whether the cell has changed.
    fn set(&mut self, cell: BlockPos, state: StateId) -> bool {
        let has_changed = self.put(cell, state);
        let own = self.block(cell);
        if !has_changed || is_plain(own) && self.stir(cell, own) {
            return has_changed;
        }
        let mut has_others = false;
        let mut around = self.host.world().neighbours(cell);
        for face in STIRRING_ORDER {
            let block = around[face as usize];
            if is_plain(block) {
                // Lava that hardens may harden more.
                if self.stir(cell + face.step(), block) {
                    around = self.host.world().neighbours(cell);
                }
            } else {
                has_others |= block.fluid.is_some();
            }
        }
        // Nudging adds nothing for a plain cell that has just been stirred.
        if has_others {
            self.nudge_neighbours(cell);
        }
        true
    }

    /// Says whether the cell has hardened.
    fn stir(&mut self, cell: BlockPos, block: &'static Block) -> bool {
        if block.role == Role::Lava
            && let Some(name) = self.hardened(cell, block)
        {
            self.host.see(FlowEvent::Hardened { at: cell });
            self.set(cell, self.builtin(name));
            return true;
        }
        self.book(cell, block);
        if is_water_source(block)
            && matches!(self.block(cell.below()).role, Role::SoulSand | Role::Magma)
        {
            self.book_column(cell, block);
        }
        false
    }

    fn hardened(&self, cell: BlockPos, lava: &Block) -> Option<&'static str> {
        HARDENING_ORDER.into_iter().find_map(|face| match self.block(cell + face.step()) {
            next if next.holds(Fluid::Water) => {
                Some(if lava.is(BlockFlags::SOURCE) { "obsidian" } else { "cobblestone" })
            }
            next => (next.role == Role::BlueIce && self.block(cell.below()).role == Role::SoulSoil)
                .then_some("basalt"),
        })
    }

    fn nudge_neighbours(&mut self, changed: BlockPos) {
        let new = self.block(changed);
        for face in NUDGING_ORDER {
            let (cell, block) = (changed + face.step(), self.block(changed + face.step()));
            if !is_plain(block) || (block.flags | new.flags).contains(BlockFlags::SOURCE) {
                self.book(cell, block);
            }
            let has_footing = |below: &Block| {
                is_column(below) || matches!(below.role, Role::SoulSand | Role::Magma)
            };
            if is_column(block)
                && (face == Face::Up
                    || face == Face::Down && is_water_source(new)
                    || !has_footing(self.block(cell.below())))
            {
                self.book_column(cell, block);
            }
        }
    }

    #[inline]
    fn book(&mut self, cell: BlockPos, block: &Block) {
        if let Some((fluid, sort)) = block.fluid.zip(sort_of(block)) {
            let due = self.host.tick() + self.spreading(fluid).delay();
            self.host.bookings().flows.book((cell, sort), due);
        }
    }

    fn book_column(&mut self, cell: BlockPos, block: &Block) {
        let sort = is_column(block);
        let due = self.host.tick() + COLUMN_DELAYS[usize::from(sort)];
        self.host.bookings().columns.book((cell, sort.into()), due);
    }

    pub fn run_due(&mut self) {
        let tick = self.host.tick();
        let due = self.host.bookings().columns.take_due(tick);
        for &(cell, sort) in &due {
            if [is_water_source, is_column][usize::from(sort)](self.block(cell)) {
                self.update_column(cell);
            }
        }
        self.host.bookings().columns.hand_back(tick, due);
        let due = self.host.bookings().flows.take_due(tick);
        for batch in due.chunks(256) {
            checkpoint();
            for &(cell, sort) in batch {
                let block = self.block(cell);
                if let Some(fluid) = block.fluid.filter(|_| sort_of(block) == Some(sort)) {
                    self.update(cell, block, fluid);
                }
            }
        }
        self.host.bookings().flows.hand_back(tick, due);
    }

    fn update_column(&mut self, foot: BlockPos) {
        let (blocks, column) = (self.host.world().rules().blocks(), self.builtin("bubble_column"));
        let state = match self.block(foot.below()).role {
            Role::SoulSand | Role::BubbleColumnUp => {
                blocks.with(column, "drag", "false").unwrap_or(column)
            }
            Role::Magma | Role::BubbleColumnDown => {
                blocks.with(column, "drag", "true").unwrap_or(column)
            }
            _ => self.plain(Fluid::Water, Some(Level::Source)),
        };
        self.host.see(FlowEvent::Column { at: foot });
        for cell in (foot.y..=TOP).map(|y| foot.with_y(y)) {
            if (is_column(self.block(cell)) || is_water_source(self.block(cell)))
                && self.put(cell, state)
            {
                if is_plain(self.block(cell)) {
                    self.stir(cell, self.block(cell));
                }
                self.nudge_neighbours(cell);
            } else if cell != foot {
                break;
            }
        }
    }

    fn update(&mut self, cell: BlockPos, block: &Block, fluid: Fluid) {
        let (was, mut own, mut around) =
            (level_of(block), block, self.host.world().neighbours(cell));
        let feed = if was == Level::Source {
            None
        } else {
            self.spreading(fluid).feed_among(cell, own, &around)
        };
        self.host.see(FlowEvent::Updated { at: cell, fluid, was, feed });
        let level = feed.map(|feed| feed.level);
        if was != Level::Source && level != Some(was) {
            self.set(cell, self.plain(fluid, level));
            (own, around) = (self.block(cell), self.host.world().neighbours(cell));
        }
        let (below, spreading) = (cell.below(), self.spreading(fluid));
        if !own.holds(fluid) {
            return;
        }
        let under = (below, around[Face::Down as usize]);
        let spreads_sideways = if spreading.is_in_reach(own, Face::Down, under)
            && spreading.has_room(Face::Down, under)
        {
            if fluid == Fluid::Lava && self.block(below).role == Role::Water {
                self.host.see(FlowEvent::Hardened { at: below });
                self.set(below, self.builtin("stone"));
            } else {
                let level = spreading.feed(below).map(|feed| feed.level);
                self.pour(below, fluid, level, Some(0));
            }
            around = self.host.world().neighbours(cell);
            SIDES
                .iter()
                .filter(|&&face| self.spreading(fluid).is_source(around[face as usize]))
                .count()
                >= 3
        } else {
            own.is(BlockFlags::SOURCE) || !spreading.is_over_a_hole(own, under.1)
        };
        if spreads_sideways && own.fluid_amount > self.spreading(fluid).loss() {
            self.spread_sideways(cell, own, &around, fluid);
        }
    }

    fn spread_sideways(&mut self, cell: BlockPos, own: &Block, around: &[&Block; 6], fluid: Fluid) {
        let (spreading, mut in_reach, mut with_room) = (self.spreading(fluid), 0, 0);

        for (side, face) in SIDES.into_iter().enumerate() {
            let next = (cell + face.step(), around[face as usize]);
            if spreading.is_in_reach(own, face, next) {
                in_reach |= 1 << side;
                with_room |= u8::from(spreading.has_room(face, next)) << side;
            }
        }
        if with_room == 0 {
            return;
        }
        // With one side in reach there is nothing to choose, and only an observer asks how far the way down is.
        let is_needed = in_reach & (in_reach - 1) != 0 || H::IS_OBSERVED;
        let (winners, way_down) =
            if is_needed { lowest_ways(spreading, cell, in_reach) } else { (in_reach, None) };
        let pourings: [_; 4] = std::array::from_fn(|side| {
            let to = cell + SIDES[side].step();
            ((winners & with_room) >> side & 1 == 1)
                .then(|| (to, spreading.feed(to).map(|feed| feed.level)))
        });
        for (to, level) in pourings.into_iter().flatten() {
            self.pour(to, fluid, level, way_down);
        }
    }

    fn pour(&mut self, to: BlockPos, fluid: Fluid, level: Option<Level>, way_down: Option<u8>) {
        self.host.see(FlowEvent::Poured { to, way_down });
        if self.block(to).is(BlockFlags::WATERLOGGABLE) {
            let blocks = self.host.world().rules().blocks();
            let with = |state, (key, value)| blocks.with(state, key, value).unwrap_or(state);
            self.edit(
                to,
                [("waterlogged", "true"), ("lit", "false")]
                    .into_iter()
                    .fold(self.host.world().state(to), with),
            );
        } else {
            self.set(to, self.plain(fluid, level));
        }
    }
}
