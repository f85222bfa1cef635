//! Which files in a folder are a run's.

use std::fs;
use std::path::{Path, PathBuf};

use jailbreak_files::digest::sha256_of_file;
use jailbreak_files::{Contents, Ownership, Writer};
use jailbreak_report::saved::{
    BREAKDOWN, FAILURES, MANIFEST, Manifest, RATIOS, REPORT, SLOWEST, SUMMARY, State, TIMINGS,
};

const FILES: [&str; 6] = [MANIFEST, TIMINGS, BREAKDOWN, SUMMARY, RATIOS, REPORT];

/// The name of a saved input is one of these, a case number and an extension.
const SAVED_INPUT_PREFIXES: [&str; 3] = ["case-", "file-", "part-"];

/// The files of a run. `writer` is `run` or `merge`.
pub(super) fn written_by(writer: Writer) -> Contents {
    let ownership = Ownership::RecordOr(writer, unrecorded_files);
    Contents::new("jailbreak-run-", &FILES, ownership)
}

/// The files of a run that has no entry in the record, less its timings if
/// `run.json` shows that they were edited.
fn unrecorded_files(folder: &Path) -> Vec<PathBuf> {
    let Ok(manifest) = Manifest::load(&folder.join(MANIFEST)) else {
        return Vec::new();
    };
    let mut names = files_in(folder);
    if has_edited_timings(folder, &manifest) {
        names.retain(|name| name != Path::new(TIMINGS));
    }
    names
}

fn has_edited_timings(folder: &Path, manifest: &Manifest) -> bool {
    // A run that is under way may have added rows since it took the digest.
    if manifest.state == State::Running {
        return false;
    }
    let Some(recorded) = &manifest.timings_sha256 else {
        return false;
    };
    sha256_of_file(&folder.join(TIMINGS)).is_ok_and(|actual| actual != *recorded)
}

/// The files in `folder` that are named like those of a run.
pub(super) fn files_in(folder: &Path) -> Vec<PathBuf> {
    let mut names = Vec::from(FILES.map(PathBuf::from));
    names.extend(saved_inputs(folder, FAILURES));
    names.extend(saved_inputs(folder, SLOWEST));
    names.retain(|name| folder.join(name).is_file());
    names
}

/// The inputs and answers that a run has saved in a `subfolder` of `folder`.
fn saved_inputs(folder: &Path, subfolder: &str) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder.join(subfolder)) else {
        return Vec::new();
    };
    entries
        .flatten()
        .map(|entry| entry.file_name())
        .filter(|name| name.to_str().is_some_and(is_saved_input))
        .map(|name| Path::new(subfolder).join(name))
        .collect()
}

fn is_saved_input(name: &str) -> bool {
    let Some((stem, "in" | "ans")) = name.split_once('.') else {
        return false;
    };
    SAVED_INPUT_PREFIXES
        .iter()
        .filter_map(|prefix| stem.strip_prefix(prefix))
        .any(|number| number.parse::<u64>().is_ok())
}
