//! Writing map files and builds without ever losing another file.

use crate::map::{self, BuildFormat, Exported};
use crate::sim::Scenario;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};

use super::read_text;

const BUILD_EXTENSIONS: [&str; 7] =
    ["litematic", "schem", "schematic", "nbt", "snbt", "mca", "dat"];

/// Refuses to write where a build is, or would be expected.
pub fn check_replaceable(path: &Path) -> Result<()> {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let holds_a_build = || {
        read_text(path)
            .map_or(true, |text| text.trim_start().starts_with('{') && text.contains("size:"))
    };
    if path.is_dir() {
        bail!("{} is a folder: give the name of a .toml file", path.display());
    } else if BUILD_EXTENSIONS.contains(&extension.as_str()) || path.is_file() && holds_a_build() {
        bail!(
            "{} names a build, which a map file must not replace: give a .toml name",
            path.display()
        );
    }
    Ok(())
}

/// Whether two paths name one file, through any links.
pub fn is_same_file(a: &Path, b: &Path) -> bool {
    matches!((fs::canonicalize(a), fs::canonicalize(b)), (Ok(a), Ok(b)) if a == b)
}

/// Refuses to write over a file that the map is built on.
pub fn check_not_a_source(path: &Path, sources: &[PathBuf]) -> Result<()> {
    if sources.iter().any(|source| is_same_file(source, path)) {
        bail!(
            "{} is this map's base, and is never written over: give another name",
            path.display()
        );
    }
    Ok(())
}

/// A text with the line ends that most lines of a file have, if there is such a file.
pub fn with_line_ends_of(path: &Path, text: String) -> String {
    let old = if path.is_file() { fs::read(path).unwrap_or_default() } else { Vec::new() };
    let count = |end: u8| old.iter().filter(|&&byte| byte == end).count();
    match (count(b'\r'), count(b'\n')) {
        (1.., 0) => text.replace('\n', "\r"),
        (returns, feeds) if 2 * returns > feeds => text.replace('\n', "\r\n"),
        _ => text,
    }
}

/// Copies a file to the first of `NAME.bak`, `NAME.bak2` and so on that is free.
pub fn back_up(path: &Path) -> Result<PathBuf> {
    let mut number = 1;
    loop {
        let mut name = path.as_os_str().to_owned();
        name.push(if number == 1 { ".bak".into() } else { format!(".bak{number}") });
        let name = PathBuf::from(name);
        match fs::File::create_new(&name) {
            Err(error) if error.kind() == std::io::ErrorKind::AlreadyExists => number += 1,
            created => {
                created
                    .and_then(|_| fs::copy(path, &name))
                    .with_context(|| format!("{}: cannot write it", name.display()))?;
                return Ok(name);
            }
        }
    }
}

/// The file holds either its old content or the new, whatever happens on the way.
pub fn write_atomically(path: &Path, content: &(impl AsRef<[u8]> + ?Sized)) -> Result<()> {
    let write = || -> std::io::Result<()> {
        // Following a link keeps it a link.
        let path = fs::canonicalize(path).unwrap_or(path.into());
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(path, content);
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(std::io::ErrorKind::PermissionDenied.into());
        }
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let mut file =
            tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        file.write_all(content.as_ref())?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("{}: cannot write it", path.display()))
}

/// Writes a map as a build or as commands, and returns a sentence about it, with any warnings.
///
/// `sources` are never written. `force` is the way to replace another file, or `None` if that was asked for.
pub fn write_build(
    scenario: &Scenario,
    path: &Path,
    sources: &[PathBuf],
    force: Option<&str>,
) -> Result<(String, Exported)> {
    let shown = path.display();
    let format = BuildFormat::of_path(path).with_context(|| {
        format!("{shown} must end in one of .{}", BuildFormat::NAMES.join(", ."))
    })?;
    if sources.iter().chain(&scenario.import.files).any(|source| is_same_file(source, path)) {
        bail!(
            "{shown} is what this map was read from, and is never written over: give another name"
        );
    }
    let exported =
        map::export(scenario, format, &path.file_stem().unwrap_or_default().to_string_lossy())
            .map_err(|why| anyhow!("{shown}: {why}"))?;
    if let Some(force) = force
        && path.is_file()
        && fs::read(path).is_ok_and(|old| !old.is_empty() && old != exported.bytes)
    {
        bail!("{shown} exists already; {force} replaces it");
    }
    write_atomically(path, &exported.bytes)?;
    Ok((format!("Wrote {shown}: {}.", exported.summary), exported))
}
