//! The state of the UI, updated from keys and the mouse. It does no I/O: it asks the host for that.

mod actions;
mod commands;
mod keys;
mod mouse;
mod picker;
mod prompt;

use anyhow::Result;
pub use commands::COMMANDS;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind};
pub use keys::KEYS;
use keys::{Action, action_of, key_name};
pub use picker::{Entry, Picker};
pub use prompt::Prompt;
use ratatui::layout::Rect;

use super::layout::{Panes, picker_panes};
use super::scene::{Scene, StatusMessage};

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
}

/// What takes the keys, in front of the map.
pub enum Dialog {
    Picker(Box<Picker>),
    Prompt(Prompt),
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
            after_save: None,
            was_stopped: false,
            screen: Rect::ZERO,
        }
    }

    pub fn panes(&self) -> Panes {
        let has_side = self.scene.as_ref().is_some_and(|scene| scene.camera.side.is_some());
        Panes::new(self.screen, has_side, self.panel != Panel::Hidden)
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
            scene.camera.frame(&scene.timeline.state().world, top, side);
        }
    }

    /// Whether keys are text just now, so that none may be dropped.
    pub fn is_typing(&self) -> bool {
        matches!(self.dialog, Some(Dialog::Prompt(_)))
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
        if let (Err(error), Some(scene)) = (outcome, &mut self.scene) {
            scene.note = Some(StatusMessage::Error(format!("{error:#}")));
        }
    }

    fn press(&mut self, key: KeyEvent) -> Result<()> {
        let name = key_name(key);
        if action_of(&name) == Some(Action::Suspend) {
            return self.act(Action::Suspend);
        }
        // The page about the map also shows the rest of a note that is too long for its place.
        if let Some(scene) = &mut self.scene
            && action_of(&name) != Some(Action::About)
        {
            scene.note = None;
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
            (Some(Dialog::Prompt(prompt)), _) => return self.press_in_prompt(prompt, &name),
            (Some(Dialog::Page { page, scroll }), _) => self.press_in_page(page, scroll, &name),
            (None, _) => {
                self.after_save = None;
                return action_of(&name).map_or(Ok(()), |action| self.act(action));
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
                return self.dialog =
                    self.scene.is_none().then(|| Dialog::Picker(Box::new(Picker::new())));
            }
        };
        self.dialog = Some(Dialog::Page { page, scroll: scroll.saturating_add_signed(by) });
    }

    /// Asks for something that puts the map away, after asking the user if that would lose edits.
    fn leave(&mut self, effect: Effect) {
        if self.scene.as_ref().is_some_and(|scene| scene.document.has_unsaved_edits()) {
            self.dialog = Some(Dialog::Confirm(effect));
        } else {
            self.effects.push(effect);
        }
    }

    /// Opens the command line with this much typed.
    pub fn ask(&mut self, line: &str) {
        self.dialog = Some(Dialog::Prompt(Prompt::new(line.into(), self)));
    }

    pub fn saved(&mut self, name: String, remark: &str) {
        if let Some(scene) = &mut self.scene {
            scene.say(format!("Saved {name}.{remark}"));
            scene.document.mark_saved();
            scene.document.name = name;
        }
        self.effects.extend(self.after_save.take());
    }
}
