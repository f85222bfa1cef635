//! Temporary files, which can also be removed by a process that must exit without unwinding.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::{fs, io};

type Removal = fn(&Path) -> io::Result<()>;

static LIVE: Mutex<BTreeMap<PathBuf, Removal>> = Mutex::new(BTreeMap::new());

/// Held for reading during [`uninterrupted`] work, and for writing by [`remove_all_and_exit`].
static EXIT: RwLock<()> = RwLock::new(());

fn live() -> MutexGuard<'static, BTreeMap<PathBuf, Removal>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A file or a folder that is removed when this is dropped.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// Takes over `path`, which need not exist yet.
    pub fn at(path: PathBuf) -> Self {
        live().insert(path.clone(), |path| fs::remove_file(path).or_else(|_| fs::remove_dir_all(path)));
        Self(path)
    }

    /// A folder that others may write to as well, and that is removed only if it is empty.
    pub fn if_empty(path: PathBuf) -> Self {
        live().insert(path.clone(), |path| fs::remove_dir(path));
        Self(path)
    }

    /// A new folder in the system's temporary folder.
    pub fn folder() -> io::Result<Self> {
        uninterrupted(|| Ok(Self::at(tempfile::Builder::new().prefix("jailbreak-").tempdir()?.keep())))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Leaves it in place for good.
    pub fn keep(self) {
        live().remove(&self.0);
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let removal = live().get(&self.0).copied();
        _ = removal.map(|remove| remove(&self.0));
        live().remove(&self.0);
    }
}

/// Runs short `work` that [`remove_all_and_exit`] must not cut in two. Calls must not be nested.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _guard = EXIT.read();
    work()
}

/// Removes every [`Scratch`], whichever thread owns it, and ends the process.
pub fn remove_all_and_exit(status: u8) -> ! {
    let _guard = EXIT.write();
    // In reverse, a folder comes after what is in it.
    live().iter().rev().for_each(|(path, remove)| _ = remove(path));
    std::process::exit(status.into())
}
