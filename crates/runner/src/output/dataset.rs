//! A dataset's folder.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use jailbreak_fuzz::dataset::{Dataset, DatasetManifest, Format, MANIFESTS, sha256};
use jailbreak_harness::Error;

use super::folder::{Contents, Folder};
use crate::interrupt;

pub fn contents(format: Format) -> Contents {
    // The package tools accept only letters and digits in the folder's name.
    let stem = if format.is_package() { "jailbreak" } else { "jailbreak-dataset-" };
    Contents { other_files: own_files, ..Contents::new(stem, &[]) }
}

pub fn write(folder: &mut Folder, dataset: &Dataset) -> Result<DatasetManifest> {
    let manifest = dataset.write(&|name, bytes| {
        interrupt::CANCEL.check()?;
        folder.write(name, bytes).map(drop).map_err(|error| Error::System(format!("{error:#}")))
    })?;
    folder.commit().map(|()| manifest)
}

/// The manifest and what it lists, less any file that the user has edited and any path that leads out of the folder.
fn own_files(folder: &Path) -> Vec<PathBuf> {
    let read = |name: &str| {
        Some((name.to_owned(), serde_json::from_slice(&fs::read(folder.join(name)).ok()?).ok()?))
    };
    let Some((name, DatasetManifest { tests, other_files, .. })) = MANIFESTS.into_iter().find_map(read)
    else {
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
