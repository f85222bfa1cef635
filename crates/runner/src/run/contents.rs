//! Which files in a folder are a run's.

use std::fs;
use std::path::{Path, PathBuf};

use jailbreak_files::digest::sha256_of_file;
use jailbreak_report::saved::{
    BREAKDOWN, FAILURES, MANIFEST, Manifest, REPORT, SLOWEST, SUMMARY, State, TIMINGS,
};

use jailbreak_files::{Contents, Ownership, Writer};

const FILES: [&str; 5] = [MANIFEST, TIMINGS, BREAKDOWN, SUMMARY, REPORT];

/// `writer` is `run` or `merge`.
pub(super) fn of_writer(writer: Writer) -> Contents {
    Contents::new(
        "jailbreak-run-",
        &FILES,
        Ownership::RecordOr(writer, unrecorded_files),
    )
}

/// The files of a run that has no entry in the record, less its timings if
/// `run.json` shows that they were edited.
fn unrecorded_files(folder: &Path) -> Vec<PathBuf> {
    let Ok(manifest) = Manifest::load(&folder.join(MANIFEST)) else {
        return Vec::new();
    };
    let mut names = files_in(folder);
    if let Some(digest) = manifest
        .timings_sha256
        .filter(|_| manifest.state != State::Running)
        && sha256_of_file(&folder.join(TIMINGS)).is_ok_and(|actual| actual != digest)
    {
        names.retain(|name| name != Path::new(TIMINGS));
    }
    names
}

/// The files in `folder` that are named like those of a run.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let names = FILES
        .into_iter()
        .map(PathBuf::from)
        .chain(saved_inputs(folder));
    names.filter(|name| folder.join(name).is_file()).collect()
}

/// The inputs that a run has saved in `folder`.
fn saved_inputs(folder: &Path) -> Vec<PathBuf> {
    let is_saved_input = |name: &str| {
        let number = ["case-", "file-", "part-"]
            .iter()
            .find_map(|kind| name.strip_prefix(kind)?.split_once('.'));
        number.is_some_and(|(number, ending)| {
            number.parse::<u64>().is_ok() && ["in", "ans"].contains(&ending)
        })
    };
    let of_kind = |kind: &'static str| {
        let names = fs::read_dir(folder.join(kind))
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.file_name());
        names
            .filter(|name| name.to_str().is_some_and(is_saved_input))
            .map(|name| Path::new(kind).join(name))
    };
    [FAILURES, SLOWEST].into_iter().flat_map(of_kind).collect()
}
