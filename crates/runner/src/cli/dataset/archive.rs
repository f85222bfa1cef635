//! A dataset as one zip.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{Cursor, Write};

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_fuzz::dataset::{Dataset, Publishable, Written};
use jailbreak_harness::Lock;
use jailbreak_package::write::is_script;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// Generates `dataset` in memory. Returns the bytes of the zip, and what it
/// holds.
pub fn build<P: Publishable>(dataset: &Dataset<'_, P>) -> Result<(Vec<u8>, Written<P>)> {
    let files = Lock::new(BTreeMap::new());
    let written = dataset.write(
        &|name, bytes| {
            files.lock().insert(name.to_owned(), bytes.to_vec());
            interrupt::CANCEL.check()
        },
        interrupt::CANCEL,
    )?;
    let files = files.into_inner();
    Ok((compress(files)?, written))
}

/// The files are in order of name and have no date, so the same dataset gives
/// the same bytes.
fn compress(files: BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut folders = BTreeSet::new();
    for (name, bytes) in files {
        // DOMjudge finds a submission that is a folder only by that folder's
        // own entry.
        for (slash, _) in name.match_indices('/') {
            let folder = &name[..slash];
            if folders.insert(folder.to_owned()) {
                zip.add_directory(folder, SimpleFileOptions::DEFAULT)?;
            }
        }
        let mut options = SimpleFileOptions::DEFAULT;
        if is_script(&name) {
            options = options.unix_permissions(0o755);
        }
        zip.start_file(name, options)?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
