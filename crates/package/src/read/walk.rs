//! Listing the files under a user's folder, so that none which matters is left
//! out in silence.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use jailbreak_files::file::HIDDEN;
use jailbreak_files::input;
use walkdir::{DirEntry, WalkDir};

/// The folders of a problem package whose files are broken on purpose.
const INVALID_TEST_FOLDERS: [&str; 6] = [
    "invalid_input",
    "invalid_inputs",
    "invalid_answer",
    "invalid_answers",
    "invalid_output",
    "invalid_outputs",
];

/// How macOS, editors and this program start the names of the files that they
/// keep beside the user's own.
const BY_PRODUCT_PREFIXES: [&str; 3] = ["._", ".#", HIDDEN];

/// The files under a folder, and messages about what was left out.
#[derive(Default)]
pub struct Walk {
    /// In order of name.
    pub files: Vec<PathBuf>,
    /// What was left out though it may have been meant. A command that has any
    /// does not exit 0.
    pub doubts: Vec<String>,
    /// What was left out because it is not meant.
    pub notes: Vec<String>,
}

/// Lists the files anywhere under `folder`, following links. A hidden file is
/// listed only if `is_wanted`, and a hidden folder is not entered.
pub fn files_in(folder: &Path, is_wanted: fn(&Path) -> bool) -> Result<Walk> {
    let mut walk = Walk::default();
    let mut files = Vec::new();
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| walk.admits(entry, is_wanted));
    for entry in entries {
        let entry = match entry {
            Ok(entry) => entry,
            // Editors mark a file as open with a hidden link to nowhere.
            Err(error) if error.path().is_some_and(is_by_product) => continue,
            Err(error) => {
                let context = format!("cannot list {}", input::name(folder));
                return Err(anyhow!("{error}").context(context));
            }
        };
        if !entry.file_type().is_dir() {
            files.push(entry.into_path());
        } else if jailbreak_files::is_half_done(entry.path()) {
            // Recovery moves files, so the listing starts again.
            jailbreak_files::recover(entry.path())?;
            return files_in(folder, is_wanted);
        }
    }
    Ok(Walk { files, ..walk })
}

impl Walk {
    /// Whether to list a file or enter a folder. If it leaves out a folder with
    /// a wanted file in it, it records why.
    fn admits(&mut self, entry: &DirEntry, is_wanted: fn(&Path) -> bool) -> bool {
        let path = entry.path();
        if is_by_product(path) {
            return false;
        }
        let name = lower_name(path);
        let is_hidden = name.starts_with('.');
        if !entry.file_type().is_dir() {
            return !is_hidden || is_wanted(path);
        }
        if !is_hidden && !INVALID_TEST_FOLDERS.contains(&name.as_str()) {
            return true;
        }

        if holds_any(path, is_wanted) {
            let folder = input::name(path);
            if is_hidden {
                self.doubts
                    .push(format!("skipped {folder}, because it is hidden"));
            } else {
                self.notes
                    .push(format!("skipped {folder}, because it holds invalid tests"));
            }
        }
        false
    }
}

fn holds_any(folder: &Path, is_wanted: fn(&Path) -> bool) -> bool {
    let mut entries = WalkDir::new(folder).into_iter().flatten();
    entries.any(|entry| is_wanted(entry.path()))
}

/// Whether some tool made this beside the user's own files.
pub(crate) fn is_by_product(path: &Path) -> bool {
    let name = lower_name(path);
    name == "__pycache__"
        || BY_PRODUCT_PREFIXES
            .iter()
            .any(|prefix| name.starts_with(prefix))
}

/// The last part of `path`, in lower case.
pub fn lower_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default();
    name.to_string_lossy().to_lowercase()
}
