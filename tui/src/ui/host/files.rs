//! Opening, saving and reloading the map's file, and watching it and every file that it is built on.

use super::worlds::{flags_for_place, list_places};
use crate::commands::{example_input, read_input};
use crate::ui::Dialog;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Error, Result, bail, ensure};
use mobstep_core::internals::interrupt::checkpoint;
use mobstep_core::internals::map::{
    Format, check_writable, expand_home, is_world, to_toml, update_toml,
};

use crate::ui::app::{App, Effect, List};
use crate::ui::scene::{Scene, StatusMessage};
use mobstep_core::internals::input::Progress;
use mobstep_core::internals::input::{
    MapFlags, Opened, back_up, check_not_a_source, check_replaceable, is_same_file, read_text,
    with_line_ends_of, write_atomically, write_build,
};

/// Tells whether a file has been written to.
type Stamp = Option<(SystemTime, u64)>;

fn stamp_of(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

struct Watched {
    path: PathBuf,
    /// The file when it was last read or written whole, and when it was last looked at.
    known: Stamp,
    seen: Stamp,
}

impl Watched {
    fn new(path: &Path) -> Self {
        let stamp = stamp_of(path);
        Watched { path: path.into(), known: stamp, seen: stamp }
    }

    /// Editors save by moving files about, so one that is missing is waited for.
    fn has_news(&mut self) -> bool {
        stamp_of(&self.path).is_some_and(|stamp| self.seen.replace(stamp) != Some(stamp))
    }

    fn has_changed(&self) -> bool {
        stamp_of(&self.path).is_some_and(|stamp| Some(stamp) != self.known)
    }
}

/// Parsers have no checkpoints, so they run on a thread that an interruption leaves behind.
fn on_own_thread<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || _ = sender.send(work()));
    loop {
        match receiver.recv_timeout(Duration::from_millis(10)) {
            Ok(outcome) => return outcome,
            Err(RecvTimeoutError::Timeout) => checkpoint(),
            Err(RecvTimeoutError::Disconnected) => bail!("The work ended without a result."),
        }
    }
}

pub fn open(argument: &str, flags: &MapFlags) -> Result<Opened> {
    Opened::of(&read_input(argument)?, flags, &Progress::default())
}

fn load(argument: String, flags: MapFlags) -> Result<Opened> {
    on_own_thread(move || open(&argument, &flags))
}

/// Where a map came from.
#[derive(Clone, Debug, PartialEq)]
enum Origin {
    Path(PathBuf),
    Example(&'static mobstep_maps::Example),
    /// Standard input, or a JSON object in place of a name.
    Stream,
}

impl Origin {
    fn path(&self) -> Option<PathBuf> {
        if let Origin::Path(path) = self { Some(path.clone()) } else { None }
    }
}

pub struct Files {
    origin: Origin,
    is_toml: bool,
    flags: MapFlags,
    own: Option<Watched>,
    bases: Vec<Watched>,
}

impl Files {
    pub fn new(opened: Option<&Opened>, flags: &MapFlags) -> Self {
        let origin = match opened {
            Some(Opened { path: Some(path), .. }) => Origin::Path(path.clone()),
            _ => opened
                .and_then(|opened| mobstep_maps::find(&opened.name))
                .map_or(Origin::Stream, Origin::Example),
        };
        let bases = opened.iter().flat_map(|opened| &opened.scenario.import.files);
        Files {
            own: if let Origin::Path(path) = &origin { Some(Watched::new(path)) } else { None },
            origin,
            is_toml: opened.is_some_and(|opened| opened.format == Format::Toml),
            flags: flags.clone(),
            bases: bases.map(|path| Watched::new(path)).collect(),
        }
    }

    fn path(&self) -> Option<&Path> {
        self.own.as_ref().map(|own| &*own.path)
    }

    pub fn carry_out(&mut self, effect: Effect, app: &mut App) -> Result<()> {
        // The other flags were about the first map's own places.
        let mut flags =
            MapFlags { rules: self.flags.rules, seed: self.flags.seed, ..MapFlags::default() };
        let (mut cursor, is_of_this_world) = (None, matches!(effect, Effect::OpenPlace { .. }));
        let opened = match effect {
            Effect::Open(map) if is_world(&expand_home(&map)) => {
                app.places = None;
                return self.list_places(expand_home(map), app);
            }
            Effect::ListPlaces => {
                let world = self.path().filter(|path| is_world(path)).context(
                    "This map is no box of a world. E lists its entities, and / finds its blocks.",
                )?;
                return self.list_places(world.into(), app);
            }
            Effect::OpenPlace { folder, cells, at, has_player } => {
                let MapFlags { fluids, ai, live, biome, .. } = self.flags;
                flags = flags_for_place(cells, at, MapFlags { fluids, ai, live, biome, ..flags });
                let mut opened = load(folder.to_string_lossy().into(), flags.clone())?;
                if has_player {
                    opened.scenario.add_saved_player();
                }
                opened.name = app.places.as_ref().map_or(opened.name, |places| places.name.clone());
                cursor = Some(at + flags.offset.unwrap_or_default());
                opened
            }
            Effect::OpenQuery(number) => {
                flags = MapFlags { query: Some(number), moves: self.flags.moves, ..flags };
                load(
                    self.path()
                        .context("This map is no Moving AI scenario.")?
                        .to_string_lossy()
                        .into(),
                    flags.clone(),
                )?
            }
            Effect::Export { name, overwrite } => {
                return self.export(
                    &name,
                    overwrite,
                    app.scene.as_mut().context("No map is open.")?,
                );
            }
            Effect::Open(map) => load(map, flags.clone())?,
            Effect::OpenExample(example) => {
                Opened::of(&example_input(example)?, &flags, &Progress::default())?
            }
            Effect::Save { name, overwrite } => return self.save(name, overwrite, app),
            Effect::Reload => return self.reload(app.scene.as_mut().context("No map is open.")?),
            Effect::Quit | Effect::Suspend => return Ok(()),
        };
        let files = Files::new(Some(&opened), &flags);
        let scene = app.scene.insert(Scene::new(opened)?);
        cursor.inspect(|&cell| scene.go_to(cell));
        app.places.take_if(|_| !is_of_this_world);
        app.dialog = None;
        *self = files;
        Ok(())
    }

    /// A world is looked through only once.
    fn list_places(&self, world: PathBuf, app: &mut App) -> Result<()> {
        let flags = self.flags.clone();
        let places = app.places.take().map_or_else(
            || on_own_thread(move || list_places(&world, &flags, &Progress::default())),
            Ok,
        )?;
        app.dialog = Some(Dialog::List(Box::new(List::of_places(app.places.insert(places)))));
        Ok(())
    }

    fn export(&self, name: &str, overwrite: bool, scene: &mut Scene) -> Result<()> {
        let force = format!("`:export! {name}`");
        let (said, exported) = write_build(
            scene.scenario(),
            &expand_home(name),
            self.origin.path().as_slice(),
            (!overwrite).then_some(&force),
        )?;
        scene.say(
            said + &String::from_iter(
                exported.warnings.iter().map(|warning| format!(" Note: {warning}.")),
            ),
        );
        Ok(())
    }

    fn reload(&mut self, scene: &mut Scene) -> Result<()> {
        let path = self.path().context("This map did not come from a file.")?;
        // Stamps are taken first, so that a write during the reading counts as a change.
        let own = Watched::new(path);
        let mut before = Vec::from_iter(self.bases.iter().map(|base| Watched::new(&base.path)));
        let opened = load(path.to_string_lossy().into(), self.flags.clone())?;
        let mut files = Files { own: Some(own), ..Files::new(Some(&opened), &self.flags) };
        for base in &mut files.bases {
            if let Some(index) = before.iter().position(|old| old.path == base.path) {
                *base = before.swap_remove(index);
            }
        }
        scene
            .adopt_saved(opened.scenario, format!("Reloaded {}", opened.name), || *self = files)?;
        if !opened.warnings.is_empty() {
            scene.note =
                Some(StatusMessage::Warning(format!("Reloaded: {}", opened.warnings.join("; "))));
        }
        Ok(())
    }

    /// Says whether there is anything new to show.
    pub fn reload_if_changed(&mut self, app: &mut App) -> bool {
        let changed = self
            .own
            .iter_mut()
            .chain(&mut self.bases)
            .filter_map(|file| file.has_news().then_some(&file.path))
            .last()
            .cloned();
        let Some((scene, changed)) = app.scene.as_mut().zip(changed) else { return false };
        scene.note = None;
        if scene.document.has_unsaved_edits() {
            scene.document.problem = Some(format!(
                "{} has changed on disk, and you have edits. `:reload` takes the file's version; `:save!` keeps yours.",
                changed.file_name().unwrap_or_default().display()
            ));
        } else {
            // This stands if the reading is interrupted.
            scene.document.problem =
                Some("The map has changed on disk. `:reload` reads it.".into());
            scene.document.problem = self
                .reload(scene)
                .err()
                .map(|error| format!("Keeping the last good map. {error:#}"));
        }
        true
    }

    fn save(&mut self, name: Option<String>, overwrite: bool, app: &mut App) -> Result<()> {
        let scene = app.scene.as_ref().context("No map is open.")?;
        // Flags change a map in ways that its file should not get unasked.
        let home =
            if self.is_toml && self.flags == MapFlags::default() { self.path() } else { None };
        let Some(path) = name.map(expand_home).or(home.map(Path::to_owned)) else {
            let stem =
                Path::new(&scene.document.name).file_stem().unwrap_or_default().to_string_lossy();
            let stem =
                if let Origin::Example(example) = self.origin { example.name } else { &stem };
            let ending = if self.is_toml && self.path().is_some() { "-edited" } else { "" };
            app.ask(&format!("save {stem}{ending}.toml"));
            return Ok(());
        };
        let is_own = self.path().is_some_and(|own| is_same_file(own, &path));
        self.check_destination(&path, is_own, overwrite)?;

        let old_text = match &self.origin {
            Origin::Example(example) => Some(example.text.to_owned()),
            Origin::Path(own) if self.is_toml => read_text(own).ok(),
            _ => None,
        };
        let (folder, scenario) = (path.with_file_name(""), scene.scenario().clone());
        let (text, is_updated) = on_own_thread(move || {
            match old_text.and_then(|text| update_toml(&text, &folder, &scenario)) {
                Some(text) => Ok((text, true)),
                None => check_writable(&scenario.world)
                    .map(|()| (to_toml(&scenario), false))
                    .map_err(Error::msg),
            }
        })?;
        let mut remark = String::new();
        if !is_updated && is_own {
            remark = format!(
                " Its layout could not be kept, so the old text is in {}.",
                back_up(&path)?.display()
            );
        }
        let model = if path.is_file() {
            &path
        } else {
            self.path().filter(|_| self.is_toml).unwrap_or(&path)
        };
        write_atomically(&path, &with_line_ends_of(model, text))?;

        // A map that is written out whole no longer has a base.
        let bases = if is_updated {
            self.bases.iter().map(|base| Watched::new(&base.path)).collect()
        } else {
            Vec::new()
        };
        app.saved(path.display().to_string(), &remark);
        *self = Files {
            own: Some(Watched::new(&path)),
            origin: Origin::Path(path),
            is_toml: true,
            flags: MapFlags::default(),
            bases,
        };
        Ok(())
    }

    fn check_destination(&self, path: &Path, is_own: bool, overwrite: bool) -> Result<()> {
        let shown = path.display();
        check_not_a_source(path, &Vec::from_iter(self.bases.iter().map(|base| base.path.clone())))?;
        check_replaceable(path)?;
        if overwrite {
            return Ok(());
        }
        if stamp_of(path).is_some() {
            ensure!(
                is_own && self.is_toml,
                "{shown} exists already. `:save! {shown}` replaces it."
            );
            ensure!(
                !self.own.iter().any(Watched::has_changed),
                "{shown} has changed on disk. `:save!` replaces it."
            );
        }
        // The saved layers would cover the new base with the old one's blocks.
        if let Some(base) = self.bases.iter().find(|base| base.has_changed())
            && self.is_toml
        {
            bail!(
                "The base {} has changed on disk. `:reload` takes it; `:save!` covers it with the blocks that you see.",
                base.path.display()
            );
        }
        Ok(())
    }
}
