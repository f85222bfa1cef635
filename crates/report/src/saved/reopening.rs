//! Reading many files side by side, whatever the limit on open files.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use jailbreak_harness::Fingerprint;

/// A regular file that is open only during each read.
pub(super) struct Reopening {
    path: PathBuf,
    /// Detects a file that was changed or replaced between two reads.
    fingerprint: Fingerprint,
    offset: u64,
}

impl Reopening {
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.into(),
            fingerprint: Fingerprint::read(path),
            offset: 0,
        }
    }
}

impl Read for Reopening {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = File::open(&self.path)?;
        file.seek(SeekFrom::Start(self.offset))?;
        let length = file.read(buffer)?;
        self.offset += length as u64;
        self.fingerprint.check().map_err(io::Error::other)?;
        Ok(length)
    }
}
