//! The commands of the `:` line. The table feeds completion, the help and the manual.

use anyhow::{Context, Error, Result, anyhow, ensure};
use mobstep_core::internals::collide::Gather;
use mobstep_core::internals::limits;
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::rules::{Biome, Dimension, Fluids, Rules, Turn, UnknownName};
use mobstep_core::internals::sim::MAX_TICKS;
use mobstep_core::internals::trace::EntityId;

use super::{App, Effect};
use crate::commands::map_flags::parse_seed;
use crate::ui::app::{parse_box, parse_cell};
use crate::ui::scene::{Breakpoint, Overlay, SPEEDS, Scene, Selection};

const MAX_RECENT_BLOCKS: usize = 8;

/// The names that a command's argument can be completed to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Names {
    None,
    Blocks,
    Kinds,
    Chased,
    Rules,
    Breakpoints,
    Overlays,
    Gathers,
    Fluids,
    Dimensions,
    Examples,
    /// The blocks and entities that the map holds.
    Present,
    TwoBlocks,
    Keys,
    Mirrors,
}

pub struct Command {
    pub name: &'static str,
    /// In brackets if it may be left out.
    pub argument: &'static str,
    pub does: &'static str,
    pub(super) names: Names,
    run: fn(&mut App, &str) -> Result<()>,
}

macro_rules! commands {
    ($($name:literal $argument:literal $names:ident $does:literal => $run:expr;)*) => {
        &[$(Command { name: $name, argument: $argument, does: $does, names: Names::$names, run: $run }),*]
    };
}

pub const COMMANDS: &[Command] = commands! {
    "tick" "N" None "Go to a tick" => go_to_tick;
    "speed" "N" None "Play at about N ticks a second" => set_speed;
    "break" "WHEN [X,Y,Z]" Breakpoints "Set a breakpoint, or take it away" => toggle_breakpoint;
    "unbreak" "" None "Take all breakpoints away" => clear_breakpoints;
    "go" "X,Y,Z" None "Put the cursor there" => go;
    "level" "Y" None "Show that level" => go_to_level;
    "find" "NAME" Present "Find a block or an entity" => |app, name| app.open_scene()?.find(name);
    "query" "N" None "Open that query of a Moving AI scenario" => |app, text| leave(app, Effect::OpenQuery(number(text)?));
    "rates" "[TICKS|off]" None "Measure the rate; take mobs away at that age" => measure;
    "reach" "[BOX]" None "Whether the box holds its mobs; else a mob's reach" => ask_reach;
    "spawnable" "" None "The cells where mobs spawn naturally" => |app, _| show(app, Overlay::Spawnable);
    "torches" "" None "Few torches that leave monsters no cell" => |app, _| show(app, Overlay::Torches);
    "claims" "" None "The bed, job and bell that each villager takes" => |app, _| show(app, Overlay::Claims);
    "golems" "" None "Who summons a golem, where, and how often" => |app, _| show(app, Overlay::Golems);
    "melee" "" None "Who can strike whom" => |app, _| show(app, Overlay::Melee);
    "proof" "" None "Whether any zombie can get at a villager" => |app, _| show(app, Overlay::Proof);
    "sight" "" None "Where the selected mob would see a villager" => |app, _| show(app, Overlay::Sight);
    "releases" "" None "The answers that another release changes" => |app, _| app.open_scene()?.compare_releases();
    "select" "ID" None "Select an entity or a unit" => select;
    "overlay" "NAME" Overlays "Colour the slice" => set_overlay;
    "gather" "WAY" Gathers "Show moves with the box or the axis gather" => set_gather;
    "block" "STATE" Blocks "Place a block at the cursor, or fill the box" => place_block;
    "replace" "OLD NEW" TwoBlocks "Replace one block by another in the box" => replace;
    "hollow" "" None "Clear all of the box but its shell" => |app, _| app.open_scene()?.hollow_box();
    "turn" "" None "Turn the box a quarter clockwise" => |app, _| app.open_scene()?.turn_box(Turn::Clockwise);
    "mirror" "AXIS" Mirrors "Mirror the box along x or z" => |app, axis| app.open_scene()?.turn_box(named("axis", axis, &[("x", Turn::MirrorX), ("z", Turn::MirrorZ)])?);
    "collector" "" None "Add a collector in the box, or at the cursor" => |app, _| app.open_scene()?.add_collector();
    "tnt" "" None "Add lit TNT at the cursor" => |app, _| app.open_scene()?.add_tnt();
    "set" "KEY [VALUE]" Keys "Set any key of the selection, or reset it" => set_key;
    "mob" "KIND" Kinds "Add a mob at the cursor" => |app, kind| app.open_scene()?.add_mob(kind);
    "player" "" None "Add a player at the cursor" => |app, _| app.open_scene()?.add_player();
    "spawner" "KIND" Kinds "Add a spawner at the cursor" => |app, kind| app.open_scene()?.add_spawner(kind);
    "kind" "KIND" Kinds "Change the selection's kind" => |app, kind| app.open_scene()?.change_kind(kind);
    "goal" "[X,Y,Z]" None "Send the selection there, or to the cursor" => set_goal;
    "chase" "NAME" Chased "Make the selection chase a name or an id" => |app, name| app.open_scene()?.chase(name);
    "name" "NAME" None "Name the selected mob" => |app, name| app.open_scene()?.rename(name);
    "move" "[X,Y,Z]" None "Move the selection there, or to the cursor" => move_selection;
    "remove" "" None "Remove the selection" => remove;
    "rules" "[RELEASE]" Rules "Switch rules" => switch_rules;
    "fluids" "HOW" Fluids "Let water and lava flow, or freeze them" => |app, name| app.open_scene()?.set_fluids(choice("fluids", name, Fluids::NAMES, Fluids::ALL)?);
    "dimension" "NAME" Dimensions "Set the dimension" => |app, name| app.open_scene()?.set_dimension(choice("dimension", name, Dimension::NAMES, Dimension::ALL)?);
    "ai" "" None "Let mobs without a goal decide for themselves, or stop that" => |app, _| app.open_scene()?.toggle_ai();
    "live" "" None "Switch on goals, flow and natural spawning" => |app, _| app.open_scene()?.go_live();
    "biome" "NAME" None "Set the biome" => |app, name| app.open_scene()?.set_biome(Biome::named(name)?);
    "height" "Y" None "Move the whole map, so that its lowest level is Y" => |app, y| app.open_scene()?.set_height(number(y)?);
    "seed" "N" None "Set the seed" => |app, seed| app.open_scene()?.set_seed(parse_seed(seed).map_err(Error::msg)?);
    "save" "[FILE]" None "Save as a map file" => |app, name| save(app, name, false);
    "save!" "[FILE]" None "Save over a different file of that name" => |app, name| save(app, name, true);
    "export" "FILE" None "Write a .litematic, .schem, .nbt or .mcfunction" => |app, name| request(app, Effect::Export { name: name.into(), overwrite: false });
    "export!" "FILE" None "Export over a different file of that name" => |app, name| request(app, Effect::Export { name: name.into(), overwrite: true });
    "reload" "" None "Read the file again; u brings your edits back" => |app, _| request(app, Effect::Reload);
    "open" "MAP" Examples "Open a file, a world or an example" => |app, map| leave(app, Effect::Open(map.into()));
    "quit" "" None "Quit" => |app, _| leave(app, Effect::Quit);
    "quit!" "" None "Quit, and lose unsaved edits" => |app, _| request(app, Effect::Quit);
};

pub(super) fn command_named(name: &str) -> Result<&'static Command, UnknownName> {
    // The hands of those who use vi.
    let short = [("q", "quit"), ("q!", "quit!"), ("w", "save"), ("w!", "save!")];
    let name = short.iter().find(|pair| pair.0 == name).map_or(name, |pair| pair.1);
    let found = COMMANDS.iter().find(|command| command.name.eq_ignore_ascii_case(name));
    found.ok_or_else(|| {
        UnknownName::new("command", name, COMMANDS.iter().map(|command| command.name))
    })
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

fn named<T: Copy>(what: &str, name: &str, known: &[(&str, T)]) -> Result<T, UnknownName> {
    let found = known.iter().find(|entry| entry.0.eq_ignore_ascii_case(name)).map(|entry| entry.1);
    found.ok_or_else(|| UnknownName::new(what, name, known.iter().map(|entry| entry.0)))
}

fn choice<T: Copy>(what: &str, name: &str, names: &[&str], all: &[T]) -> Result<T, UnknownName> {
    named(what, name, &Vec::from_iter(names.iter().copied().zip(all.iter().copied())))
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

fn go_to_tick(app: &mut App, tick: &str) -> Result<()> {
    let tick = number(tick)?;
    ensure!(tick <= MAX_TICKS, "The last tick is {MAX_TICKS}.");
    app.open_scene()?.seek(tick);
    Ok(())
}

fn set_speed(app: &mut App, speed: &str) -> Result<()> {
    let wanted: u32 = number(speed)?;
    app.open_scene()?.speed =
        (0..SPEEDS.len()).min_by_key(|&index| SPEEDS[index].abs_diff(wanted)).unwrap_or(0);
    Ok(())
}

fn toggle_breakpoint(app: &mut App, text: &str) -> Result<()> {
    let (scene, (when, place)) = (app.open_scene()?, text.split_once(' ').unwrap_or((text, "")));
    let sorts = Breakpoint::all(cell_or_cursor(scene, place)?).map(|sort| (sort.name(), sort));
    let breakpoint = named("breakpoint", when, &sorts)?;
    if scene.breakpoints.contains(&breakpoint) {
        scene.breakpoints.retain(|&other| other != breakpoint);
        scene.say(format!("Took away the breakpoint: {breakpoint}."));
    } else {
        scene.breakpoints.push(breakpoint);
        scene.say(format!("Set a breakpoint: {breakpoint}. c runs to it."));
    }
    Ok(())
}

fn clear_breakpoints(app: &mut App, _: &str) -> Result<()> {
    let scene = app.open_scene()?;
    scene.breakpoints.clear();
    scene.say("Took away all breakpoints.");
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

fn select(app: &mut App, id: &str) -> Result<()> {
    let (scene, id) = (app.open_scene()?, number(id)?);
    let found = [Selection::Entity(EntityId(id)), Selection::Unit(id)]
        .into_iter()
        .find(|&selection| scene.cell_of(selection).is_some());
    scene.select(Some(found.with_context(|| format!("Nothing has the id {id} at this tick."))?));
    Ok(())
}

fn set_overlay(app: &mut App, name: &str) -> Result<()> {
    show(app, named("overlay", name, &Overlay::NAMES)?)
}

fn show(app: &mut App, overlay: Overlay) -> Result<()> {
    app.open_scene()?.show(overlay);
    Ok(())
}

fn measure(app: &mut App, age: &str) -> Result<()> {
    let scene = app.open_scene()?;
    match age {
        "off" => scene.measuring = None,
        "" => scene.measure(None),
        _ => scene.measure(Some(number::<u64>(age)?.min(limits::REMOVE_AFTER))),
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

fn set_gather(app: &mut App, name: &str) -> Result<()> {
    let scene = app.open_scene()?;
    scene.gather = choice("gather", name, Gather::NAMES, Gather::ALL)?;
    scene.drop_recording();
    scene.say(format!(
        "Moves now show the shapes of the {} gather. The result is the same.",
        scene.gather
    ));
    Ok(())
}

fn place_block(app: &mut App, state: &str) -> Result<()> {
    let scene = app.open_scene()?;
    if scene.anchor.is_some() {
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
    scene.remove(scene.selection)
}

fn switch_rules(app: &mut App, name: &str) -> Result<()> {
    let scene = app.open_scene()?;
    scene.switch_rules(if name.is_empty() {
        scene.world().rules().next()
    } else {
        Rules::named(name)?
    })
}
