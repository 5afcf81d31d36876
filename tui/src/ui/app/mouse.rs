//! The mouse: a click selects or seeks, and the wheel scrolls.

use crossterm::event::{KeyCode, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::{App, Dialog, Effect, Entry, Picker};
use crate::ui::framing::{side_viewport, top_viewport};
use crate::ui::layout::picker_panes;

/// Keys pressed for one notch of the wheel over a map.
const NOTCH: usize = 3;

impl App {
    pub(super) fn use_mouse(&mut self, mouse: MouseEvent) {
        let key = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left) => {
                return self.click(Position::new(mouse.column, mouse.row));
            }
            MouseEventKind::ScrollUp => KeyCode::Up,
            MouseEventKind::ScrollDown => KeyCode::Down,
            MouseEventKind::ScrollLeft if self.dialog.is_none() => KeyCode::Left,
            MouseEventKind::ScrollRight if self.dialog.is_none() => KeyCode::Right,
            _ => return,
        };
        let presses = if self.dialog.is_none() { NOTCH } else { 1 };
        for _ in 0..presses {
            let outcome = self.press(key.into());
            self.report(outcome);
        }
    }

    fn click(&mut self, place: Position) {
        let (panes, [list, ..]) = (self.panes(), picker_panes(self.screen));
        match (&self.dialog, &mut self.scene) {
            (Some(Dialog::Picker(picker)), _) if list.contains(place) => {
                match picker.entries(list.height).get(usize::from(place.y - list.y)) {
                    Some(&Entry::Example(index)) if index == picker.chosen => {
                        self.leave(Effect::OpenExample(picker.example()));
                    }
                    Some(&Entry::Example(index)) => {
                        self.dialog = Some(Dialog::Picker(Box::new(Picker::at(index))));
                    }
                    _ => {}
                }
            }
            (Some(Dialog::List(_)), _) => self.click_in_list(place),
            (None, Some(scene)) if panes.timeline().contains(place) => {
                let bar = panes.timeline();
                scene.seek(
                    scene.frontier() * u64::from(place.x - bar.x) / u64::from(bar.width.max(2) - 1),
                );
            }
            (None, Some(scene)) => {
                let viewports = [
                    Some(top_viewport(&scene.camera, panes.slice)),
                    side_viewport(&scene.camera, panes.side),
                ];
                if let Some(cell) =
                    viewports.iter().flatten().find_map(|viewport| viewport.cell_under(place))
                {
                    let is_from_above = panes.slice.contains(place);
                    scene.point_at(if is_from_above {
                        scene.as_seen_from_above(cell)
                    } else {
                        cell
                    });
                }
            }
            _ => {}
        }
    }
}
