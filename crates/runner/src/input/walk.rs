//! Listing the files under a user's folder, so that none which matters is left
//! out in silence.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use walkdir::{DirEntry, WalkDir};

use jailbreak_files::input::name;

/// What a problem package calls its folders of files that are broken on
/// purpose, after `invalid_`.
const INVALID: [&str; 6] = ["input", "inputs", "answer", "answers", "output", "outputs"];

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

pub fn lower_name(path: &Path) -> String {
    path.file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// Files that macOS, editors, Python and this program keep beside the user's
/// own.
fn is_by_product(name: &str) -> bool {
    ["._", ".#", jailbreak_files::file::HIDDEN]
        .iter()
        .any(|start| name.starts_with(start))
        || name == "__pycache__"
}

/// Follows links. A hidden file is listed only if `is_wanted`, and a hidden
/// folder is not entered.
pub fn files_in(folder: &Path, is_wanted: fn(&Path) -> bool) -> Result<Walk> {
    let mut walk = Walk::default();
    let mut files = Vec::new();
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name();
    for entry in entries
        .into_iter()
        .filter_entry(|entry| walk.admits(entry, is_wanted))
    {
        match entry {
            // Editors mark a file as open with a hidden link to nowhere.
            Err(error)
                if error
                    .path()
                    .is_some_and(|path| is_by_product(&lower_name(path))) => {}
            Err(error) => {
                return Err(anyhow!("{error}"))
                    .with_context(|| format!("cannot list {}", name(folder)));
            }
            Ok(entry) if !entry.file_type().is_dir() => files.push(entry.into_path()),
            Ok(entry) if jailbreak_files::is_half_done(entry.path()) => {
                // Recovery moves files, so the listing starts again.
                jailbreak_files::recover(entry.path())?;
                return files_in(folder, is_wanted);
            }
            Ok(_) => {}
        }
    }
    Ok(Walk { files, ..walk })
}

impl Walk {
    /// Whether to list a file or enter a folder. Records why, if it leaves out
    /// a folder with a wanted file in it.
    fn admits(&mut self, entry: &DirEntry, is_wanted: fn(&Path) -> bool) -> bool {
        let path = entry.path();
        let own_name = lower_name(path);
        let is_hidden = own_name.starts_with('.');
        if is_by_product(&own_name) {
            return false;
        }
        if !entry.file_type().is_dir() {
            return !is_hidden || is_wanted(path);
        }
        let is_invalid = own_name
            .strip_prefix("invalid_")
            .is_some_and(|kind| INVALID.contains(&kind));
        if !is_hidden && !is_invalid {
            return true;
        }
        if WalkDir::new(path)
            .into_iter()
            .flatten()
            .any(|inner| is_wanted(inner.path()))
        {
            if is_hidden {
                self.doubts
                    .push(format!("skipped {}, because it is hidden", name(path)));
            } else {
                self.notes.push(format!(
                    "skipped {}, because it holds invalid tests",
                    name(path)
                ));
            }
        }
        false
    }
}
