//! Opening and reloading a map, and watching its file and every file that it is built on.

mod places;
mod saving;
mod watched;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
pub use places::{Place, Places};
use watched::Watched;

use super::{Scene, StatusMessage};
use crate::command::input::{MapFlags, Opened};
use crate::command::progress::Progress;
use crate::command::{Input, MapOptions, Monitor};
use crate::interrupt::on_own_thread;
use crate::map::moving_ai::GridQuery;
use crate::map::{Format, decode, is_world};

pub struct Files {
    /// `None` for an example, or a map that came through standard input.
    own: Option<Watched>,
    /// What such a map said, so that saving can keep its layout.
    text: Option<String>,
    is_toml: bool,
    flags: MapFlags,
    bases: Vec<Watched>,
    /// Of the world that the map is a box of, once they have been listed.
    places: Option<Arc<Places>>,
}

impl Files {
    pub fn new(opened: &Opened, flags: &MapFlags) -> Self {
        Files {
            own: opened.path.as_deref().map(Watched::new),
            text: None,
            is_toml: opened.format == Format::Toml,
            flags: flags.clone(),
            bases: opened.scenario.import.files.iter().map(|path| Watched::new(path)).collect(),
            places: None,
        }
    }

    fn path(&self) -> Option<&Path> {
        self.own.as_ref().map(|own| &*own.path)
    }
}

fn load(path: &Path, flags: &MapFlags) -> Result<Opened> {
    let (path, flags) = (path.to_owned(), flags.clone());
    on_own_thread(move || Opened::of(&Input::from_path(path)?, &flags, &Progress::default()))
}

impl Scene {
    pub fn open(
        input: &Input,
        options: &MapOptions,
        monitor: Option<&dyn Monitor>,
    ) -> Result<Self> {
        let flags = MapFlags::of(options)?;
        let opened = Opened::of(input, &flags, &Progress::start(monitor, "Reading", None))?;
        let mut scene = Scene::new(opened, &flags)?;
        // A base would be looked for beside the saved file, where it need not be.
        if input.path.is_none() && scene.files.is_toml && scene.files.bases.is_empty() {
            scene.files.text = decode(&input.name, &input.bytes).ok();
        }
        Ok(scene)
    }

    /// Of a Moving AI scenario.
    pub fn queries(&self) -> &[GridQuery] {
        &self.queries
    }

    /// Another query of this Moving AI scenario, counted from 1.
    pub fn open_query(&self, number: usize) -> Result<Self> {
        let MapFlags { rules, seed, moves, .. } = self.files.flags;
        let flags = MapFlags { query: Some(number), rules, seed, moves, ..MapFlags::default() };
        let path = self.files.path().context("This map is no Moving AI scenario.")?;
        Scene::new(load(path, &flags)?, &flags)
    }

    /// Of the world that this map is a box of. A world is looked through only once.
    pub fn places(&mut self) -> Result<Arc<Places>> {
        if let Some(places) = &self.files.places {
            return Ok(places.clone());
        }
        let world = self.files.path().filter(|path| is_world(path)).map(Path::to_owned).context(
            "This map is no box of a world. E lists its entities, and / finds its blocks.",
        )?;
        let options = MapOptions {
            rules: self.files.flags.rules.map(|rules| rules.name.into()),
            ..MapOptions::default()
        };
        let places = on_own_thread(move || Places::of(&world, &options, None))?;
        Ok(self.files.places.insert(places).clone())
    }

    pub fn reload(&mut self) -> Result<()> {
        let path = self.files.path().context("This map did not come from a file.")?;
        // Stamps are taken first, so that a write during the reading counts as a change.
        let own = Watched::new(path);
        let mut before =
            Vec::from_iter(self.files.bases.iter().map(|base| Watched::new(&base.path)));
        let opened = load(path, &self.files.flags)?;
        let mut files = Files {
            own: Some(own),
            places: self.files.places.clone(),
            ..Files::new(&opened, &self.files.flags)
        };
        for base in &mut files.bases {
            if let Some(index) = before.iter().position(|old| old.path == base.path) {
                *base = before.swap_remove(index);
            }
        }
        self.adopt_saved(opened.scenario, format!("Reloaded {}", opened.name), files)?;
        if !opened.warnings.is_empty() {
            self.note =
                Some(StatusMessage::Warning(format!("Reloaded: {}", opened.warnings.join("; "))));
        }
        Ok(())
    }

    /// Says whether there is anything new to show.
    pub fn reload_if_changed(&mut self) -> bool {
        let watched = self.files.own.iter_mut().chain(&mut self.files.bases);
        let changed = watched.filter_map(|file| file.has_news().then_some(&file.path)).last();
        let Some(changed) = changed.cloned() else { return false };
        self.note = None;
        if self.has_unsaved_edits() {
            self.document.problem = Some(format!(
                "{} has changed on disk, and you have edits. `:reload` takes the file's version; `:save!` keeps yours.",
                changed.file_name().unwrap_or_default().display()
            ));
        } else {
            // This stands if the reading is interrupted.
            self.document.problem = Some("The map has changed on disk. `:reload` reads it.".into());
            self.document.problem =
                self.reload().err().map(|error| format!("Keeping the last good map. {error:#}"));
        }
        true
    }
}
