//! Keeping a build in the cache. It is used again only if every file that it
//! read or made has the same contents.

use std::fmt::Debug;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{fs, io};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::builder::Builder;
use super::product::Product;
use super::recipes;
use crate::cache::digest;
use crate::language::ToolKind;
use crate::{Cache, ProgramFolder};

/// The file in which a [`CacheEntry`] is stored.
const MANIFEST: &str = "build.json";

/// The folder of an entry that holds a copy of the build folder.
const FILES: &str = "files";

/// What an entry holds. `P` is a [`Product`], or a reference to one.
#[derive(Serialize, Deserialize)]
struct CacheEntry<P> {
    product: P,
    /// The files of the build folder, relative to it, and then the
    /// dependencies, each with its digest. The paths of those are absolute, so
    /// joining one to a folder leaves it as it is.
    digests: Vec<(PathBuf, String)>,
}

/// Everything that a build depends on, but for its dependencies. `None` if it
/// must not be cached.
pub(super) fn key(builder: &mut Builder<'_>) -> Option<String> {
    let is_compiled = builder.source.language.tool_kind == ToolKind::Compiler;
    let is_one_file = builder
        .source
        .folder
        .as_ref()
        .is_none_or(ProgramFolder::has_one_source);
    if !is_compiled || !is_one_file || !builder.toolchain.is_tracked() {
        return None;
    }
    // If this fails, so will the build, which gives the better message.
    let hidden_inputs = recipes::hidden_inputs(builder).ok()?;
    let source = &builder.source;
    let parts: &[&dyn Debug] = &[
        &env!("CARGO_PKG_VERSION"),
        &recipes::VERSION,
        &source.language,
        &source.home,
        &source.path.file_name(),
        &digest(&source.bytes),
        &source.folder,
        &source.header_folders,
        &source.standard,
        &source.takes_user_flags,
        &source.has_judge_macro,
        &builder.instrumentation,
        &builder.toolchain.identity(),
        &hidden_inputs,
    ];
    Some(format!("build {parts:?}"))
}

/// Keeps the build in `folder`, which began at `start`.
pub(super) fn save(cache: &Cache, key: &str, folder: &Path, product: &Product, start: SystemTime) {
    cache.put(key, |entry| {
        let manifest = CacheEntry {
            product,
            digests: read_digests(folder, &product.dependencies)?,
        };
        check_unchanged_since(start, &product.dependencies)?;
        manifest.copy_build_files(folder, &entry.join(FILES))?;
        fs::write(entry.join(MANIFEST), serde_json::to_vec(&manifest)?)
    });
}

/// Copies a build into `folder`, so that it survives the removal of the cache.
pub(super) fn restore(cache: &Cache, key: &str, folder: &Path) -> Option<Product> {
    let entry = cache.get(key)?;
    let json = fs::read(entry.join(MANIFEST)).ok()?;
    let manifest: CacheEntry<Product> = serde_json::from_slice(&json).ok()?;
    let files = entry.join(FILES);
    if !manifest.is_intact(&files) {
        return None;
    }
    manifest.copy_build_files(&files, folder).ok()?;
    Some(manifest.product)
}

impl<P> CacheEntry<P> {
    /// Whether the dependencies, and the build's files in `folder`, still have
    /// their digests.
    fn is_intact(&self, folder: &Path) -> bool {
        self.digests.iter().all(|(name, expected)| {
            fs::read(folder.join(name)).is_ok_and(|bytes| digest(bytes) == *expected)
        })
    }

    /// Copies all but the dependencies.
    fn copy_build_files(&self, from: &Path, to: &Path) -> io::Result<()> {
        for (name, _) in &self.digests {
            if name.is_relative() {
                let target = to.join(name);
                fs::create_dir_all(target.parent().unwrap_or(to))?;
                fs::copy(from.join(name), target)?;
            }
        }
        Ok(())
    }
}

fn read_digests(folder: &Path, dependencies: &[PathBuf]) -> io::Result<Vec<(PathBuf, String)>> {
    let mut names = relative_file_paths(folder);
    names.extend_from_slice(dependencies);
    let mut digests = Vec::new();
    for name in names {
        let bytes = fs::read(folder.join(&name))?;
        digests.push((name, digest(bytes)));
    }
    Ok(digests)
}

fn relative_file_paths(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .filter_map(|file| file.path().strip_prefix(folder).ok().map(PathBuf::from))
        .collect()
}

fn check_unchanged_since(start: SystemTime, dependencies: &[PathBuf]) -> io::Result<()> {
    for dependency in dependencies {
        if dependency.metadata()?.modified()? >= start {
            return Err(io::Error::other(
                "the compiler may have read an earlier version",
            ));
        }
    }
    Ok(())
}
