//! The state of the UI, updated from keys and the mouse. It does no I/O: it asks the host for that.

mod actions;
mod commands;
mod keys;
mod list;
mod mouse;
mod picker;
mod prompt;

use std::sync::Arc;

use anyhow::Result;
pub use commands::COMMANDS;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};
pub use keys::KEYS;
use keys::{Action, action_of, key_name};
pub use list::List;
use mobstep_core::command;
use mobstep_core::internals::{BlockBox, BlockPos, Clipboard, Place, Places, Scene, View};
pub use picker::{Entry, Picker};
pub use prompt::Prompt;
use ratatui::layout::Rect;

use super::framing;
use super::layout::{Panes, picker_panes};

const MAX_COUNT: i32 = 9999;

/// What only the host can do.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Quit,
    Suspend,
    Open(String),
    OpenExample(&'static mobstep_maps::Example),
    /// With no name, to the file that the map came from.
    Save {
        name: Option<String>,
        overwrite: bool,
    },
    Reload,
    /// The places of the world that the map is a box of.
    ListPlaces,
    OpenPlace(Place),
    /// Another query of the open Moving AI scenario, counted from 1.
    OpenQuery(usize),
    Export {
        name: String,
        overwrite: bool,
    },
}

/// What takes the keys, in front of the map.
pub enum Dialog {
    Picker(Box<Picker>),
    Prompt(Prompt),
    List(Box<List>),
    Page {
        page: Page,
        scroll: u16,
    },
    /// This would lose unsaved edits.
    Confirm(Effect),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Page {
    Help,
    About,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panel {
    Details,
    Log,
    Hidden,
}

pub struct App {
    /// `None` until a map has been picked.
    pub scene: Option<Scene>,
    pub dialog: Option<Dialog>,
    pub panel: Panel,
    /// The block states placed so far, the latest first.
    pub recent_blocks: Vec<String>,
    pub effects: Vec<Effect>,
    clip: Option<Clipboard>,
    /// The number that is being typed before a key.
    pub count: Option<i32>,
    /// Those that were listed last.
    pub places: Option<Arc<Places>>,
    /// What waits for a save to succeed.
    after_save: Option<Effect>,
    /// Work has been interrupted, and the key that did it has yet to arrive.
    was_stopped: bool,
    screen: Rect,
}

impl App {
    pub fn new(scene: Option<Scene>) -> Self {
        App {
            dialog: scene.is_none().then(|| Dialog::Picker(Box::new(Picker::new()))),
            scene,
            panel: Panel::Details,
            recent_blocks: Vec::new(),
            effects: Vec::new(),
            clip: None,
            count: None,
            places: None,
            after_save: None,
            was_stopped: false,
            screen: Rect::ZERO,
        }
    }

    pub fn panes(&self) -> Panes {
        let has_side = self.scene.as_ref().is_some_and(|scene| scene.camera.has_side());
        let is_overview =
            self.scene.as_ref().is_some_and(|scene| scene.camera.view == View::Overview);
        Panes::new(self.screen, has_side, self.panel != Panel::Hidden && !is_overview)
    }

    pub fn prepare_to_draw(&mut self, screen: Rect) {
        self.screen = screen;
        let panes = self.panes();
        let (scene, top, side) = match &mut self.dialog {
            Some(Dialog::Picker(picker)) => (&mut picker.preview, picker_panes(screen)[2], None),
            _ => (&mut self.scene, panes.slice, panes.side),
        };
        if let Some(scene) = scene
            && !top.is_empty()
        {
            scene.prepare_to_draw();
            let bounds = scene.bounds();
            framing::frame(&mut scene.camera, bounds, top, side);
        }
    }

    /// Whether keys are text just now, so that none may be dropped.
    pub fn is_typing(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Prompt(_) | Dialog::List(_))) || self.count.is_some()
    }

    pub fn handle(&mut self, event: &Event) {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                let outcome = self.press(*key);
                self.report(outcome);
            }
            Event::Mouse(mouse) => self.use_mouse(*mouse),
            Event::Paste(text) => self.paste(text),
            _ => {}
        }
    }

    /// Tidies up after work that was interrupted.
    pub fn stop(&mut self) {
        self.effects.clear();
        self.after_save = None;
        self.was_stopped = true;
        if let Some(scene) = &mut self.scene {
            scene.recover();
        }
    }

    /// Whether this is the Esc that stopped some work, and so is used up.
    pub fn take_stop(&mut self, event: &Event) -> bool {
        std::mem::take(&mut self.was_stopped)
            && event.as_key_event().is_some_and(|key| key.code == KeyCode::Esc)
    }

    pub fn report(&mut self, outcome: Result<()>) {
        let Err(error) = outcome else { return };
        match (&mut self.dialog, &mut self.scene) {
            (Some(Dialog::List(list)), _) => list.problem = Some(format!("{error:#}")),
            (_, Some(scene)) => scene.say_error(&error),
            _ => {}
        }
    }

    fn press(&mut self, key: KeyEvent) -> Result<()> {
        let name = key_name(key);
        if action_of(&name) == Some(Action::Suspend) {
            return self.act(Action::Suspend, 1);
        }
        // The page about the map also shows the rest of a note that is too long for its place.
        if let Some(scene) = &mut self.scene
            && action_of(&name) != Some(Action::About)
        {
            scene.clear_note();
        }
        match (self.dialog.take(), name.as_str()) {
            (Some(Dialog::Confirm(effect)), "y" | "Ctrl-C") => self.effects.push(effect),
            (Some(Dialog::Confirm(effect)), "s") => {
                self.after_save = Some(effect);
                self.effects.push(Effect::Save { name: None, overwrite: false });
            }
            (Some(Dialog::Confirm(_)), _) => {}
            (Some(_), "Ctrl-C") => self.leave(Effect::Quit),
            (Some(Dialog::Picker(picker)), _) => self.press_in_picker(picker, &name),
            (Some(Dialog::List(list)), _) => self.press_in_list(list, &name),
            (Some(Dialog::Prompt(prompt)), _) => return self.press_in_prompt(prompt, &name),
            (Some(Dialog::Page { page, scroll }), _) => self.press_in_page(page, scroll, &name),
            (None, _) => {
                self.after_save = None;
                let count = self.count.take();
                match (name.parse::<i32>(), action_of(&name)) {
                    (Ok(digit), _) => {
                        self.count = Some((10 * count.unwrap_or(0) + digit).min(MAX_COUNT))
                            .filter(|&count| count > 0);
                    }
                    (_, Some(action)) => return self.act(action, count.unwrap_or(1)),
                    _ => {}
                }
            }
        }
        Ok(())
    }

    fn press_in_page(&mut self, page: Page, scroll: u16, key: &str) {
        let page_rows = self.screen.height.saturating_sub(4) as i16;
        let by = match key {
            "j" | "Down" => 1,
            "k" | "Up" => -1,
            "Space" | "PgDn" => page_rows,
            "PgUp" => -page_rows,
            _ => {
                return self.show_first_dialog();
            }
        };
        self.dialog = Some(Dialog::Page { page, scroll: scroll.saturating_add_signed(by) });
    }

    /// With no map open there is always something to choose from: a world's places, or the examples.
    pub fn show_first_dialog(&mut self) {
        self.dialog = match (&self.scene, &self.places) {
            (Some(_), _) => None,
            (None, Some(places)) => Some(Dialog::List(Box::new(List::of_places(places)))),
            (None, None) => Some(Dialog::Picker(Box::new(Picker::new()))),
        };
    }

    /// Asks for something that puts the map away, after asking the user if that would lose edits.
    fn leave(&mut self, effect: Effect) {
        if self.scene.as_ref().is_some_and(|scene| scene.has_unsaved_edits()) {
            self.dialog = Some(Dialog::Confirm(effect));
        } else {
            self.effects.push(effect);
        }
    }

    /// Opens the command line with this much typed.
    pub fn ask(&mut self, line: &str) {
        self.dialog = Some(Dialog::Prompt(Prompt::new(line.into(), self)));
    }

    /// Goes on with what waited for the save.
    pub fn saved(&mut self) {
        self.effects.extend(self.after_save.take());
    }
}

fn parse_cell(text: &str) -> Result<BlockPos> {
    Ok(command::parse_cell(text)?.into())
}

fn parse_box(text: &str) -> Result<BlockBox> {
    let [a, b] = command::parse_box(text)?;
    Ok(BlockBox::between(a.into(), b.into()))
}
