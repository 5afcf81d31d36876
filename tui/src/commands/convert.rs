//! `convert`: any input as a map file.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use mobstep_core::internals::map::{check_writable, expand_home, to_toml};
use serde_json::json;

use super::{MapArgs, Outcome, Output};
use crate::input::{check_not_a_source, check_replaceable, with_line_ends_of, write_atomically};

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
        let scenario = self.map.open(output)?.scenario;
        let out = expand_home(&self.out);
        let name = out.display().to_string();
        let progress = output.progress("Writing", None);
        check_writable(&scenario.world).map_err(anyhow::Error::msg)?;
        let text = to_toml(&scenario);
        if scenario.world.all_biomes().len() > 1 {
            output.warn([
                "a map file holds one biome, so the commonest is written; a `base` keeps them all",
            ]);
        }
        drop(progress);
        if self.out == Path::new("-") {
            return output.report(json!({ "text": text }), &text);
        }
        check_replaceable(&out)?;
        check_not_a_source(&out, &scenario.import.files)?;
        let text = with_line_ends_of(&out, text);
        let would_lose_text = out.is_file()
            && std::fs::read(&out).is_ok_and(|old| !old.is_empty() && old != text.as_bytes());
        ensure!(self.force || !would_lose_text, "{name} exists already; --force replaces it");
        write_atomically(&out, &text)?;
        output.report(
            json!({ "written": name, "bytes": text.len() }),
            format_args!("Wrote {name}.\n"),
        )
    }
}
