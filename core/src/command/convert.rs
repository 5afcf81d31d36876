//! `convert`: any input as a map file, a build, or the commands for its changes.

use std::path::{Path, PathBuf};

use crate::map::{BuildFormat, check_writable, expand_home, to_toml};
use anyhow::{Result, ensure};
use serde_json::json;

use super::{MapInput, Outcome, Output};
use crate::command::input::{
    Opened, check_not_a_source, check_replaceable, with_line_ends_of, write_atomically, write_build,
};

/// Writes a map as a map file, as a build, or as the commands for its changes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Convert {
    /// A `.toml`, `.litematic`, `.schem`, `.nbt` or `.mcfunction` to write, or `-` for a map file as the report.
    pub out: PathBuf,
    /// Replace a different file of that name. What the map was read from is never replaced.
    pub force: bool,
}

impl Convert {
    pub(super) fn answer(&self, map: &MapInput, output: &mut Output) -> Result<Outcome> {
        let Opened { scenario, path, .. } = map.open(output)?;
        let out = expand_home(&self.out);
        let name = out.display().to_string();
        let progress = output.progress("Writing", None);
        if BuildFormat::of_path(&out).is_some() {
            let (said, exported) =
                write_build(&scenario, &out, path.as_slice(), (!self.force).then_some("--force"))?;
            drop(progress);
            output.warn(&exported.warnings);
            return output.write(
                json!({ "written": name, "bytes": exported.bytes.len() }),
                format_args!("{said}\n"),
            );
        }
        check_writable(&scenario.world).map_err(anyhow::Error::msg)?;
        let text = to_toml(&scenario);
        if scenario.world.all_biomes().len() > 1 {
            output.warn([
                "a map file holds one biome, so the commonest is written; a `base` keeps them all",
            ]);
        }
        drop(progress);
        if self.out == Path::new("-") {
            return output.write(json!({ "text": text }), &text);
        }
        check_replaceable(&out)?;
        check_not_a_source(&out, &scenario.import.files)?;
        let text = with_line_ends_of(&out, text);
        let would_lose_text = out.is_file()
            && std::fs::read(&out).is_ok_and(|old| !old.is_empty() && old != text.as_bytes());
        ensure!(self.force || !would_lose_text, "{name} exists already; --force replaces it");
        write_atomically(&out, &text)?;
        output
            .write(json!({ "written": name, "bytes": text.len() }), format_args!("Wrote {name}.\n"))
    }
}
