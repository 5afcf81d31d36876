//! Maintenance tasks: `cargo xtask --help`.

mod speed;
mod tables;

use std::path::{Path, PathBuf};

use clap::Parser;

#[derive(Parser)]
enum Task {
    /// Make one release's tables in core/data from its full block and mob data
    Tables(tables::Args),
    /// Make the table of numeric block ids from the legacy.json of minecraft-data
    LegacyBlocks { legacy_json: PathBuf },
    /// Estimate how many times faster the release binary is than each peer
    Speed(speed::Args),
}

/// A path from the root of the repository.
fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Tables(args) => args.run(),
        Task::LegacyBlocks { legacy_json } => tables::write_legacy_blocks(&legacy_json),
        Task::Speed(args) => args.run(),
    }
}
