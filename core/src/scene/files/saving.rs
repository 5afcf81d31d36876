//! Saving a map, and exporting it as a build.

use std::path::{Path, PathBuf};

use anyhow::{Error, Result, bail, ensure};

use super::{Files, Watched};
use crate::command::input::{
    MapFlags, back_up, check_not_a_source, check_replaceable, is_same_file, read_text,
    with_line_ends_of, write_atomically, write_build,
};
use crate::interrupt::on_own_thread;
use crate::map::{check_writable, expand_home, to_toml, update_toml};
use crate::scene::Scene;

impl Scene {
    /// The file that takes the map without being named. Flags change a map in ways that its file should not get unasked.
    pub fn own_file(&self) -> Option<PathBuf> {
        let files = &self.files;
        files
            .path()
            .filter(|_| files.is_toml && files.flags == MapFlags::default())
            .map(Path::to_owned)
    }

    pub fn suggested_file_name(&self) -> String {
        let stem = Path::new(&self.document.name).file_stem().unwrap_or_default().display();
        let ending = if self.files.is_toml && self.files.own.is_some() { "-edited" } else { "" };
        format!("{stem}{ending}.toml")
    }

    pub fn save(&mut self, path: &Path, overwrite: bool) -> Result<()> {
        let (path, files) = (expand_home(path), &self.files);
        let is_own = files.path().is_some_and(|own| is_same_file(own, &path));
        files.check_destination(&path, is_own, overwrite)?;

        let own_toml = files.path().filter(|_| files.is_toml);
        let old_text = own_toml.map_or(files.text.clone(), |own| read_text(own).ok());
        let (folder, scenario) = (path.with_file_name(""), self.scenario().clone());
        let (text, is_updated) = on_own_thread(move || {
            match old_text.and_then(|text| update_toml(&text, &folder, &scenario)) {
                Some(text) => Ok((text, true)),
                None => check_writable(&scenario.world)
                    .map(|()| (to_toml(&scenario), false))
                    .map_err(Error::msg),
            }
        })?;
        let mut remark = String::new();
        if !is_updated && is_own {
            remark = format!(
                " Its layout could not be kept, so the old text is in {}.",
                back_up(&path)?.display()
            );
        }
        let model = if path.is_file() { &path } else { own_toml.unwrap_or(&path) };
        write_atomically(&path, &with_line_ends_of(model, text))?;

        // A map that is written out whole no longer has a base.
        let bases = if is_updated {
            files.bases.iter().map(|base| Watched::new(&base.path)).collect()
        } else {
            Vec::new()
        };
        self.files = Files {
            own: Some(Watched::new(&path)),
            text: None,
            is_toml: true,
            flags: MapFlags::default(),
            bases,
            places: None,
        };
        self.document.name = path.display().to_string();
        self.document.mark_saved();
        self.say(format!("Saved {}.{remark}", path.display()));
        Ok(())
    }

    pub fn export(&mut self, name: &str, overwrite: bool) -> Result<()> {
        let (force, source) = (format!("`:export! {name}`"), self.files.path().map(Path::to_owned));
        let (mut said, exported) = write_build(
            self.scenario(),
            &expand_home(name),
            source.as_slice(),
            (!overwrite).then_some(&force),
        )?;
        said.extend(exported.warnings.iter().map(|warning| format!(" Note: {warning}.")));
        self.say(said);
        Ok(())
    }
}

impl Files {
    fn check_destination(&self, path: &Path, is_own: bool, overwrite: bool) -> Result<()> {
        let shown = path.display();
        check_not_a_source(path, &Vec::from_iter(self.bases.iter().map(|base| base.path.clone())))?;
        check_replaceable(path)?;
        if overwrite {
            return Ok(());
        }
        if path.is_file() {
            ensure!(
                is_own && self.is_toml,
                "{shown} exists already. `:save! {shown}` replaces it."
            );
            ensure!(
                !self.own.iter().any(Watched::has_changed),
                "{shown} has changed on disk. `:save!` replaces it."
            );
        }
        // The saved layers would cover the new base with the old one's blocks.
        if let Some(base) = self.bases.iter().find(|base| base.has_changed())
            && self.is_toml
        {
            bail!(
                "The base {} has changed on disk. `:reload` takes it; `:save!` covers it with the blocks that you see.",
                base.path.display()
            );
        }
        Ok(())
    }
}
