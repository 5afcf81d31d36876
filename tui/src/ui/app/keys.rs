//! The one table of keys. It feeds dispatch, the help and the manual.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use mobstep_core::internals::View;

/// A capital letter moves the cursor this many times as far.
const STRIDE: i32 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    TickForward,
    TickBack,
    StepForward,
    StepBack,
    StepToEnd,
    NextDecision,
    Play,
    Speed(isize),
    Continue,
    /// By x, y and z.
    Move(i32, i32, i32),
    OccupiedLevel(i32),
    Zoom(i32),
    SideView,
    Follow,
    ToggleView(View),
    NextMatch(i64),
    Entities,
    Places,
    ToggleBox,
    Copy,
    Paste,
    CycleOverlay,
    CyclePanel,
    SelectNext,
    SelectPrevious,
    NextMob,
    NextSpawner,
    SelectAtCursor,
    Why,
    WhyHere,
    ApplyFix,
    Planner,
    Place,
    RemoveHere,
    Undo,
    Redo,
    /// A line of the `:` prompt: run at once, or begun for the user to finish.
    Run(&'static str),
    Ask(&'static str),
    Dismiss,
    About,
    Help,
    Examples,
    Suspend,
}

pub struct Binding {
    pub keys: &'static [(&'static str, Action)],
    pub does: &'static str,
}

impl Binding {
    pub fn label(&self) -> String {
        self.keys.iter().map(|key| key.0).collect::<Vec<_>>().join(" ")
    }
}

macro_rules! bindings {
    ($($group:literal { $($($key:literal $action:expr),+ => $does:literal;)* })*) => {{
        use Action::*;
        &[$(($group, &[$(Binding { keys: &[$(($key, $action)),+], does: $does }),*])),*]
    }};
}

pub const KEYS: &[(&str, &[Binding])] = bindings! {
    "Time" {
        "n" StepForward, "N" StepBack => "One event forward, back: a node, an axis, an attempt";
        "e" StepToEnd => "To the end of the search, or of the tick's events";
        "D" NextDecision => "To the selected mob's next decision";
        "." TickForward, "," TickBack => "One tick forward, back";
        "Space" Play => "Play or pause; inside a search, play the search";
        "[" Speed(-1), "]" Speed(1) => "Slower, faster";
        "t" Ask("tick "), "Home" Run("tick 0") => "Go to a tick, to tick 0";
        "B" Ask("break "), "c" Continue => "Set a breakpoint, run to the next one";
    }
    "Asking" {
        "w" Why => "Why? The cursor goes to the block to blame";
        "W" WhyHere => "Why, about the block at the cursor";
        "F" ApplyFix => "Apply the fix that w has found";
        "o" CycleOverlay => "The next overlay: cost, reach, light and others";
        "P" Planner => "A unit's query under JPS or A*";
        "d" CyclePanel => "Panel: details, event log, none";
        "i" About => "About this map";
    }
    "Finding" {
        "/" Ask("find ") => "Find a block or an entity by name";
        ";" NextMatch(1), "'" NextMatch(-1) => "The next, the previous match, or mark of an overlay";
        "E" Entities => "The entities, as a list to filter and sort";
        "G" Places => "A world's places, or a scenario's queries";
    }
    "Looking" {
        "h" Move(-1, 0, 0), "j" Move(0, 0, 1), "k" Move(0, 0, -1), "l" Move(1, 0, 0) => "Move the cursor";
        "Left" Move(-1, 0, 0), "Down" Move(0, 0, 1), "Up" Move(0, 0, -1), "Right" Move(1, 0, 0) => "Move the cursor";
        "H" Move(-STRIDE, 0, 0), "J" Move(0, 0, STRIDE), "K" Move(0, 0, -STRIDE), "L" Move(STRIDE, 0, 0)
            => "Move it 8 times as far";
        ">" Move(0, 1, 0), "<" Move(0, -1, 0), "PgUp" Move(0, 1, 0), "PgDn" Move(0, -1, 0) => "One level up, down";
        "}" OccupiedLevel(1), "{" OccupiedLevel(-1) => "The next occupied level up, down";
        "+" Zoom(1), "=" Zoom(1), "-" Zoom(-1) => "Zoom in, out";
        "T" ToggleView(View::Surface) => "The surface from above; < and > cut it lower, higher";
        "z" ToggleView(View::Overview) => "An overview of the whole map";
        "v" SideView => "Side view: x-y, z-y, none";
        "f" Follow => "Follow the selection, or stay";
        "Tab" SelectNext, "Shift-Tab" SelectPrevious => "Select the next, the previous entity";
        "M" NextMob, "S" NextSpawner => "Select the next mob, the next spawner";
        "Enter" SelectAtCursor => "Select what is at the cursor; leave the surface there";
    }
    "Changing" {
        "g" Run("goal") => "Set the selected mob's goal at the cursor";
        "C" Ask("kind ") => "Change its kind";
        "r" Run("rules") => "Switch rules";
        "b" Ask("block "), "p" Place => "Choose a block and place it, place it again";
        "x" RemoveHere, "Delete" RemoveHere => "Remove the entity or block at the cursor";
        "a" Ask("mob "), "m" Run("move") => "Add a mob, move the selection to the cursor";
        "u" Undo, "U" Redo, "Ctrl-R" Redo => "Undo, redo";
        "s" Run("save") => "Save as a map file";
    }
    "Boxes" {
        "V" ToggleBox => "Begin a box; then b fills it, and x clears it";
        "y" Copy, "Y" Paste => "Copy the box, or pick the cursor's block; paste";
        "R" Run("turn"), "|" Run("mirror x") => "Turn the box, mirror it";
    }
    "The rest" {
        ":" Ask("") => "The command line";
        "O" Examples => "Open an example";
        "Esc" Dismiss => "Stop, or put away the box, an answer and the ghost path";
        "?" Help => "Help";
        "Ctrl-Z" Suspend => "Suspend";
        "q" Run("quit"), "Ctrl-C" Run("quit") => "Quit";
    }
};

/// A key as the table writes it.
pub fn key_name(key: KeyEvent) -> String {
    match key.code {
        KeyCode::Char(letter) if key.modifiers.contains(KeyModifiers::CONTROL) => {
            format!("Ctrl-{}", letter.to_ascii_uppercase())
        }
        KeyCode::Char(' ') => "Space".into(),
        KeyCode::Char(letter) => letter.into(),
        KeyCode::BackTab => "Shift-Tab".into(),
        KeyCode::PageUp => "PgUp".into(),
        KeyCode::PageDown => "PgDn".into(),
        other => format!("{other:?}"),
    }
}

pub fn action_of(name: &str) -> Option<Action> {
    let mut all = KEYS.iter().flat_map(|group| group.1).flat_map(|binding| binding.keys);
    all.find(|key| key.0 == name).map(|key| key.1)
}
