//! A list to filter, sort and choose from: a world's places, a map's entities, or a scenario's queries.

use std::path::PathBuf;

use mobstep_core::internals::map::GridQuery;
use mobstep_core::internals::map::{Place, PlaceKind, Places};
use mobstep_core::internals::math::{BlockBox, BlockPos};
use mobstep_core::internals::rules::{Dimension, Profession};
use ratatui::layout::Position;

use super::{App, Dialog, Effect, Page};
use crate::ui::app::{parse_box, parse_cell};
use crate::ui::layout::list_panes;
use crate::ui::scene::{Scene, Selection};
use mobstep_core::internals::text::counted;

/// How far a box reaches from a place: across, and up and down. A villager minds sites within 48 blocks.
const WIDE: [i32; 2] = [48, 32];
const ROUND_A_SPAWNER: [i32; 2] = [24, 24];
const MAX_FILTER_BYTES: usize = 200;
const PAGE_ROWS: isize = 10;

/// A world's name, and each of its dimensions with its folder.
pub struct WorldPlaces {
    pub name: String,
    pub dimensions: Vec<(PathBuf, Places)>,
}

#[derive(Clone)]
enum Choice {
    Select(Selection),
    Ask(Effect),
}

#[derive(Clone)]
pub struct Row {
    pub cells: [String; 4],
    /// What the last two columns are sorted by.
    numbers: [f64; 2],
    choice: Choice,
}

pub struct List {
    pub title: String,
    pub headings: [&'static str; 4],
    rows: Vec<Row>,
    /// The folders in which typed coordinates can be opened.
    dimensions: Vec<(PathBuf, Dimension, Option<BlockBox>)>,
    pub filter: String,
    pub is_typing: bool,
    /// The column that the rows are sorted by, if any.
    pub sorted_by: Option<usize>,
    pub shown: Vec<Row>,
    pub chosen: usize,
    pub problem: Option<String>,
}

/// The box ends where the world does.
fn open_round(
    folder: &std::path::Path,
    generated: Option<BlockBox>,
    at: BlockPos,
    kind: PlaceKind,
) -> Choice {
    let [across, up] = if kind == PlaceKind::Spawner { ROUND_A_SPAWNER } else { WIDE };
    let cells =
        BlockBox { min: at.offset(-across, -up, -across), max: at.offset(across, up, across) };
    let generated = generated.map(|BlockBox { min, max }| BlockBox {
        min: min.with_y(cells.min.y),
        max: max.with_y(cells.max.y),
    });
    let cells = generated
        .filter(|whole| whole.contains(at))
        .and_then(|whole| whole.intersection(cells))
        .unwrap_or(cells);
    Choice::Ask(Effect::OpenPlace {
        folder: folder.into(),
        cells,
        at,
        has_player: kind == PlaceKind::Player,
    })
}

impl List {
    fn new(title: String, headings: [&'static str; 4], rows: Vec<Row>) -> Self {
        let (dimensions, filter, is_typing, sorted_by, chosen, problem) = Default::default();
        List {
            title,
            headings,
            shown: rows.clone(),
            rows,
            dimensions,
            filter,
            is_typing,
            sorted_by,
            chosen,
            problem,
        }
    }

    pub fn of_places(WorldPlaces { name, dimensions }: &WorldPlaces) -> Self {
        let all = || {
            dimensions.iter().flat_map(|(folder, found)| {
                found.places.iter().map(move |place| (folder, found, place))
            })
        };
        let home = all()
            .find(|entry| entry.2.kind == PlaceKind::Player)
            .map_or(BlockPos::ZERO, |entry| entry.2.at);
        let rows = all().map(
            |(folder, &Places { dimension, generated, .. }, Place { kind, name, at })| Row {
                cells: [kind.to_string(), name.clone(), at.to_string(), dimension.to_string()],
                numbers: [at.manhattan(home).into(), (dimension as u8).into()],
                choice: open_round(folder, generated, *at, *kind),
            },
        );
        let unread = Vec::from_iter(dimensions.iter().flat_map(|(_, found)| &found.unread));
        List {
            dimensions: dimensions
                .iter()
                .map(|(folder, found)| (folder.clone(), found.dimension, found.generated))
                .collect(),
            problem: unread.first().map(|first| {
                format!("{} could not be read. The first: {first}", counted(unread.len(), "part"))
            }),
            ..List::new(
                format!("Places of {name}"),
                ["place", "name", "at, by distance", "dimension"],
                rows.collect(),
            )
        }
    }

    pub fn of_entities(scene: &Scene) -> Self {
        let (state, scenario) = (scene.state(), scene.scenario());
        let row = |selection: Selection| {
            let at = scene.cell_of(selection)?;
            let (kind, name, health) = match selection {
                Selection::Entity(id) => {
                    let row = state.entities.row_of(id)?;
                    let trade = scenario
                        .mobs
                        .get(id.index())
                        .map(|mob| mob.villager.profession)
                        .filter(|&trade| trade != Profession::None);
                    let name =
                        scenario.name_of(id).or(trade.map(Profession::name)).unwrap_or_default();
                    (
                        format!("{} {id}", state.entities.identities[row].kind),
                        name,
                        Some(state.entities.vitals[row].health),
                    )
                }
                Selection::Spawner(index) => {
                    (scene.name_of(selection), state.spawners.specs[index].0.label(), None)
                }
                Selection::Fluids | Selection::Natural => return None,
                _ => (scene.name_of(selection), "", None),
            };
            Some(Row {
                cells: [
                    kind,
                    name.into(),
                    at.to_string(),
                    health.map(|health| format!("{health:.0}")).unwrap_or_default(),
                ],
                numbers: [
                    (at - scene.camera.cursor).corner().length(),
                    health.unwrap_or(f32::MAX).into(),
                ],
                choice: Choice::Select(selection),
            })
        };
        List::new(
            format!("Entities at tick {}", state.tick),
            ["kind", "name", "at, by distance", "health"],
            scene.selectable().filter_map(row).collect(),
        )
    }

    pub fn of_queries(queries: &[GridQuery]) -> Self {
        let row =
            |(number, GridQuery { map, start: [x, z], goal: [to_x, to_z], optimal, .. }): (
                usize,
                &GridQuery,
            )| Row {
                cells: [
                    format!("query {number}"),
                    map.clone(),
                    format!("{x} {z} to {to_x} {to_z}"),
                    optimal.map(|length| format!("{length:.2}")).unwrap_or_default(),
                ],
                numbers: [(*x).into(), optimal.unwrap_or_default()],
                choice: Choice::Ask(Effect::OpenQuery(number)),
            };
        List::new(
            "Queries".into(),
            ["query", "grid", "cells", "length"],
            (1..).zip(queries).map(row).collect(),
        )
    }

    pub fn takes_coordinates(&self) -> bool {
        !self.dimensions.is_empty()
    }

    pub fn total(&self) -> usize {
        self.rows.len()
    }

    /// A row for each dimension, if the filter is a cell or a box.
    fn typed_places(&self) -> Vec<Row> {
        let (cells, cell) = (parse_box(&self.filter).ok(), parse_cell(&self.filter).ok());
        let row = |(folder, dimension, generated): &(PathBuf, Dimension, _)| {
            let (kind, at, choice) = match (cells, cell) {
                (Some(cells), _) => {
                    let at = cells.min.zip(cells.max, i32::midpoint);
                    (
                        "this box",
                        at,
                        Choice::Ask(Effect::OpenPlace {
                            folder: folder.clone(),
                            cells,
                            at,
                            has_player: false,
                        }),
                    )
                }
                (_, at) => {
                    ("round this", at?, open_round(folder, *generated, at?, PlaceKind::Terrain))
                }
            };
            Some(Row {
                cells: [kind.into(), String::new(), at.to_string(), dimension.to_string()],
                numbers: [0.0; 2],
                choice,
            })
        };
        self.dimensions.iter().filter_map(row).collect()
    }

    pub(super) fn refresh(&mut self) {
        let filter = self.filter.to_lowercase();
        let passes = |row: &&Row| {
            let text = row.cells.join(" ").to_lowercase();
            filter.split_whitespace().all(|word| text.contains(word))
        };
        let mut rows = Vec::from_iter(self.rows.iter().filter(passes).cloned());
        match self.sorted_by {
            // Without the id that ends it, so that a kind's rows stay in their order.
            Some(column @ ..2) => rows.sort_by_cached_key(|row| {
                let name = row.cells[column].trim_end_matches(char::is_numeric).to_lowercase();
                (name.is_empty(), name)
            }),
            Some(column) => {
                rows.sort_by(|a, b| a.numbers[column - 2].total_cmp(&b.numbers[column - 2]));
            }
            None => {}
        }
        (self.shown, self.chosen) = ([self.typed_places(), rows].concat(), 0);
    }

    /// The place in `shown` of the first of so many rows on screen.
    pub fn first_on_screen(&self, rows: u16) -> usize {
        self.chosen - self.chosen % usize::from(rows.max(1))
    }
}

impl App {
    pub(super) fn press_in_list(&mut self, mut list: Box<List>, key: &str) {
        let go = |list: &mut List, by: isize| {
            list.chosen =
                list.chosen.saturating_add_signed(by).min(list.shown.len().saturating_sub(1));
        };
        let is_coordinate = key.starts_with(|c: char| c.is_ascii_digit() || c == '-');
        let before = (list.filter.clone(), list.sorted_by);
        match (key, list.is_typing) {
            ("Enter", _) => return self.choose(list),
            ("Down" | "Ctrl-N", _) | ("j", false) => go(&mut list, 1),
            ("Up" | "Ctrl-P", _) | ("k", false) => go(&mut list, -1),
            ("PgDn", _) | ("Space", false) => go(&mut list, PAGE_ROWS),
            ("PgUp", _) => go(&mut list, -PAGE_ROWS),
            ("Home", _) => go(&mut list, isize::MIN),
            ("End", _) => go(&mut list, isize::MAX),
            ("Tab", _) | ("s", false) => {
                list.sorted_by = Some(list.sorted_by.map_or(0, |column| column + 1))
                    .filter(|&column| column < list.headings.len());
            }
            ("Backspace" | "Ctrl-H", _) => _ = list.filter.pop(),
            ("Esc" | "Ctrl-U", true) => {
                (list.filter, list.is_typing) = (String::new(), key != "Esc");
            }
            ("Esc" | "q", false) if self.scene.is_some() => return,
            ("q", false) => return self.leave(Effect::Quit),
            ("?", false) => {
                return self.dialog = Some(Dialog::Page { page: Page::Help, scroll: 0 });
            }
            ("/", false) => list.is_typing = true,
            ("Space", true) => list.type_in(" "),
            _ if key.chars().count() == 1 && (list.is_typing || is_coordinate) => list.type_in(key),
            _ => {}
        }
        if before != (list.filter.clone(), list.sorted_by) {
            list.refresh();
        }
        self.dialog = Some(Dialog::List(list));
    }

    pub(super) fn click_in_list(&mut self, place: Position) {
        let [_, _, rows, _] = list_panes(self.screen);
        let Some(Dialog::List(mut list)) = self.dialog.take() else { return };
        let clicked = rows
            .contains(place)
            .then(|| list.first_on_screen(rows.height) + usize::from(place.y - rows.y));
        match clicked.filter(|&row| row < list.shown.len()) {
            Some(row) if row == list.chosen => return self.choose(list),
            row => list.chosen = row.unwrap_or(list.chosen),
        }
        self.dialog = Some(Dialog::List(list));
    }

    /// The list stays until a place has opened, so that it can show why one does not.
    fn choose(&mut self, list: Box<List>) {
        match (list.shown.get(list.chosen).map(|row| row.choice.clone()), &mut self.scene) {
            (Some(Choice::Select(selection)), Some(scene)) => scene.select(Some(selection)),
            (choice, _) => {
                self.dialog = Some(Dialog::List(list));
                if let Some(Choice::Ask(effect)) = choice {
                    self.leave(effect);
                }
            }
        }
    }
}

impl List {
    pub(super) fn type_in(&mut self, text: &str) {
        self.is_typing = true;
        self.filter.extend(text.chars().take(MAX_FILTER_BYTES.saturating_sub(self.filter.len())));
    }
}
