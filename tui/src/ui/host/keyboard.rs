//! Reading the terminal's input, and taking apart an Esc and a key that a slow link has joined.

use std::io;
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyModifiers, MouseEventKind};

/// What is left of a key's own escape sequence when crossterm has taken its first byte for a second Esc.
const SEQUENCES: [(&str, KeyCode); 14] = [
    ("[A", KeyCode::Up),
    ("[B", KeyCode::Down),
    ("[C", KeyCode::Right),
    ("[D", KeyCode::Left),
    ("OA", KeyCode::Up),
    ("OB", KeyCode::Down),
    ("OC", KeyCode::Right),
    ("OD", KeyCode::Left),
    ("[H", KeyCode::Home),
    ("[F", KeyCode::End),
    ("[Z", KeyCode::BackTab),
    ("[3~", KeyCode::Delete),
    ("[5~", KeyCode::PageUp),
    ("[6~", KeyCode::PageDown),
];

/// Waits for input, and returns all that came with it.
pub fn read() -> io::Result<Vec<Event>> {
    const MAX_BURST: usize = 4096;
    let mut burst = vec![event::read()?];
    while burst.len() < MAX_BURST && event::poll(Duration::ZERO)? {
        burst.push(event::read()?);
    }
    Ok(separate(&burst))
}

fn separate(mut burst: &[Event]) -> Vec<Event> {
    let mut events = Vec::new();
    while let Some(event) = burst.split_off_first() {
        match event {
            Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved => {}
            // No key is bound with Alt, which a terminal sends as an Esc before the key.
            Event::Key(key) if key.modifiers.contains(KeyModifiers::ALT) => {
                let mut plain = *key;
                plain.modifiers.remove(KeyModifiers::ALT);
                events.extend([Event::Key(KeyCode::Esc.into()), Event::Key(plain)]);
            }
            Event::Key(key) if key.code == KeyCode::Esc => {
                events.push(event.clone());
                let typed = |event: &Event| event.as_key_event()?.code.as_char();
                let follows = |rest: &str| {
                    burst.iter().take(rest.len()).map(typed).eq(rest.chars().map(Some))
                };
                if let Some(&(rest, code)) = SEQUENCES.iter().find(|entry| follows(entry.0)) {
                    events.push(Event::Key(code.into()));
                    burst = &burst[rest.len()..];
                }
            }
            _ => events.push(event.clone()),
        }
    }
    events
}
