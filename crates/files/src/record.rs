//! The hidden record of which command wrote each file of a folder, and with
//! what contents.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use crate::digest::sha256;
use crate::file;
use crate::writer::Writer;

/// The name of the record's file.
pub(crate) const RECORD: &str = ".written-by-jailbreak";

/// The SHA-256 of each file, by its path within the folder. A file that is
/// being written in place has none.
pub(crate) type Digests = BTreeMap<PathBuf, Option<String>>;

/// The files that each command has written in one folder. A file has at most
/// one writer.
#[derive(Default, Serialize, Deserialize)]
pub struct Record(BTreeMap<Writer, Digests>);

impl Record {
    /// Reads the record of `folder`. One that is missing or damaged is empty,
    /// so every file then counts as the user's.
    pub fn load(folder: &Path) -> Self {
        let bytes = fs::read(folder.join(RECORD)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// The files that `writer` wrote in `folder` and that are as it left them.
    pub(crate) fn unedited(&self, writer: Writer, folder: &Path) -> Vec<PathBuf> {
        let Some(digests) = self.0.get(&writer) else {
            return Vec::new();
        };
        digests
            .iter()
            .filter(|(name, digest)| is_unedited(folder, name, digest.as_deref()))
            .map(|(name, _)| name.clone())
            .collect()
    }

    /// Who wrote the file `name`.
    pub fn writer_of(&self, name: &Path) -> Option<Writer> {
        self.0
            .iter()
            .find(|(_, digests)| digests.contains_key(name))
            .map(|(writer, _)| *writer)
    }

    /// Fails if the file `name` in `folder` has changed since it was recorded.
    pub fn refuse_edited(&self, folder: &Path, name: &Path) -> Result<()> {
        let Some(digest) = self.0.values().find_map(|digests| digests.get(name)) else {
            return Ok(());
        };
        let path = folder.join(name);
        if path.exists() && !is_unedited(folder, name, digest.as_deref()) {
            bail!(
                "{} has your edits, and would be overwritten; move it first",
                path.display()
            );
        }
        Ok(())
    }

    /// Replaces all that is recorded of `writer`. Other writers lose any of
    /// these files that they had.
    pub(crate) fn set(&mut self, writer: Writer, digests: Digests) {
        for others in self.0.values_mut() {
            others.retain(|name, _| !digests.contains_key(name));
        }
        self.0.insert(writer, digests);
        self.0.retain(|_, digests| !digests.is_empty());
    }

    /// Adds one file to what is recorded of `writer`.
    pub(crate) fn insert(&mut self, writer: Writer, name: &Path, digest: Option<String>) {
        let mut digests = self.0.remove(&writer).unwrap_or_default();
        digests.insert(name.into(), digest);
        self.set(writer, digests);
    }

    /// The contents of the record's file, or `None` if there is nothing to
    /// record.
    pub(crate) fn to_bytes(&self) -> Result<Option<Vec<u8>>> {
        if self.0.is_empty() {
            return Ok(None);
        }
        Ok(Some(serde_json::to_vec_pretty(self)?))
    }

    pub(crate) fn save(&self, folder: &Path) -> Result<()> {
        let path = folder.join(RECORD);
        match self.to_bytes()? {
            Some(bytes) => file::write(&path, &bytes),
            None if path.exists() => Ok(fs::remove_file(path)?),
            None => Ok(()),
        }
    }

    /// Writes a file of `writer` in place, unless the one that is there is
    /// edited or is not in the record.
    pub fn write(mut self, writer: Writer, folder: &Path, name: &Path, bytes: &[u8]) -> Result<()> {
        let path = folder.join(name);
        if file::is_present(&path) && self.writer_of(name).is_none() {
            bail!(
                "{} is your own, and would be overwritten; move it first",
                path.display()
            );
        }
        self.refuse_edited(folder, name)?;

        // The file has no digest while it is replaced. So wherever this is
        // killed, the record accepts the file, whether it is old or new.
        self.insert(writer, name, None);
        self.save(folder)?;
        file::write(&path, bytes)?;
        self.insert(writer, name, Some(sha256(bytes)));
        self.save(folder)
    }
}

/// A file with no `digest` is being written in place, and may hold anything.
fn is_unedited(folder: &Path, name: &Path, digest: Option<&str>) -> bool {
    match digest {
        Some(digest) => file::has_digest(folder, name, digest),
        None => file::is_inside(name) && folder.join(name).is_file(),
    }
}
