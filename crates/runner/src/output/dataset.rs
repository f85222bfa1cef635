//! A dataset's folder.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Result;
use jailbreak_fuzz::dataset::{Dataset, DatasetManifest, Format, MANIFESTS, listed_files, sha256};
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
    let read = |name: &'static str| Some((name, listed_files(&fs::read(folder.join(name)).ok()?).ok()?));
    let Some((manifest, listed)) = MANIFESTS.into_iter().find_map(read) else { return Vec::new() };
    let is_own = |(path, digest): &(String, Option<String>)| {
        let is_unedited =
            |digest: &String| fs::read(folder.join(path)).is_ok_and(|bytes| sha256(&bytes) == *digest);
        Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
            && digest.as_ref().is_none_or(is_unedited)
    };
    [manifest.into()]
        .into_iter()
        .chain(listed.into_iter().filter(is_own).map(|(path, _)| path.into()))
        .collect()
}
