//! Adding to `timings.csv`, while keeping a digest of all that it holds.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};
use std::path::Path;

use sha2::{Digest, Sha256};

pub(super) struct TimingsFile {
    /// `None` after a failed write. A second try could repeat the bytes that
    /// the first did get out.
    file: Option<File>,
    hasher: Sha256,
}

impl TimingsFile {
    /// Opens the file to go on after its first `length` bytes, which `hasher`
    /// has been given. Anything after those is cut off.
    pub fn open(path: &Path, length: u64, hasher: Sha256) -> io::Result<Self> {
        // Windows does not let a file that is opened for appending be
        // truncated.
        let mut file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        file.set_len(length)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self {
            file: Some(file),
            hasher,
        })
    }

    /// Waits until the rows are on disk.
    pub fn sync(&self) -> io::Result<()> {
        self.file.as_ref().map_or(Ok(()), File::sync_all)
    }

    /// The SHA-256 of the whole file.
    pub fn digest(&self) -> String {
        hex::encode(self.hasher.clone().finalize())
    }
}

impl Write for TimingsFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Some(mut file) = self.file.take() else {
            return Err(io::Error::other("an earlier write failed"));
        };
        file.write_all(bytes)?;
        self.hasher.update(bytes);
        self.file = Some(file);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
