//! A result that goes to one file which the user has named. Its folder is the user's, so its digest is kept in the cache.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};
use jailbreak_fuzz::dataset::sha256;
use jailbreak_harness::Cache;

use super::file;
use super::record::{Record, Writer};
use crate::input::files;

const DIGEST: &str = "sha256";

fn key(canonical: &Path) -> String {
    format!("written {}", canonical.display())
}

/// Fails if `path` exists, unless `force` is set and it is neither another command's nor an edited result.
pub(super) fn refuse_existing(path: &Path, writer: Writer, force: bool) -> Result<()> {
    let Ok(canonical) = path.canonicalize() else { return Ok(()) };
    let folder = canonical.parent().unwrap_or(&canonical);
    let name = Path::new(canonical.file_name().unwrap_or_default());
    let record = Record::of_folder(folder);
    if record.writer_of(name).is_some_and(|other| other != writer) {
        bail!("{} is part of another command's results; choose another name", path.display());
    } else if !force {
        bail!("{} exists; add --force to replace it", path.display());
    }
    let entry = Cache::of_user().and_then(|cache| cache.get(&key(&canonical)));
    if let Some(written) = entry.and_then(|entry| fs::read_to_string(entry.join(DIGEST)).ok())
        && record.writer_of(name).is_none()
        && files::sha256(&canonical)? != written
    {
        bail!("{} has your edits, and would be overwritten; move it first", path.display());
    }
    record.refuse_edited(writer, folder, name)
}

pub(super) fn write(path: &Path, writer: Writer, bytes: &[u8]) -> Result<()> {
    let canonical = path.canonicalize().ok();
    if let Some((folder, name)) = canonical.as_ref().and_then(|path| path.parent().zip(path.file_name())) {
        let record = Record::of_folder(folder);
        if record.writer_of(name.as_ref()).is_some() {
            return record.rewrite(writer, folder, name.as_ref(), bytes);
        }
    }
    file::write(path, bytes)?;
    if let (Some(cache), Ok(canonical)) = (Cache::of_user(), path.canonicalize()) {
        cache.put(&key(&canonical), |entry| fs::write(entry.join(DIGEST), sha256(bytes)));
    }
    Ok(())
}
