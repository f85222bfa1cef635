//! The hidden record of which command wrote each file of a folder, and with what contents.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::file;

pub(super) const RECORD: &str = ".written-by-jailbreak";

/// The SHA-256 of each file, by its path within the folder.
pub(super) type Digests = BTreeMap<PathBuf, String>;

/// A command whose results have no manifest of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Writer {
    Run,
    Merge,
    Stress,
    Hunt,
    Judge,
    Dataset,
    Report,
    Compare,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Record(BTreeMap<Writer, Digests>);

impl Record {
    /// A record that is missing or damaged vouches for nothing.
    pub fn of_folder(folder: &Path) -> Self {
        let bytes = fs::read(folder.join(RECORD)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// The files that `writer` wrote in `folder` and that are as it left them.
    pub(super) fn unedited(&self, writer: Writer, folder: &Path) -> Vec<PathBuf> {
        let listed = self.0.get(&writer).into_iter().flatten();
        let unedited = listed.filter(|(name, digest)| file::has_digest(folder, name, digest));
        unedited.map(|(name, _)| name.clone()).collect()
    }

    /// Who wrote the file `name`.
    pub(super) fn writer_of(&self, name: &Path) -> Option<Writer> {
        self.0.iter().find(|(_, digests)| digests.contains_key(name)).map(|(writer, _)| *writer)
    }

    /// Fails if the file `name` in `folder` has changed since it was recorded.
    pub fn refuse_edited(&self, folder: &Path, name: &Path) -> Result<()> {
        let digest = self.0.values().find_map(|digests| digests.get(name));
        let path = folder.join(name);
        if path.exists() && digest.is_some_and(|digest| !file::has_digest(folder, name, digest)) {
            bail!("{} has your edits, and would be overwritten; move it first", path.display());
        }
        Ok(())
    }

    /// Replaces all that is recorded of `writer`.
    pub(super) fn set(&mut self, writer: Writer, digests: Digests) {
        for others in self.0.values_mut() {
            others.retain(|name, _| !digests.contains_key(name));
        }
        self.0.insert(writer, digests);
        self.0.retain(|_, digests| !digests.is_empty());
    }

    /// `None` if there is nothing to record.
    pub(super) fn to_bytes(&self) -> Result<Option<Vec<u8>>> {
        Ok((!self.0.is_empty()).then(|| serde_json::to_vec_pretty(self)).transpose()?)
    }

    pub(super) fn save(&self, folder: &Path) -> Result<()> {
        let path = folder.join(RECORD);
        match self.to_bytes()? {
            Some(bytes) => file::write(&path, &bytes),
            None if path.exists() => Ok(fs::remove_file(path)?),
            None => Ok(()),
        }
    }

    /// Writes a recorded file again, unless the user has edited it.
    pub fn rewrite(mut self, folder: &Path, name: &Path, bytes: &[u8]) -> Result<()> {
        self.refuse_edited(folder, name)?;
        file::write(&folder.join(name), bytes)?;
        let Some(digest) = self.0.values_mut().find_map(|digests| digests.get_mut(name)) else {
            return Ok(());
        };
        *digest = jailbreak_fuzz::dataset::sha256(bytes);
        self.save(folder)
    }
}
