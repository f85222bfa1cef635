//! A dataset as one zip.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;

use anyhow::Result;
use flate2::Compression;
use flate2::write::DeflateEncoder;
use jailbreak_batch::interrupt;
use jailbreak_fuzz::dataset::{Dataset, Publishable, Written};
use jailbreak_harness::Lock;
use jailbreak_package::write::is_script;
use rawzip::time::UtcDateTime;
use rawzip::{CompressionMethod, ZipArchiveWriter};

/// The start of 1980, which is the earliest time that a zip can hold.
const UNIX_TIME: i64 = 315_532_800;

// Unix modes, with the type of file.
const FOLDER_MODE: u32 = 0o040_755;
const SCRIPT_MODE: u32 = 0o100_755;
const FILE_MODE: u32 = 0o100_644;

type Archive = ZipArchiveWriter<Vec<u8>>;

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

/// The files are in order of name and have a fixed date, so the same dataset gives
/// the same bytes.
fn compress(files: BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    let mut zip = Archive::new(Vec::new());
    let mut folders = BTreeSet::new();
    for (name, bytes) in files {
        // DOMjudge finds a submission that is a folder only by that folder's
        // own entry.
        for (slash, _) in name.match_indices('/') {
            let folder = &name[..=slash];
            if folders.insert(folder.to_owned()) {
                add_folder(&mut zip, folder)?;
            }
        }
        add_file(&mut zip, &name, &bytes)?;
    }
    Ok(zip.finish()?)
}

fn add_folder(zip: &mut Archive, name: &str) -> Result<()> {
    zip.new_dir(name)
        .last_modified(UtcDateTime::from_unix(UNIX_TIME))
        .unix_permissions(FOLDER_MODE)
        .create()?;
    Ok(())
}

fn add_file(zip: &mut Archive, name: &str, bytes: &[u8]) -> Result<()> {
    let mode = if is_script(name) {
        SCRIPT_MODE
    } else {
        FILE_MODE
    };
    let (mut entry, config) = zip
        .new_file(name)
        .last_modified(UtcDateTime::from_unix(UNIX_TIME))
        .unix_permissions(mode)
        .compression_method(CompressionMethod::DEFLATE)
        .start()?;
    let mut writer = config.wrap(DeflateEncoder::new(&mut entry, Compression::default()));
    writer.write_all(bytes)?;
    let (encoder, descriptor) = writer.finish()?;
    encoder.finish()?;
    entry.finish(descriptor)?;
    Ok(())
}
