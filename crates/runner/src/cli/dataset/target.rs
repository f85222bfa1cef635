//! A dataset's folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use jailbreak_fuzz::dataset::{Dataset, Files, Format, MANIFESTS, Written};
use jailbreak_harness::Error;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::interrupt;
use jailbreak_files::Writer;
use jailbreak_files::file::{has_digest, unedited_tests};
use jailbreak_files::{Contents, Destination, Folder, Ownership};
use jailbreak_files::{named_file, seal};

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
        // The package tools accept only letters and digits in the folder's
        // name.
        let stem = if format.has_statement() {
            "jailbreak"
        } else {
            "jailbreak-dataset-"
        };
        match &destination.path {
            Some(path) if format == Format::Domjudge && destination.names_file(&ZIP) => {
                named_file::refuse_existing(path, Writer::Dataset, destination.force)?;
                Ok(Self::Zip(destination))
            }
            _ if format == Format::Domjudge => {
                let contents = Contents::new(stem, &ZIP, Ownership::Record(Writer::Dataset));
                Ok(Self::Folder(Box::new(destination.claim(contents, inputs)?)))
            }
            _ => {
                let manifest = if format.manifest() == MANIFESTS[0] {
                    &MANIFESTS[..1]
                } else {
                    &MANIFESTS[1..]
                };
                let contents = Contents::new(stem, manifest, Ownership::Manifest(own_files));
                Ok(Self::Folder(Box::new(destination.claim(contents, inputs)?)))
            }
        }
    }

    /// Returns the folder or the zip as well.
    pub fn write(self, dataset: &Dataset<'_>) -> Result<(PathBuf, Written)> {
        match self {
            Self::Folder(mut folder) if dataset.format != Format::Domjudge => {
                let save = |name: &str, bytes: &[u8]| {
                    interrupt::CANCEL.check()?;
                    let written = if MANIFESTS.contains(&name) {
                        seal::sealed(bytes)
                            .map_err(Into::into)
                            .and_then(|bytes| folder.write(name, &bytes))
                    } else {
                        folder.write(name, bytes)
                    };
                    written
                        .map(drop)
                        .map_err(|error| Error::System(format!("{error:#}")))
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
                Ok((
                    destination.write_one(Writer::Dataset, &ZIP, &zip, &[])?,
                    written,
                ))
            }
        }
    }
}

/// The files are in order of name and have no date, so the same dataset gives
/// the same bytes.
fn zipped(dataset: &Dataset<'_>) -> Result<(Vec<u8>, Written)> {
    let files = Mutex::new(BTreeMap::new());
    let save = |name: &str, bytes: &[u8]| {
        files
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(name.to_owned(), bytes.to_vec());
        interrupt::CANCEL.check()
    };
    let (written, mut zip) = (
        dataset.write(&save, interrupt::CANCEL)?,
        ZipWriter::new(Cursor::new(Vec::new())),
    );
    let mut folders = BTreeSet::new();
    for (name, bytes) in files.into_inner().unwrap_or_else(PoisonError::into_inner) {
        // DOMjudge finds a submission that is a folder only by that folder's
        // own entry.
        for (end, _) in name.match_indices('/') {
            if folders.insert(name[..end].to_owned()) {
                zip.add_directory(&name[..end], SimpleFileOptions::DEFAULT)?;
            }
        }
        zip.start_file(name, SimpleFileOptions::DEFAULT)?;
        zip.write_all(&bytes)?;
    }
    Ok((zip.finish()?.into_inner(), written))
}

/// The manifest and what it lists, less what the user has edited.
fn own_files(folder: &Path) -> Vec<PathBuf> {
    let read = |name: &'static str| {
        let bytes = fs::read(folder.join(name)).ok()?;
        let files: Files = serde_json::from_slice(&bytes).ok()?;
        Some(((!seal::is_broken(&bytes)).then_some(name), files))
    };
    let Some((manifest, Files { tests, other_files })) = MANIFESTS.into_iter().find_map(read)
    else {
        return Vec::new();
    };
    let tests = tests
        .into_iter()
        .map(|test| [(test.input, test.sha256), (test.answer, test.answer_sha256)]);
    let others = other_files
        .into_iter()
        .filter(|(name, digest)| has_digest(folder, name.as_ref(), digest));
    let others = others.map(|(name, _)| PathBuf::from(name));
    manifest
        .map(PathBuf::from)
        .into_iter()
        .chain(unedited_tests(folder, tests))
        .chain(others)
        .collect()
}
