//! Putting a dataset in place all at once, so that an interrupted command leaves no half-written set.

use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail};
use jailbreak_fuzz::dataset::{Dataset, DatasetManifest, MANIFESTS, listed_files, sha256};
use jailbreak_harness::Error;
use tempfile::TempDir;

use crate::interrupt;
use crate::output::folder::{Folder, staging_in};

/// A hidden folder on the same file system as the dataset's.
pub struct Stage {
    folder: TempDir,
    target: PathBuf,
}

impl Stage {
    pub fn new(target: &Path) -> Result<Self> {
        let parent = if target.exists() { target } else { target.parent().unwrap_or(target) };
        let parent = Path::new(".").join(parent);
        fs::create_dir_all(&parent)
            .with_context(|| format!("cannot create the folder {}", parent.display()))?;
        Ok(Self { folder: staging_in(&parent)?, target: target.into() })
    }

    pub fn publish(self, dataset: &Dataset) -> Result<DatasetManifest> {
        let staged = self.folder.path();
        let manifest = dataset.write(&|name, bytes| {
            interrupt::CANCEL.check()?;
            write_in(staged, name, |path| fs::write(path, bytes))
                .map_err(|error| Error::System(format!("cannot write {name}: {error}")))
        })?;
        let failed = || format!("cannot move the dataset to {}", self.target.display());
        if !self.target.exists() {
            fs::rename(staged, &self.target).with_context(failed)?;
            return Ok(manifest);
        }

        // The folder may hold other things, so the files move one by one. The manifest goes first and comes last.
        let (old, new) = (files_of(&self.target).unwrap_or_default(), files_of(staged).with_context(failed)?);
        if let Some(name) = new.iter().find(|name| self.target.join(name).exists() && !old.contains(name)) {
            bail!(
                "{} is your own or has your edits, and would be overwritten; move it first",
                self.target.join(name).display()
            );
        }
        Folder::existing(&self.target).remove(old.into_iter().rev(), &[])?;
        for name in new {
            write_in(&self.target, &name, |path| fs::rename(staged.join(&name), path))
                .with_context(failed)?;
        }
        Ok(manifest)
    }
}

fn write_in(
    folder: &Path,
    name: impl AsRef<Path>,
    write: impl Fn(&Path) -> std::io::Result<()>,
) -> std::io::Result<()> {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap_or(folder))?;
    write(&path)
}

/// What the manifest in `folder` lists, and then the manifest. A file that was edited is no longer ours, and a path
/// that leads out of the folder never was.
fn files_of(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let name =
        MANIFESTS.into_iter().find(|name| folder.join(name).is_file()).ok_or(std::io::ErrorKind::NotFound)?;
    let is_ours = |(path, digest): &(String, Option<String>)| {
        Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
            && digest
                .as_ref()
                .is_none_or(|digest| fs::read(folder.join(path)).is_ok_and(|bytes| sha256(&bytes) == *digest))
    };
    let listed = listed_files(&fs::read(folder.join(name))?)?.into_iter().filter(is_ours);
    Ok(listed.map(|(path, _)| path.into()).chain([name.into()]).collect())
}
