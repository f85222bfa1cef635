//! Noticing that a user's file has changed while it is in use.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use crate::Error;

/// A file's length and times, which are cheap enough to check after every use.
#[derive(Clone, Debug)]
pub struct Fingerprint {
    pub path: PathBuf,
    /// `None` if there was no such file.
    size_and_times: Option<SizeAndTimes>,
}

impl Fingerprint {
    /// The fingerprint of the file as it is now. It need not exist.
    pub fn read(path: &Path) -> Self {
        Self {
            path: path.into(),
            size_and_times: SizeAndTimes::read(path),
        }
    }

    /// Those of the file at `path`, or of all the files under it. They do not
    /// depend on the folder that it is named from.
    pub fn all_at(path: &Path) -> Vec<Self> {
        let root = path.canonicalize().unwrap_or_else(|_| path.into());
        let entries = WalkDir::new(root).follow_links(true).sort_by_file_name();
        let files = entries
            .into_iter()
            .flatten()
            .filter(|entry| entry.file_type().is_file());
        files.map(|file| Self::read(file.path())).collect()
    }

    /// Fails if the file has been edited, replaced or removed.
    pub fn check(&self) -> Result<(), Error> {
        if SizeAndTimes::read(&self.path) == self.size_and_times {
            Ok(())
        } else {
            Err(Error::Changed(self.path.display().to_string()))
        }
    }
}

/// A time is `None` if the file system does not keep it.
#[derive(Clone, Debug, PartialEq, Eq)]
struct SizeAndTimes {
    bytes: u64,
    modified: Option<SystemTime>,
    created: Option<SystemTime>,
}

impl SizeAndTimes {
    fn read(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            bytes: metadata.len(),
            modified: metadata.modified().ok(),
            created: metadata.created().ok(),
        })
    }
}

/// Whether another process would find the same file at `path`. It would not for
/// a pipe, or for a name of a descriptor.
pub fn is_ordinary_file(path: &Path) -> bool {
    let depends_on_process = ["/dev/stdin", "/dev/fd", "/proc"]
        .iter()
        .any(|special| path.starts_with(special));
    path.is_file() && !depends_on_process
}
