//! A list to filter, sort and choose from: a world's places, a map's entities, or a scenario's queries.

use std::sync::Arc;

use mobstep_core::internals::{BlockPos, GridQuery, ListedEntity, Place, Places, Scene, Selection};
use ratatui::layout::Position;

use super::{App, Dialog, Effect, Page};
use crate::ui::app::{parse_box, parse_cell};
use crate::ui::layout::list_panes;

const MAX_FILTER_BYTES: usize = 200;
const PAGE_ROWS: isize = 10;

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
    /// The world in which typed coordinates can be opened.
    places: Option<Arc<Places>>,
    pub filter: String,
    pub is_typing: bool,
    /// The column that the rows are sorted by, if any.
    pub sorted_by: Option<usize>,
    pub shown: Vec<Row>,
    pub chosen: usize,
    pub problem: Option<String>,
}

fn row_of_place(place: Place, home: BlockPos) -> Row {
    let (dimension, order) = place.dimension();
    Row {
        cells: [place.kind.into(), place.name.clone(), place.at.to_string(), dimension.into()],
        numbers: [place.at.manhattan(home).into(), order.into()],
        choice: Choice::Ask(Effect::OpenPlace(place)),
    }
}

impl List {
    fn new(title: String, headings: [&'static str; 4], rows: Vec<Row>) -> Self {
        let (places, filter, is_typing, sorted_by, chosen, problem) = Default::default();
        List {
            title,
            headings,
            shown: rows.clone(),
            rows,
            places,
            filter,
            is_typing,
            sorted_by,
            chosen,
            problem,
        }
    }

    pub fn of_places(places: &Arc<Places>) -> Self {
        let home = places.all().find(Place::is_player).map_or(BlockPos::ZERO, |place| place.at);
        List {
            places: Some(places.clone()),
            problem: places.problem(),
            ..List::new(
                format!("Places of {}", places.name),
                ["place", "name", "at, by distance", "dimension"],
                places.all().map(|place| row_of_place(place, home)).collect(),
            )
        }
    }

    pub fn of_entities(scene: &Scene) -> Self {
        let row = |ListedEntity { selection, kind, name, at, health }| Row {
            cells: [
                kind,
                name,
                at.to_string(),
                health.map(|health| format!("{health:.0}")).unwrap_or_default(),
            ],
            numbers: [
                (at - scene.camera.cursor).corner().length(),
                health.unwrap_or(f32::MAX).into(),
            ],
            choice: Choice::Select(selection),
        };
        List::new(
            format!("Entities at tick {}", scene.tick()),
            ["kind", "name", "at, by distance", "health"],
            scene.entities().map(row).collect(),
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
        self.places.is_some()
    }

    pub fn total(&self) -> usize {
        self.rows.len()
    }

    /// A row for each dimension, if the filter is a cell or a box.
    fn typed_places(&self) -> Vec<Row> {
        let typed = match (&self.places, parse_box(&self.filter), parse_cell(&self.filter)) {
            (Some(places), Ok(cells), _) => places.of_box(cells),
            (Some(places), _, Ok(at)) => places.round(at),
            _ => Vec::new(),
        };
        typed.into_iter().map(|place| row_of_place(place, BlockPos::ZERO)).collect()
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
