//! The commands of the `:` line. The table feeds completion, the help and the manual.

use anyhow::{Error, Result, anyhow, ensure};
use mobstep_core::internals::{BlockPos, Names, Scene};

use super::{App, Effect};
use crate::commands::map_flags::parse_seed;
use crate::commands::unknown_name;
use crate::ui::app::{parse_box, parse_cell};

const MAX_RECENT_BLOCKS: usize = 8;

/// What a command's argument can be completed to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Takes {
    Text,
    One(Names),
    Example,
    TwoBlocks,
}

pub struct Command {
    pub name: &'static str,
    /// In brackets if it may be left out.
    pub argument: &'static str,
    pub does: &'static str,
    pub(super) takes: Takes,
    run: fn(&mut App, &str) -> Result<()>,
}

macro_rules! commands {
    ($($name:literal $argument:literal $takes:ident $(($names:ident))? $does:literal => $run:expr;)*) => {
        &[$(Command { name: $name, argument: $argument, does: $does, takes: Takes::$takes $((Names::$names))?, run: $run }),*]
    };
}

pub const COMMANDS: &[Command] = commands! {
    "tick" "N" Text "Go to a tick" => |app, tick| app.open_scene()?.go_to_tick(number(tick)?);
    "speed" "N" Text "Play at about N ticks a second" => set_speed;
    "break" "WHEN [X,Y,Z]" One(Breakpoints) "Set a breakpoint, or take it away" => toggle_breakpoint;
    "unbreak" "" Text "Take all breakpoints away" => clear_breakpoints;
    "go" "X,Y,Z" Text "Put the cursor there" => go;
    "level" "Y" Text "Show that level" => go_to_level;
    "find" "NAME" One(Present) "Find a block or an entity" => |app, name| app.open_scene()?.find(name);
    "query" "N" Text "Open that query of a Moving AI scenario" => |app, text| leave(app, Effect::OpenQuery(number(text)?));
    "rates" "[TICKS|off]" Text "Measure the rate; take mobs away at that age" => measure;
    "reach" "[BOX]" Text "Whether the box holds its mobs; else a mob's reach" => ask_reach;
    "spawnable" "" Text "The cells where mobs spawn naturally" => |app, _| show(app, "spawnable");
    "torches" "" Text "Few torches that leave monsters no cell" => |app, _| show(app, "torches");
    "claims" "" Text "The bed, job and bell that each villager takes" => |app, _| show(app, "claims");
    "golems" "" Text "Who summons a golem, where, and how often" => |app, _| show(app, "golems");
    "melee" "" Text "Who can strike whom" => |app, _| show(app, "melee");
    "proof" "" Text "Whether any zombie can get at a villager" => |app, _| show(app, "proof");
    "sight" "" Text "Where the selected mob would see a villager" => |app, _| show(app, "sight");
    "releases" "" Text "The answers that another release changes" => |app, _| app.open_scene()?.compare_releases();
    "select" "ID" Text "Select an entity or a unit" => |app, id| app.open_scene()?.select_id(number(id)?);
    "overlay" "NAME" One(Overlays) "Colour the slice" => show;
    "gather" "WAY" One(Gathers) "Show moves with the box or the axis gather" => |app, name| app.open_scene()?.set_gather(name);
    "block" "STATE" One(Blocks) "Place a block at the cursor, or fill the box" => place_block;
    "replace" "OLD NEW" TwoBlocks "Replace one block by another in the box" => replace;
    "hollow" "" Text "Clear all of the box but its shell" => |app, _| app.open_scene()?.hollow_box();
    "turn" "" Text "Turn the box a quarter clockwise" => |app, _| app.open_scene()?.turn_box();
    "mirror" "AXIS" One(Mirrors) "Mirror the box along x or z" => |app, axis| app.open_scene()?.mirror_box(axis);
    "collector" "" Text "Add a collector in the box, or at the cursor" => |app, _| app.open_scene()?.add_collector();
    "tnt" "" Text "Add lit TNT at the cursor" => |app, _| app.open_scene()?.add_tnt();
    "set" "KEY [VALUE]" One(Keys) "Set any key of the selection, or reset it" => set_key;
    "mob" "KIND" One(Kinds) "Add a mob at the cursor" => |app, kind| app.open_scene()?.add_mob(kind);
    "player" "" Text "Add a player at the cursor" => |app, _| app.open_scene()?.add_player();
    "spawner" "KIND" One(Kinds) "Add a spawner at the cursor" => |app, kind| app.open_scene()?.add_spawner(kind);
    "kind" "KIND" One(Kinds) "Change the selection's kind" => |app, kind| app.open_scene()?.change_kind(kind);
    "goal" "[X,Y,Z]" Text "Send the selection there, or to the cursor" => set_goal;
    "chase" "NAME" One(Chased) "Make the selection chase a name or an id" => |app, name| app.open_scene()?.chase(name);
    "name" "NAME" Text "Name the selected mob" => |app, name| app.open_scene()?.rename(name);
    "move" "[X,Y,Z]" Text "Move the selection there, or to the cursor" => move_selection;
    "remove" "" Text "Remove the selection" => remove;
    "rules" "[RELEASE]" One(Rules) "Switch rules" => |app, name| app.open_scene()?.switch_rules(name);
    "fluids" "HOW" One(Fluids) "Let water and lava flow, or freeze them" => |app, name| app.open_scene()?.set_fluids(name);
    "dimension" "NAME" One(Dimensions) "Set the dimension" => |app, name| app.open_scene()?.set_dimension(name);
    "ai" "" Text "Let mobs without a goal decide for themselves, or stop that" => |app, _| app.open_scene()?.toggle_ai();
    "live" "" Text "Switch on goals, flow and natural spawning" => |app, _| app.open_scene()?.go_live();
    "biome" "NAME" Text "Set the biome" => |app, name| app.open_scene()?.set_biome(name);
    "height" "Y" Text "Move the whole map, so that its lowest level is Y" => |app, y| app.open_scene()?.set_height(number(y)?);
    "seed" "N" Text "Set the seed" => |app, seed| app.open_scene()?.set_seed(parse_seed(seed).map_err(Error::msg)?);
    "save" "[FILE]" Text "Save as a map file" => |app, name| save(app, name, false);
    "save!" "[FILE]" Text "Save over a different file of that name" => |app, name| save(app, name, true);
    "export" "FILE" Text "Write a .litematic, .schem, .nbt or .mcfunction" => |app, name| request(app, Effect::Export { name: name.into(), overwrite: false });
    "export!" "FILE" Text "Export over a different file of that name" => |app, name| request(app, Effect::Export { name: name.into(), overwrite: true });
    "reload" "" Text "Read the file again; u brings your edits back" => |app, _| request(app, Effect::Reload);
    "open" "MAP" Example "Open a file, a world or an example" => |app, map| leave(app, Effect::Open(map.into()));
    "quit" "" Text "Quit" => |app, _| leave(app, Effect::Quit);
    "quit!" "" Text "Quit, and lose unsaved edits" => |app, _| request(app, Effect::Quit);
};

pub(super) fn command_named(name: &str) -> Result<&'static Command> {
    // The hands of those who use vi.
    let short = [("q", "quit"), ("q!", "quit!"), ("w", "save"), ("w!", "save!")];
    let name = short.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1);
    let found = COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| unknown_name("command", name, COMMANDS.iter().map(|command| command.name)))
}

impl Command {
    pub fn needs_argument(&self) -> bool {
        !self.argument.is_empty() && !self.argument.starts_with('[')
    }
}

impl App {
    pub(super) fn remember_block(&mut self, state: &str) {
        self.recent_blocks.retain(|recent| recent != state);
        self.recent_blocks.insert(0, state.into());
        self.recent_blocks.truncate(MAX_RECENT_BLOCKS);
    }

    pub(super) fn run_line(&mut self, line: &str) -> Result<()> {
        let (name, argument) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let command = command_named(name)?;
        ensure!(
            !argument.is_empty() || !command.needs_argument(),
            "`{name}` needs {}.",
            command.argument
        );
        ensure!(
            argument.is_empty() || !command.argument.is_empty(),
            "`{name}` takes nothing after it."
        );
        (command.run)(self, argument.trim())
    }
}

fn cell_or_cursor(scene: &Scene, text: &str) -> Result<BlockPos> {
    if text.is_empty() { Ok(scene.camera.cursor) } else { parse_cell(text) }
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| anyhow!("`{text}` is not a whole number that fits here."))
}

fn request(app: &mut App, effect: Effect) -> Result<()> {
    app.effects.push(effect);
    Ok(())
}

fn leave(app: &mut App, effect: Effect) -> Result<()> {
    app.leave(effect);
    Ok(())
}

fn save(app: &mut App, name: &str, overwrite: bool) -> Result<()> {
    request(app, Effect::Save { name: (!name.is_empty()).then(|| name.into()), overwrite })
}

fn set_speed(app: &mut App, speed: &str) -> Result<()> {
    app.open_scene()?.set_speed(number(speed)?);
    Ok(())
}

fn toggle_breakpoint(app: &mut App, text: &str) -> Result<()> {
    let (scene, (when, place)) = (app.open_scene()?, text.split_once(' ').unwrap_or((text, "")));
    scene.toggle_breakpoint(when, cell_or_cursor(scene, place)?)
}

fn clear_breakpoints(app: &mut App, _: &str) -> Result<()> {
    app.open_scene()?.clear_breakpoints();
    Ok(())
}

fn go(app: &mut App, cell: &str) -> Result<()> {
    app.open_scene()?.camera.move_cursor(parse_cell(cell)?);
    Ok(())
}

fn go_to_level(app: &mut App, y: &str) -> Result<()> {
    let camera = &mut app.open_scene()?.camera;
    camera.move_cursor(camera.cursor.with_y(number(y)?));
    Ok(())
}

fn show(app: &mut App, overlay: &str) -> Result<()> {
    app.open_scene()?.show_overlay(overlay)
}

fn measure(app: &mut App, age: &str) -> Result<()> {
    let scene = app.open_scene()?;
    match age {
        "off" => scene.stop_measuring(),
        "" => scene.measure(None),
        _ => scene.measure(Some(number(age)?)),
    }
    Ok(())
}

fn ask_reach(app: &mut App, pen: &str) -> Result<()> {
    app.open_scene()?.ask_reach((!pen.is_empty()).then(|| parse_box(pen)).transpose()?)
}

fn replace(app: &mut App, names: &str) -> Result<()> {
    let Some((old, new)) = names.split_once(' ') else {
        app.ask(&format!("replace {names} "));
        return Ok(());
    };
    app.open_scene()?.replace_in_box(old, new.trim())
}

fn set_key(app: &mut App, text: &str) -> Result<()> {
    let (key, value) = text.split_once([' ', '=']).unwrap_or((text, ""));
    app.open_scene()?.set_key(&key.to_lowercase(), value.trim_start_matches([' ', '=']))
}

fn place_block(app: &mut App, state: &str) -> Result<()> {
    let scene = app.open_scene()?;
    if scene.selected_box().is_some() {
        scene.fill_box(state)?;
    } else {
        scene.place_block(state)?;
    }
    app.remember_block(state);
    Ok(())
}

fn set_goal(app: &mut App, cell: &str) -> Result<()> {
    let scene = app.open_scene()?;
    scene.set_goal(cell_or_cursor(scene, cell)?)
}

fn move_selection(app: &mut App, cell: &str) -> Result<()> {
    let scene = app.open_scene()?;
    scene.move_selection(cell_or_cursor(scene, cell)?)
}

fn remove(app: &mut App, _: &str) -> Result<()> {
    let scene = app.open_scene()?;
    scene.remove(scene.selection())
}
