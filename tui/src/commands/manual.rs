//! What the program says about itself: the examples, completions and the man page.

use std::io::{self, Write};

use anyhow::Result;
use clap::CommandFactory;
use mobstep_core::command::{Outcome, Output};
use serde_json::json;

use super::unknown_name;
use crate::cli::Cli;

#[derive(Debug, clap::Args)]
pub struct ExamplesArgs {
    /// The example to print
    name: Option<String>,
}

impl ExamplesArgs {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let all = mobstep_maps::all();
        if let Some(name) = &self.name {
            let unknown = || unknown_name("example", name, all.iter().map(|example| example.name));
            let example = mobstep_maps::find(name).ok_or_else(unknown)?;
            return Ok(output
                .report(json!({ "name": example.name, "text": example.text }), example.text)?);
        }
        let mut text = String::new();
        for group in all.chunk_by(|a, b| a.topic == b.topic) {
            text += &format!("{}\n", group[0].topic);
            text.extend(
                group.iter().map(|example| format!("  {:<16} {}\n", example.name, example.title())),
            );
        }
        let listed = all.iter().map(|example| json!({ "name": example.name, "topic": example.topic, "title": example.title() }));
        Ok(output.report(json!({ "examples": Vec::from_iter(listed) }), text)?)
    }
}

pub fn completions(shell: clap_complete::Shell) -> Result<Outcome> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "mobstep", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Outcome::Done)
}

/// One page for the whole program, with a section for each command.
pub fn man_page() -> Result<Outcome> {
    let (mut page, command) = (Vec::new(), Cli::command().disable_help_subcommand(true));
    let man = clap_mangen::Man::new(command.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    for subcommand in command.get_subcommands() {
        let mut options = Vec::new();
        clap_mangen::Man::new(subcommand.clone()).render_options_section(&mut options)?;
        let (name, about) = (subcommand.get_name(), subcommand.get_about().unwrap_or_default());
        let heading = format!(".SH \"MOBSTEP {}\"\n{about}.", name.to_uppercase());
        page.extend(String::from_utf8_lossy(&options).replace(".SH OPTIONS", &heading).bytes());
    }
    man.render_extra_section(&mut page)?;
    io::stdout().write_all(&page)?;
    Ok(Outcome::Done)
}
