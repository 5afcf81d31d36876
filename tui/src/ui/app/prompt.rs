//! The `:` line. Its list of completions is also the searchable list of blocks and kinds.

use anyhow::Result;
use mobstep_core::command::printable;
use mobstep_core::internals::Names;

use super::commands::{COMMANDS, Command, Takes, command_named};
use super::{App, Dialog};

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
                let takes = command_named(name).map_or(Takes::Text, |command| command.takes);
                // A file's name, or a state with its own properties, is meant as it stands.
                (
                    complete_argument(name, takes, typed.trim_start(), app),
                    !matches!(takes, Takes::Example | Takes::One(Names::Present))
                        && !typed.contains('['),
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

fn complete_argument(command: &str, takes: Takes, typed: &str, app: &App) -> Vec<Completion> {
    let Some(scene) = &app.scene else { return Vec::new() };
    let owned = |names: Vec<&str>| Vec::from_iter(names.into_iter().map(str::to_owned));
    let mut known = match takes {
        Takes::Text => Vec::new(),
        Takes::Example => mobstep_maps::all().iter().map(|example| example.name.into()).collect(),
        Takes::TwoBlocks => {
            return match typed.split_once(' ') {
                Some((old, new)) => complete_argument(
                    &format!("{command} {old}"),
                    Takes::One(Names::Blocks),
                    new.trim_start(),
                    app,
                ),
                None => complete_argument(command, Takes::One(Names::Present), typed, app),
            };
        }
        Takes::One(Names::Keys) if typed.contains(' ') => Vec::new(),
        Takes::One(Names::Blocks) => match typed.split_once('[') {
            Some((block, _)) => scene.states_of(block),
            None => {
                let mut all = owned(scene.names(Names::Blocks));
                all.retain(|name| !app.recent_blocks.contains(name));
                [app.recent_blocks.clone(), all].concat()
            }
        },
        Takes::One(sort) => owned(scene.names(sort)),
    };
    let typed = typed.to_lowercase();
    let words = || typed.trim_start_matches("minecraft:").split([' ', '[', ',', ']']);
    known.retain(|name| words().all(|word| name.contains(word)));
    let is_recent =
        |name: &String| takes == Takes::One(Names::Blocks) && app.recent_blocks.contains(name);
    let exact = typed.trim().replace(' ', "_");
    known.sort_by_key(|name| (*name != exact, !is_recent(name), !name.starts_with(&exact)));
    let completion = |label: String| Completion {
        line: format!("{command} {label}"),
        remark: if is_recent(&label) { "recent" } else { "" },
        label,
    };
    known.into_iter().map(completion).collect()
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
