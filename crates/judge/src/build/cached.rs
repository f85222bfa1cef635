//! Keeping a build in the cache. It is used again only if every file that it
//! read or made has the same contents.

use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::Product;
use crate::Cache;
use crate::cache::digest;

const MANIFEST: &str = "build.json";
const FILES: &str = "files";

#[derive(Serialize, Deserialize)]
struct Manifest<P> {
    product: P,
    /// The files of the build folder, relative to it, and then the
    /// dependencies, each with its digest.
    digests: Vec<(PathBuf, String)>,
}

fn copy_files<'a>(
    names: impl Iterator<Item = &'a PathBuf>,
    from: &Path,
    to: &Path,
) -> io::Result<()> {
    names
        .filter(|name| name.is_relative())
        .try_for_each(|name| {
            let target = to.join(name);
            fs::create_dir_all(target.parent().unwrap_or(to))?;
            fs::copy(from.join(name), target).map(drop)
        })
}

/// Keeps the build in `folder`, which began at `start`.
pub(super) fn save(cache: &Cache, key: &str, folder: &Path, product: &Product, start: SystemTime) {
    cache.put(key, |entry| {
        let made = WalkDir::new(folder)
            .into_iter()
            .flatten()
            .filter(|file| file.file_type().is_file());
        let mut names: Vec<PathBuf> = made
            .filter_map(|file| Some(file.path().strip_prefix(folder).ok()?.into()))
            .collect();
        names.extend(product.dependencies.iter().cloned());
        let digests = names
            .iter()
            .map(|name| Ok((name.clone(), digest(fs::read(folder.join(name))?))));
        let manifest = Manifest {
            product,
            digests: digests.collect::<io::Result<_>>()?,
        };
        for dependency in &product.dependencies {
            if dependency.metadata()?.modified()? >= start {
                return Err(io::Error::other(
                    "the compiler may have read an earlier version",
                ));
            }
        }
        copy_files(names.iter(), folder, &entry.join(FILES))?;
        fs::write(entry.join(MANIFEST), serde_json::to_vec(&manifest)?)
    });
}

/// Copies a build into `folder`, so that it survives the removal of the cache.
pub(super) fn restore(cache: &Cache, key: &str, folder: &Path) -> Option<Product> {
    let entry = cache.get(key)?;
    let manifest: Manifest<Product> =
        serde_json::from_slice(&fs::read(entry.join(MANIFEST)).ok()?).ok()?;
    let files = entry.join(FILES);
    let is_intact = |(name, old): &(PathBuf, String)| {
        fs::read(files.join(name)).is_ok_and(|bytes| digest(bytes) == *old)
    };
    manifest.digests.iter().all(is_intact).then_some(())?;
    copy_files(
        manifest.digests.iter().map(|(name, _)| name),
        &files,
        folder,
    )
    .ok()?;
    Some(manifest.product)
}
