//! Noticing that a file has been written to.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

type Stamp = Option<(SystemTime, u64)>;

fn stamp_of(path: &Path) -> Stamp {
    let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
    Some((metadata.modified().ok()?, metadata.len()))
}

pub struct Watched {
    pub path: PathBuf,
    /// The file when it was last read or written whole, and when it was last looked at.
    known: Stamp,
    seen: Stamp,
}

impl Watched {
    pub fn new(path: &Path) -> Self {
        let stamp = stamp_of(path);
        Watched { path: path.into(), known: stamp, seen: stamp }
    }

    /// Editors save by moving files about, so one that is missing is waited for.
    pub fn has_news(&mut self) -> bool {
        stamp_of(&self.path).is_some_and(|stamp| self.seen.replace(stamp) != Some(stamp))
    }

    pub fn has_changed(&self) -> bool {
        stamp_of(&self.path).is_some_and(|stamp| Some(stamp) != self.known)
    }
}
