//! Finding the tests in a folder.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::{DirEntry, WalkDir};

use super::files::name;

/// `paths`, with each folder replaced by the inputs anywhere under it, in order of name. Links are followed.
///
/// Those are its `.in` files, or its `.txt` files if it has none. `note` is told of any that are left out on purpose.
pub fn inputs(paths: &[PathBuf], mut note: impl FnMut(String)) -> Result<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() {
            inputs.extend(inputs_in(path, &mut note)?);
        } else {
            inputs.push(path.clone());
        }
    }
    Ok(inputs)
}

/// The answer files that belong to `input`.
pub fn answers(input: &Path) -> impl Iterator<Item = PathBuf> {
    let candidates = ["ans", "out"].into_iter().map(|ending| input.with_extension(ending));
    candidates.filter(move |path| path != input && path.symlink_metadata().is_ok())
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

fn inputs_in(folder: &Path, note: &mut impl FnMut(String)) -> Result<Vec<PathBuf>> {
    let is_kept = |entry: &DirEntry| {
        // A problem package keeps inputs that are broken on purpose under `invalid_input` and the like.
        let mut reasons = [(".", "it is hidden"), ("invalid_", "its name marks it as invalid")].into_iter();
        let Some((_, reason)) =
            reasons.find(|(start, _)| entry.file_name().to_string_lossy().starts_with(start))
        else {
            return true;
        };
        if WalkDir::new(entry.path()).into_iter().flatten().any(|inner| has_extension(inner.path(), "in")) {
            note(format!("skipped {}, because {reason}", name(entry.path())));
        }
        false
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_kept)
    {
        match entry {
            // Editors mark a file as open with a hidden link to nowhere.
            Err(error)
                if error
                    .path()
                    .and_then(Path::file_name)
                    .is_some_and(|name| name.as_encoded_bytes().starts_with(b".#")) => {}
            entry => files.push(
                entry
                    .map_err(|error| anyhow::anyhow!("{error}"))
                    .with_context(|| format!("cannot list {}", name(folder)))?,
            ),
        }
    }
    let with = |extension: &'static str| {
        files.iter().filter(move |file| !file.file_type().is_dir() && has_extension(file.path(), extension))
    };
    let Some(extension) = ["in", "txt"].into_iter().find(|extension| with(extension).next().is_some()) else {
        bail!("{} holds no .in or .txt files; name the inputs one by one", name(folder));
    };
    Ok(with(extension).map(|file| file.path().into()).collect())
}
