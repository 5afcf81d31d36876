//! The `:` line. Its list of completions is also the searchable list of blocks and kinds.

use anyhow::Result;
use mobstep_core::internals::collide::Gather;
use mobstep_core::internals::map::printable;
use mobstep_core::internals::math::BlockPos;
use mobstep_core::internals::rules::{Dimension, Fluids, Rules, StateText};

use super::commands::{COMMANDS, Command, Names, command_named};
use super::{App, Dialog};
use crate::ui::scene::{Breakpoint, Overlay};

const MAX_LINE_BYTES: usize = 1000;

#[derive(Clone, Debug)]
pub struct Completion {
    /// The whole line that it makes, and what to list it as.
    line: String,
    pub label: String,
    pub remark: &'static str,
}

pub struct Prompt {
    pub line: String,
    pub completions: Vec<Completion>,
    /// `None` where Enter takes the line as it was typed.
    pub chosen: Option<usize>,
}

impl Prompt {
    pub(super) fn new(line: String, app: &App) -> Self {
        let (completions, only_names) = match line.split_once(' ') {
            None => (complete_command(&line), command_named(&line).is_err() && !line.is_empty()),
            Some((name, typed)) => {
                let names = command_named(name).map_or(Names::None, |command| command.names);
                // A file's name, or a state with its own properties, is meant as it stands.
                (
                    complete_argument(name, names, typed.trim_start(), app),
                    !matches!(names, Names::Examples | Names::Present) && !typed.contains('['),
                )
            }
        };
        Prompt { chosen: (only_names && !completions.is_empty()).then_some(0), line, completions }
    }

    /// What the command being typed takes and does.
    pub fn usage(&self) -> Option<String> {
        let command = command_named(self.line.split_once(' ')?.0).ok()?;
        Some(format!("{} {}: {}", command.name, command.argument, command.does))
    }

    fn completed(&self, index: Option<usize>) -> String {
        index
            .and_then(|index| self.completions.get(index))
            .map_or(&self.line, |completion| &completion.line)
            .clone()
    }
}

fn complete_command(typed: &str) -> Vec<Completion> {
    let matching = COMMANDS.iter().filter(|command| command.name.starts_with(typed));
    let completion = |command: &Command| Completion {
        line: format!("{}{}", command.name, if command.argument.is_empty() { "" } else { " " }),
        label: format!("{} {}", command.name, command.argument),
        remark: command.does,
    };
    matching.map(completion).collect()
}

fn complete_argument(command: &str, names: Names, typed: &str, app: &App) -> Vec<Completion> {
    let Some(scene) = &app.scene else { return Vec::new() };
    let rules = scene.world().rules();
    let owned =
        |names: &mut dyn Iterator<Item = &str>| names.map(str::to_owned).collect::<Vec<_>>();
    let mut known = match names {
        Names::None => Vec::new(),
        Names::Present => owned(&mut scene.names_present().into_iter()),
        Names::Keys if typed.contains(' ') => Vec::new(),
        Names::Keys => owned(&mut scene.keyed().keys().into_iter()),
        Names::Mirrors => owned(&mut ["x", "z"].into_iter()),
        Names::TwoBlocks => {
            return match typed.split_once(' ') {
                Some((old, new)) => complete_argument(
                    &format!("{command} {old}"),
                    Names::Blocks,
                    new.trim_start(),
                    app,
                ),
                None => complete_argument(command, Names::Present, typed, app),
            };
        }
        Names::Blocks if typed.contains('[') => states_of(rules, typed),
        Names::Blocks => {
            let mut all = owned(&mut rules.blocks().types().iter().map(|block| block.name));
            all.retain(|name| !app.recent_blocks.contains(name));
            [app.recent_blocks.clone(), all].concat()
        }
        Names::Kinds => owned(&mut rules.mob_kinds().iter().map(|species| species.name)),
        Names::Chased => owned(&mut scene.scenario().names().map(|named| named.0)),
        Names::Rules => owned(&mut Rules::all().map(|rules| rules.name)),
        Names::Breakpoints => {
            owned(&mut Breakpoint::all(BlockPos::ZERO).iter().map(|sort| sort.name()))
        }
        Names::Overlays => owned(&mut Overlay::NAMES.iter().map(|entry| entry.0)),
        Names::Gathers => owned(&mut Gather::NAMES.iter().copied()),
        Names::Fluids => owned(&mut Fluids::NAMES.iter().copied()),
        Names::Dimensions => owned(&mut Dimension::NAMES.iter().copied()),
        Names::Examples => owned(&mut mobstep_maps::all().iter().map(|example| example.name)),
    };
    let typed = typed.to_lowercase();
    let words = || typed.trim_start_matches("minecraft:").split([' ', '[', ',', ']']);
    known.retain(|name| words().all(|word| name.contains(word)));
    let is_recent = |name: &String| names == Names::Blocks && app.recent_blocks.contains(name);
    let exact = typed.trim().replace(' ', "_");
    known.sort_by_key(|name| (*name != exact, !is_recent(name), !name.starts_with(&exact)));
    let completion = |label: String| Completion {
        line: format!("{command} {label}"),
        remark: if is_recent(&label) { "recent" } else { "" },
        label,
    };
    known.into_iter().map(completion).collect()
}

/// Every state of the block that is named before the bracket.
fn states_of(rules: &Rules, typed: &str) -> Vec<String> {
    let Some(block) = rules.blocks().named(typed.split('[').next().unwrap_or(typed)) else {
        return Vec::new();
    };
    let mut states = vec![StateText { name: block.name.into(), properties: Vec::new() }];
    for (key, values) in &block.properties {
        let with = |state: &StateText, value: &str| {
            let mut state = state.clone();
            state.properties.push(((*key).into(), value.into()));
            state
        };
        states =
            states.iter().flat_map(|state| values.iter().map(|value| with(state, value))).collect();
    }
    states.iter().map(StateText::to_string).collect()
}

impl App {
    /// Pasted text is never taken for keys. Into the prompt goes its first line, which does not run.
    pub(super) fn paste(&mut self, text: &str) {
        let pasted = printable(
            text.trim_start_matches(['\r', '\n']).split(['\r', '\n']).next().unwrap_or_default(),
        );
        if let Some(Dialog::List(list)) = &mut self.dialog {
            list.type_in(&pasted);
            list.refresh();
        } else if let Some(Dialog::Prompt(prompt)) = &self.dialog {
            self.ask(&String::from_iter(
                prompt.line.chars().chain(pasted.chars()).take(MAX_LINE_BYTES),
            ));
        } else if let Some(scene) = &mut self.scene {
            scene.say("Pasted text is ignored here. `:` opens the command line, which takes it.");
        }
    }

    pub(super) fn press_in_prompt(&mut self, mut prompt: Prompt, key: &str) -> Result<()> {
        let count = prompt.completions.len();
        match key {
            "Esc" => {}
            "Enter" => {
                let line = prompt.completed(prompt.chosen);
                match command_named(line.trim()) {
                    Ok(command) if command.needs_argument() && line != prompt.line => {
                        self.ask(&line);
                    }
                    _ if line.trim().is_empty() => {}
                    _ => return self.run_line(&line),
                }
            }
            "Tab" => self.ask(&prompt.completed(prompt.chosen.or(Some(0)))),
            "Down" | "Ctrl-N" | "Up" | "Ctrl-P" if count > 0 => {
                let by = if matches!(key, "Down" | "Ctrl-N") { 1 } else { count - 1 };
                prompt.chosen = Some(prompt.chosen.map_or(0, |chosen| (chosen + by) % count));
                self.dialog = Some(Dialog::Prompt(prompt));
            }
            "Backspace" | "Ctrl-H" => {
                if prompt.line.pop().is_some() {
                    self.ask(&prompt.line);
                }
            }
            "Ctrl-U" => {
                self.ask(&prompt.line[..prompt.line.find(' ').map_or(0, |space| space + 1)]);
            }
            "Space" => self.ask(&(prompt.line + " ")),
            _ if key.chars().count() == 1 && prompt.line.len() < MAX_LINE_BYTES => {
                self.ask(&(prompt.line + key));
            }
            _ => self.dialog = Some(Dialog::Prompt(prompt)),
        }
        Ok(())
    }
}
