//! Opening, saving and reloading the map's file.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use mobstep_core::internals::map::{Format, to_toml, update_toml};

use crate::input::{
    self, MapFlags, Opened, Origin, Source, check_replaceable, read_text, write_atomically,
};
use crate::ui::app::{App, Effect};
use crate::ui::scene::{Scene, StatusMessage};

/// Tells whether a file has been written to.
type Stamp = Option<(SystemTime, u64)>;

fn stamp_of(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub struct Files {
    origin: Origin,
    is_toml: bool,
    flags: MapFlags,
    /// The file when it was last read or written whole, and when it was last looked at.
    known: Stamp,
    seen: Stamp,
}

impl Files {
    pub fn new(opened: Option<&Opened>, flags: &MapFlags) -> Self {
        let origin = opened.map_or(Origin::Stream, |opened| opened.origin.clone());
        Files::at(origin, opened.is_some_and(|opened| opened.format == Format::Toml), flags.clone())
    }

    fn at(origin: Origin, is_toml: bool, flags: MapFlags) -> Self {
        let stamp = if let Origin::Path(path) = &origin { stamp_of(path) } else { None };
        Files { origin, is_toml, flags, known: stamp, seen: stamp }
    }

    fn path(&self) -> Option<&Path> {
        if let Origin::Path(path) = &self.origin { Some(path) } else { None }
    }

    pub fn carry_out(&mut self, effect: Effect, app: &mut App) -> Result<()> {
        match effect {
            Effect::Open(map) => self.open(&input::read_source(&map)?, app),
            Effect::OpenExample(example) => self.open(&Source::of_example(example), app),
            Effect::Save { name, overwrite } => self.save(name, overwrite, app),
            Effect::Reload => self.reload(app.scene.as_mut().context("No map is open.")?),
            Effect::Quit | Effect::Suspend => Ok(()),
        }
    }

    fn open(&mut self, source: &Source, app: &mut App) -> Result<()> {
        // The other flags were about the first map's own places.
        let flags =
            MapFlags { rules: self.flags.rules, seed: self.flags.seed, ..MapFlags::default() };
        let opened = source.open(&flags)?;
        let files = Files::new(Some(&opened), &flags);
        (app.scene, app.dialog, *self) = (Some(Scene::new(opened)?), None, files);
        Ok(())
    }

    fn reload(&mut self, scene: &mut Scene) -> Result<()> {
        let path = self.path().context("This map did not come from a file.")?;
        let (stamp, opened) = (stamp_of(path), input::open(&path.to_string_lossy(), &self.flags)?);
        scene.replace(opened.scenario, format!("Reloaded {}", opened.name), scene.present())?;
        scene.document.mark_saved();
        if !opened.warnings.is_empty() {
            scene.note =
                Some(StatusMessage::Warning(format!("Reloaded: {}", opened.warnings.join("; "))));
        }
        (self.known, self.seen, self.is_toml) = (stamp, stamp, opened.format == Format::Toml);
        Ok(())
    }

    /// Says whether there is anything new to show.
    pub fn reload_if_changed(&mut self, app: &mut App) -> bool {
        // Editors save by moving files about, so one that is missing is waited for.
        let stamp = self.path().and_then(stamp_of).filter(|&stamp| Some(stamp) != self.seen);
        let Some(scene) = app.scene.as_mut().filter(|_| stamp.is_some()) else { return false };
        (self.seen, scene.note) = (stamp, None);
        scene.document.problem = if scene.document.has_unsaved_edits() {
            Some("The file has changed on disk, and you have edits. `:reload` takes the file's version; `:save!` keeps yours.".into())
        } else {
            self.reload(scene).err().map(|error| format!("Keeping the last good map. {error:#}"))
        };
        true
    }

    fn save(&mut self, name: Option<String>, overwrite: bool, app: &mut App) -> Result<()> {
        let scene = app.scene.as_ref().context("No map is open.")?;
        // Flags change a map in ways that its file should not get unasked.
        let home = self.path().filter(|_| self.is_toml && self.flags == MapFlags::default());
        let Some(path) = name.map(PathBuf::from).or(home.map(Path::to_owned)) else {
            let stem =
                Path::new(&scene.document.name).file_stem().unwrap_or_default().to_string_lossy();
            let stem =
                if let Origin::Example(example) = self.origin { example.name } else { &stem };
            let ending = if self.is_toml && self.path().is_some() { "-edited" } else { "" };
            app.ask(&format!("save {stem}{ending}.toml"));
            return Ok(());
        };
        check_replaceable(&path)?;
        let (shown, stamp) = (path.display().to_string(), stamp_of(&path));
        let is_own = self
            .path()
            .is_some_and(|own| fs::canonicalize(own).ok() == fs::canonicalize(&path).ok());
        if !overwrite && stamp.is_some() {
            ensure!(
                is_own && self.is_toml,
                "{shown} exists already. `:save! {shown}` replaces it."
            );
            ensure!(stamp == self.known, "{shown} has changed on disk. `:save!` replaces it.");
        }
        let old_text = match &self.origin {
            Origin::Example(example) => Some(example.text.to_owned()),
            Origin::Path(own) if self.is_toml => read_text(own).ok(),
            _ => None,
        };
        let folder = path.parent().unwrap_or(Path::new(""));
        let updated = old_text.and_then(|text| update_toml(&text, folder, scene.scenario()));
        let mut remark = String::new();
        if updated.is_none() && is_own && stamp.is_some() {
            let backup = format!("{shown}.bak");
            fs::copy(&path, &backup).with_context(|| format!("{backup}: cannot write it"))?;
            remark = format!(" Its layout could not be kept, so the old text is in {backup}.");
        }
        write_atomically(&path, &updated.unwrap_or_else(|| to_toml(scene.scenario())))?;
        *self = Files::at(Origin::Path(path), true, MapFlags::default());
        app.saved(shown, &remark);
        Ok(())
    }
}
