//! A dataset's folder.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use jailbreak_fuzz::dataset::{Dataset, Files, Format, MANIFESTS, Written, sha256};
use jailbreak_harness::Error;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::folder::{Contents, Destination, Folder};
use crate::interrupt;

/// DOMjudge takes the problem's identifier from this name.
const ZIP: [&str; 1] = ["jailbreak.zip"];

/// Where a dataset goes: a folder of files, or one zip.
pub enum Target {
    Folder(Box<Folder>),
    Zip(Destination),
}

impl Target {
    /// Fails now, before the work, if the results could not be written.
    pub fn claim(destination: Destination, format: Format, inputs: &[PathBuf]) -> Result<Self> {
        // The package tools accept only letters and digits in the folder's name.
        let stem = if format.has_statement() { "jailbreak" } else { "jailbreak-dataset-" };
        match &destination.path {
            Some(path) if format == Format::Domjudge && destination.names_file(&ZIP) => {
                destination.refuse_existing(path)?;
                Ok(Self::Zip(destination))
            }
            _ if format == Format::Domjudge => {
                destination.claim(Contents::new(stem, &ZIP), inputs).map(Box::new).map(Self::Folder)
            }
            _ => destination
                .claim(Contents { other_files: own_files, ..Contents::new(stem, &[]) }, inputs)
                .map(Box::new)
                .map(Self::Folder),
        }
    }

    /// Returns the folder or the zip as well.
    pub fn write(self, dataset: &Dataset<'_>) -> Result<(PathBuf, Written)> {
        match self {
            Self::Folder(mut folder) if dataset.format != Format::Domjudge => {
                let save = |name: &str, bytes: &[u8]| {
                    interrupt::CANCEL.check()?;
                    folder.write(name, bytes).map(drop).map_err(|error| Error::System(format!("{error:#}")))
                };
                let written = dataset.write(&save, interrupt::CANCEL)?;
                folder.commit().map(|()| (folder.path.clone(), written))
            }
            Self::Folder(mut folder) => {
                let (zip, written) = zipped(dataset)?;
                let path = folder.write(ZIP[0], &zip)?;
                folder.commit().map(|()| (path, written))
            }
            Self::Zip(destination) => {
                let (zip, written) = zipped(dataset)?;
                Ok((destination.write_one(&ZIP, &zip, &[])?, written))
            }
        }
    }
}

/// The files are in order of name and have no date, so the same dataset gives the same bytes.
fn zipped(dataset: &Dataset<'_>) -> Result<(Vec<u8>, Written)> {
    let files = Mutex::new(BTreeMap::new());
    let save = |name: &str, bytes: &[u8]| {
        files.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned(), bytes.to_vec());
        interrupt::CANCEL.check()
    };
    let (written, mut zip) =
        (dataset.write(&save, interrupt::CANCEL)?, ZipWriter::new(Cursor::new(Vec::new())));
    for (name, bytes) in files.into_inner().unwrap_or_else(PoisonError::into_inner) {
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(&bytes)?;
    }
    Ok((zip.finish()?.into_inner(), written))
}

/// The manifest and what it lists, less any file that the user has edited and any path that leads out of the folder.
fn own_files(folder: &Path) -> Vec<PathBuf> {
    let read = |name: &str| {
        Some((name.to_owned(), serde_json::from_slice(&fs::read(folder.join(name)).ok()?).ok()?))
    };
    let Some((name, Files { tests, other_files })) = MANIFESTS.into_iter().find_map(read) else {
        return Vec::new();
    };
    let unedited = other_files
        .into_iter()
        .filter(|(path, digest)| fs::read(folder.join(path)).is_ok_and(|bytes| sha256(&bytes) == *digest));
    let paths = [name]
        .into_iter()
        .chain(tests.into_iter().flat_map(|test| [test.input, test.answer]))
        .chain(unedited.map(|(path, _)| path));
    paths
        .map(PathBuf::from)
        .filter(|path| path.components().all(|part| matches!(part, Component::Normal(_))))
        .collect()
}
