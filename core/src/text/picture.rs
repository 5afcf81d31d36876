//! A slice of a world as plain text: one character a block, as in a map file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use crate::math::{BlockBox, BlockPos};
use crate::sim::Scenario;
use crate::world::World;

use crate::text::appearance::{appearance_at, name_at};

/// A map up to this wide is drawn whole. Of a larger one, only the part round the marks.
const WHOLE_SPAN: i32 = 64;
const MARGIN: i32 = 3;
/// No picture is wider or deeper than this.
const MAX_SPAN: i32 = 4096;
const RULER_STEP: i32 = 5;
const NAMES_A_LETTER: usize = 3;

/// The level to look at first: where something stands, or else the lowest with room on a floor.
pub fn first_level(scenario: &Scenario) -> i32 {
    let world = &scenario.world;
    let mobs = scenario.mobs.iter().map(|mob| mob.at.cell());
    let spawners = scenario.spawners.iter().map(|(spawner, _)| spawner.at);
    let others = scenario
        .tnt
        .iter()
        .map(|tnt| tnt.at)
        .chain(scenario.sweeps.iter().map(|spec| spec.sweep.at));
    let mut occupants = mobs
        .chain(spawners)
        .chain(scenario.crowds.iter().map(|crowd| crowd.from.min))
        .chain(others.chain(scenario.players.iter().map(|player| player.at)).map(|at| at.cell()));
    occupants
        .find(|&cell| {
            world.bounds().is_none_or(|bounds| bounds.grown(WHOLE_SPAN / 4).contains(cell))
        })
        .map(|cell| cell.y)
        .unwrap_or_else(|| {
            let floors = world
                .cells()
                .map(|(cell, _)| cell)
                .filter(|cell| world.block(cell.above()).is_air());
            let floor = floors.min_by_key(|cell| cell.y).unwrap_or_default();
            let above_is_built = world.cells().any(|(cell, _)| cell.y == floor.y + 1);
            floor.y + i32::from(above_is_built)
        })
}

pub struct Picture<'a> {
    world: &'a World,
    y: i32,
    /// By x and z.
    marks: BTreeMap<[i32; 2], (char, String)>,
    whole: bool,
}

impl<'a> Picture<'a> {
    pub fn new(world: &'a World, y: i32) -> Self {
        let is_small = |bounds: BlockBox| bounds.size().x.max(bounds.size().z) <= WHOLE_SPAN;
        Picture { world, y, marks: BTreeMap::new(), whole: world.bounds().is_some_and(is_small) }
    }

    /// Draws all of the map, however large.
    pub fn whole(self) -> Self {
        Picture { whole: true, ..self }
    }

    /// Draws only the part round the marks, however small the map.
    pub fn cropped(self) -> Self {
        Picture { whole: false, ..self }
    }

    /// Draws a letter over the column of a cell. `meaning` goes into the legend unless it is empty.
    pub fn mark(&mut self, cell: BlockPos, letter: char, meaning: &str) {
        self.marks.insert([cell.x, cell.z], (letter, meaning.to_owned()));
    }

    fn area(&self) -> Option<BlockBox> {
        let bounds = self.world.bounds()?;
        let near = |cell: &BlockPos| bounds.grown(WHOLE_SPAN).contains(cell.with_y(bounds.min.y));
        let marked =
            self.marks.keys().map(|&[x, z]| BlockPos::new(x, bounds.min.y, z)).filter(near);
        let marked = marked.map(BlockBox::of).reduce(BlockBox::union);
        let area = match marked {
            Some(marked) if self.whole => marked.union(bounds),
            Some(marked) => {
                marked.grown(MARGIN).intersection(bounds).unwrap_or(marked).union(marked)
            }
            None if self.whole => bounds,
            None => return None,
        };
        area.intersection(BlockBox::of(area.min).grown(MAX_SPAN))
    }

    fn letter_at(&self, cell: BlockPos) -> (char, &str) {
        if let Some((letter, meaning)) = self.marks.get(&[cell.x, cell.z]) {
            return (*letter, meaning);
        }
        match (appearance_at(self.world, cell), appearance_at(self.world, cell.below())) {
            (Some(look), _) => (look.letter, name_at(self.world, cell)),
            (None, Some(floor)) if "~!Mh".contains(floor.letter) => {
                (floor.letter, name_at(self.world, cell.below()))
            }
            (None, Some(_)) => ('.', "floor"),
            (None, None) => (' ', ""),
        }
    }
}

impl fmt::Display for Picture<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(BlockBox { min, max }) = self.area() else { return Ok(()) };
        let gutter =
            [min.z, max.z].map(|z| z.to_string().len()).into_iter().fold(1, usize::max) + 2;
        let mut ruler = String::new();
        for (column, x) in (min.x..=max.x).enumerate() {
            if column == 0 || x % RULER_STEP == 0 && ruler.len() < column {
                ruler = format!("{ruler:<column$}{x}");
            }
        }
        writeln!(f, "{:>gutter$} {ruler}   (y = {})", "x", self.y)?;
        let mut legend = BTreeMap::<char, BTreeSet<&str>>::new();
        for z in min.z..=max.z {
            let mut row = String::new();
            for x in min.x..=max.x {
                let (letter, meaning) = self.letter_at(BlockPos::new(x, self.y, z));
                row.push(letter);
                if !meaning.is_empty() {
                    legend.entry(letter).or_default().insert(meaning);
                }
            }
            writeln!(f, "{}", format!("{z:>gutter$} {row}").trim_end())?;
        }
        for (letter, names) in legend {
            let more = if names.len() > NAMES_A_LETTER { ", ..." } else { "" };
            let names: Vec<_> = names.into_iter().take(NAMES_A_LETTER).collect();
            write!(f, "  {letter} {}{more}", names.join(", "))?;
        }
        writeln!(f)
    }
}
