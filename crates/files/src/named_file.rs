//! A result that goes to one file which the user has named. Its folder is the
//! user's and gets no record, so the file's digest is kept in the cache.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use jailbreak_harness::Cache;
use memchr::memmem;

use crate::digest::sha256;
use crate::file;
use crate::record::Record;
use crate::writer::Writer;

/// The file within a cache entry that holds the digest.
const DIGEST_FILE: &str = "sha256";

/// Fails if `path` exists, unless `force` is set and it is an unedited result
/// of `writer`.
pub fn refuse_existing(path: &Path, writer: Writer, force: bool) -> Result<()> {
    let Ok(canonical) = path.canonicalize() else {
        return Ok(());
    };
    let folder = canonical.parent().unwrap_or(&canonical);
    let name = Path::new(canonical.file_name().unwrap_or_default());
    let record = Record::load(folder);
    let recorded_writer = record.writer_of(name);

    if recorded_writer.is_some_and(|other| other != writer) {
        bail!(
            "{} is part of another command's results; choose another name",
            path.display()
        );
    }
    if !force {
        bail!("{} exists; add --force to replace it", path.display());
    }
    if recorded_writer.is_some() {
        return record.refuse_edited(folder, name);
    }
    if canonical.is_file() && !is_own(&canonical, writer)? {
        bail!(
            "{} is your own or has your edits, and would be overwritten; move \
             it first",
            path.display()
        );
    }
    Ok(())
}

/// Writes the file, and keeps its digest: in its folder's record if that lists
/// it, and otherwise in the cache.
pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Ok(canonical) = path.canonicalize()
        && let Some(folder) = canonical.parent()
        && let Some(name) = canonical.file_name()
    {
        let record = Record::load(folder);
        if let Some(writer) = record.writer_of(name.as_ref()) {
            return record.write(writer, folder, name.as_ref(), bytes);
        }
    }
    file::write(path, bytes)?;
    cache_digest(path, bytes);
    Ok(())
}

/// Whether a file is empty, or is an unedited result of `writer`.
fn is_own(canonical: &Path, writer: Writer) -> Result<bool> {
    let bytes =
        fs::read(canonical).with_context(|| format!("cannot read {}", canonical.display()))?;
    let is_result = match cached_digest(canonical) {
        Some(digest) => digest == sha256(&bytes),
        // The cache may have been cleared since the file was written.
        None => has_marker(&bytes, writer),
    };
    Ok(bytes.is_empty() || is_result)
}

fn has_marker(bytes: &[u8], writer: Writer) -> bool {
    writer
        .marker()
        .is_some_and(|marker| memmem::find(bytes, marker.as_bytes()).is_some())
}

fn cached_digest(canonical: &Path) -> Option<String> {
    Cache::of_user()?.get_text(&cache_key(canonical), DIGEST_FILE)
}

fn cache_digest(path: &Path, bytes: &[u8]) {
    if let Some(cache) = Cache::of_user()
        && let Ok(canonical) = path.canonicalize()
    {
        cache.put_text(&cache_key(&canonical), DIGEST_FILE, &sha256(bytes));
    }
}

fn cache_key(canonical: &Path) -> String {
    format!("written {}", canonical.display())
}
