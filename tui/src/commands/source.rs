//! Finding what a MAP argument names.

use std::io;

use anyhow::{Result, bail};
use mobstep_core::ErrorKind;
use mobstep_core::command::{Input, nearest_name};
use mobstep_maps::Example;

pub fn example_input(example: &Example) -> Result<Input> {
    Ok(Input::from_reader(example.name, example.text.as_bytes())?)
}

/// A file of that name wins over an example.
pub fn read_input(argument: &str) -> Result<Input> {
    if argument == "-" {
        return Ok(Input::from_reader("standard input", io::stdin())?);
    }
    let error = match Input::from_path(argument) {
        Err(error) if error.kind() == ErrorKind::Io && !std::path::Path::new(argument).exists() => {
            error
        }
        found => return Ok(found?),
    };
    if argument.starts_with('{') && argument.ends_with('}') {
        Ok(Input::from_reader("map", argument.as_bytes())?)
    } else if let Some(example) = mobstep_maps::find(argument) {
        example_input(example)
    } else if argument.contains(['/', '.']) {
        Err(error.into())
    } else {
        let guess = nearest_name(argument, mobstep_maps::all().iter().map(|example| example.name));
        bail!(
            "`{argument:.80}` is not a file, a command or an example; the nearest example is `{}`",
            guess.unwrap_or_default()
        )
    }
}
