//! A result that goes to one file which the user has named. Its folder is the
//! user's, so its digest is kept in the cache.

use std::fs;
use std::path::Path;

use crate::digest::sha256;
use anyhow::{Context, Result, bail};
use jailbreak_harness::Cache;

use crate::file;
use crate::record::{Record, Writer};

const DIGEST: &str = "sha256";

fn key(canonical: &Path) -> String {
    format!("written {}", canonical.display())
}

/// Fails if `path` exists, unless `force` is set and it is an unedited result
/// of `writer`.
pub fn refuse_existing(path: &Path, writer: Writer, force: bool) -> Result<()> {
    let Ok(canonical) = path.canonicalize() else {
        return Ok(());
    };
    let folder = canonical.parent().unwrap_or(&canonical);
    let name = Path::new(canonical.file_name().unwrap_or_default());
    let record = Record::load(folder);
    match record.writer_of(name) {
        Some(other) if other != writer => {
            bail!(
                "{} is part of another command's results; choose another name",
                path.display()
            )
        }
        _ if !force => bail!("{} exists; add --force to replace it", path.display()),
        Some(_) => record.refuse_edited(folder, name),
        None if !canonical.is_file() || is_own(&canonical, writer)? => Ok(()),
        None => {
            bail!(
                "{} is your own or has your edits, and would be overwritten; move it first",
                path.display()
            )
        }
    }
}

/// The cache may have been cleared. A file that it does not know is judged by a
/// text that `writer` always writes.
fn is_own(canonical: &Path, writer: Writer) -> Result<bool> {
    let bytes =
        fs::read(canonical).with_context(|| format!("cannot read {}", canonical.display()))?;
    let entry = Cache::of_user().and_then(|cache| cache.get(&key(canonical)));
    let written = entry.and_then(|entry| fs::read_to_string(entry.join(DIGEST)).ok());
    let mark = match writer {
        Writer::Dataset => "domjudge-problem.ini",
        Writer::Compare => "solver,unit,family,pairs,ratio",
        _ => "<strong>jailbreak run</strong>",
    };
    let has_mark = || memchr::memmem::find(&bytes, mark.as_bytes()).is_some();
    Ok(bytes.is_empty() || written.map_or_else(has_mark, |digest| digest == sha256(&bytes)))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let canonical = path.canonicalize().ok();
    if let Some((folder, name)) = canonical
        .as_ref()
        .and_then(|path| path.parent().zip(path.file_name()))
    {
        let record = Record::load(folder);
        if let Some(writer) = record.writer_of(name.as_ref()) {
            return record.write(writer, folder, name.as_ref(), bytes);
        }
    }
    file::write(path, bytes)?;
    if let Some(cache) = Cache::of_user()
        && let Ok(canonical) = path.canonicalize()
    {
        cache.put(&key(&canonical), |entry| {
            fs::write(entry.join(DIGEST), sha256(bytes))
        });
    }
    Ok(())
}
