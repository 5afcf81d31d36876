//! Writing map files without ever losing another file.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail};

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
        bail!("{} names a build, and builds are only ever read: give a .toml name", path.display());
    }
    Ok(())
}

/// The file holds either its old text or the new, whatever happens on the way.
pub fn write_atomically(path: &Path, text: &str) -> Result<()> {
    let write = || -> std::io::Result<()> {
        // Following a link keeps it a link.
        let path = fs::canonicalize(path).unwrap_or(path.into());
        let old = fs::metadata(&path).ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return fs::write(path, text);
        } else if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
            return Err(std::io::ErrorKind::PermissionDenied.into());
        }
        let folder =
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        let mut file =
            tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name))?;
        file.write_all(text.as_bytes())?;
        if let Some(old) = old {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("{}: cannot write it", path.display()))
}
