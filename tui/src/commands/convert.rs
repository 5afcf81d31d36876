//! `convert`: any input as a map file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use mobstep_core::internals::map::to_toml;
use serde_json::json;

use super::{MapArgs, Outcome, Output};
use crate::input::{check_replaceable, write_atomically};

#[derive(Debug, clap::Args)]
pub struct Args {
    #[command(flatten)]
    map: MapArgs,
    /// The file to write, or - for standard output
    #[arg(value_name = "OUT.toml")]
    out: PathBuf,
    /// Replace a different file of that name. A build is never replaced
    #[arg(long)]
    force: bool,
}

impl Args {
    pub fn run(&self, output: &mut Output) -> Result<Outcome> {
        let text = to_toml(&self.map.open(output)?.scenario);
        let name = self.out.display().to_string();
        if self.out == Path::new("-") {
            return output.report(json!({ "text": text }), &text);
        }
        check_replaceable(&self.out)?;
        let would_lose_text = self.out.is_file()
            && std::fs::read(&self.out).is_ok_and(|old| !old.is_empty() && old != text.as_bytes());
        ensure!(self.force || !would_lose_text, "{name} exists already; --force replaces it");
        write_atomically(&self.out, &text)?;
        output.report(
            json!({ "written": name, "bytes": text.len() }),
            format_args!("Wrote {name}.\n"),
        )
    }
}
