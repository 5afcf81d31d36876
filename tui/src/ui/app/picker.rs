//! Choosing among the example maps.

use mobstep_core::command::MapOptions;
use mobstep_core::internals::Scene;
use mobstep_maps::Example;

use super::{App, Dialog, Effect, Page};
use crate::commands::example_input;

pub struct Picker {
    pub chosen: usize,
    pub preview: Option<Scene>,
}

/// A line of the list.
pub enum Entry {
    Topic(&'static str),
    Example(usize),
}

impl Picker {
    pub(super) fn new() -> Self {
        Picker::at(0)
    }

    pub(super) fn at(chosen: usize) -> Self {
        let opened = example_input(&mobstep_maps::all()[chosen])
            .and_then(|input| Scene::open(&input, &MapOptions::default(), None));
        Picker { chosen, preview: opened.ok() }
    }

    pub fn example(&self) -> &'static Example {
        &mobstep_maps::all()[self.chosen]
    }

    /// The lines of the list that show in this many rows.
    pub fn entries(&self, rows: u16) -> Vec<Entry> {
        let (all, rows, mut entries) = (mobstep_maps::all(), usize::from(rows), Vec::new());
        let mut chosen_row = 0;
        for (index, example) in all.iter().enumerate() {
            if index == 0 || all[index - 1].topic != example.topic {
                entries.push(Entry::Topic(example.topic));
            }
            if index == self.chosen {
                chosen_row = entries.len();
            }
            entries.push(Entry::Example(index));
        }
        let first = chosen_row.saturating_sub(rows / 2).min(entries.len().saturating_sub(rows));
        entries.into_iter().skip(first).take(rows).collect()
    }
}

impl App {
    pub(super) fn press_in_picker(&mut self, picker: Box<Picker>, key: &str) {
        const PAGE_ROWS: usize = 10;
        let (chosen, count) = (picker.chosen, mobstep_maps::all().len());
        let next = match key {
            "Enter" | "Space" | "l" | "Right" => {
                return self.leave(Effect::OpenExample(picker.example()));
            }
            "q" => return self.leave(Effect::Quit),
            "Esc" if self.scene.is_some() => return,
            "?" => return self.dialog = Some(Dialog::Page { page: Page::Help, scroll: 0 }),
            "j" | "Down" | "Tab" => (chosen + 1) % count,
            "k" | "Up" | "Shift-Tab" => (chosen + count - 1) % count,
            "PgDn" => (chosen + PAGE_ROWS).min(count - 1),
            "PgUp" => chosen.saturating_sub(PAGE_ROWS),
            "Home" => 0,
            "End" => count - 1,
            _ => chosen,
        };
        self.dialog =
            Some(Dialog::Picker(if next == chosen { picker } else { Box::new(Picker::at(next)) }));
    }
}
