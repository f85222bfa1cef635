//! Noticing that a user's file has changed while it is in use.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::Error;

/// A file's length and times, which are cheap enough to check after every use.
#[derive(Clone, Debug)]
pub struct Fingerprint {
    pub(crate) path: PathBuf,
    stamp: Option<SizeAndTimes>,
}

type SizeAndTimes = (u64, Option<SystemTime>, Option<SystemTime>);

fn stamp(path: &Path) -> Option<SizeAndTimes> {
    path.metadata()
        .ok()
        .map(|file| (file.len(), file.modified().ok(), file.created().ok()))
}

/// Whether another process would find the same file at `path`. It would not for
/// a pipe, or for a name of a descriptor.
pub fn is_ordinary_file(path: &Path) -> bool {
    path.is_file()
        && !["/dev/stdin", "/dev/fd", "/proc"]
            .iter()
            .any(|special| path.starts_with(special))
}

impl Fingerprint {
    pub fn read(path: &Path) -> Self {
        Self {
            path: path.into(),
            stamp: stamp(path),
        }
    }

    /// Fails if the file has been edited, replaced or removed.
    pub fn check(&self) -> Result<(), Error> {
        if stamp(&self.path) == self.stamp {
            Ok(())
        } else {
            Err(Error::Changed(self.path.display().to_string()))
        }
    }
}
