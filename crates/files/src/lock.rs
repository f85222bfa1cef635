//! Keeping a second command out of a folder.

use std::fs::{File, TryLockError};
use std::path::Path;

use anyhow::{Context, Result, bail};
use jailbreak_judge::scratch::Scratch;
use same_file::Handle;

use crate::file::HIDDEN;

/// An exclusive lock on a folder. The system releases it if the process dies.
#[derive(Debug)]
pub struct Lock {
    /// Removes the lock's file. This field comes first, because the file must
    /// be gone before the lock on it is released.
    _path: Scratch,
    _file: Handle,
}

impl Lock {
    /// Fails if another command holds the lock.
    pub fn acquire(folder: &Path) -> Result<Self> {
        let path = folder.join(format!("{HIDDEN}lock"));
        loop {
            // Windows may refuse to truncate a file that is locked.
            let file = File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)
                .with_context(|| cannot_write_in(folder))?;
            // Any other error means that the file system has no locks, and runs
            // there must still work. NFS may answer `ENOLCK` or 524.
            if let Err(TryLockError::WouldBlock) = file.try_lock() {
                bail!("another run is writing to {}", folder.display());
            }
            // The last holder may have removed the file since it was opened
            // here. A lock on that file would keep nobody out.
            let file = Handle::from_file(file).with_context(|| cannot_write_in(folder))?;
            if Handle::from_path(&path).is_ok_and(|current| current == file) {
                return Ok(Self {
                    _path: Scratch::at(path),
                    _file: file,
                });
            }
        }
    }
}

fn cannot_write_in(folder: &Path) -> String {
    format!("cannot write in {}", folder.display())
}
