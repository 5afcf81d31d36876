//! The effects that read or write files.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use mobstep_core::command::MapOptions;
use mobstep_core::internals::{Places, Scene, on_own_thread};

use crate::commands::{example_input, read_input};
use crate::ui::app::{App, Dialog, Effect, List};

/// The command line's other flags were about the first map's own places.
fn for_another_map(first: &MapOptions) -> MapOptions {
    let mut options = MapOptions::default();
    (options.rules, options.seed) = (first.rules.clone(), first.seed);
    options
}

/// `options` are those of the command line.
pub fn carry_out(effect: Effect, options: &MapOptions, app: &mut App) -> Result<()> {
    let others = for_another_map(options);
    let scene = match effect {
        Effect::Open(map) => match Places::world_named(&map) {
            Some(world) => {
                return list(on_own_thread(move || Places::of(&world, &others, None))?, app);
            }
            None => on_own_thread(move || Scene::open(&read_input(&map)?, &others, None))?,
        },
        Effect::OpenExample(example) => Scene::open(&example_input(example)?, &others, None)?,
        Effect::OpenPlace(place) => {
            app.places.as_ref().context("No world is open.")?.open(&place, options)?
        }
        Effect::OpenQuery(number) => app.open_scene()?.open_query(number)?,
        Effect::ListPlaces => return list(app.open_scene()?.places()?, app),
        Effect::Save { name, overwrite } => return save(name, overwrite, app),
        Effect::Export { name, overwrite } => return app.open_scene()?.export(&name, overwrite),
        Effect::Reload => return app.open_scene()?.reload(),
        Effect::Quit | Effect::Suspend => return Ok(()),
    };
    (app.scene, app.dialog) = (Some(scene), None);
    Ok(())
}

fn list(places: Arc<Places>, app: &mut App) -> Result<()> {
    app.dialog = Some(Dialog::List(Box::new(List::of_places(app.places.insert(places)))));
    Ok(())
}

fn save(name: Option<String>, overwrite: bool, app: &mut App) -> Result<()> {
    let scene = app.open_scene()?;
    if let Some(path) = name.map(PathBuf::from).or(scene.own_file()) {
        scene.save(&path, overwrite)?;
        app.saved();
    } else {
        let line = format!("save {}", scene.suggested_file_name());
        app.ask(&line);
    }
    Ok(())
}
