//! Temporary files, which can also be removed by a process that must exit
//! without unwinding.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::{fs, io};

use crate::platform;

/// The path of every [`Scratch`] that has been neither dropped nor kept.
static LIVE: Mutex<BTreeMap<PathBuf, Removal>> = Mutex::new(BTreeMap::new());

/// Held for reading during [`uninterrupted`] work, and for writing by
/// [`remove_all_and_exit`].
static EXIT: RwLock<()> = RwLock::new(());

fn live() -> MutexGuard<'static, BTreeMap<PathBuf, Removal>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How a path is removed.
#[derive(Clone, Copy)]
enum Removal {
    WithContents,
    IfEmpty,
}

impl Removal {
    /// A failure is ignored, since nothing more could be done about it.
    fn apply(self, path: &Path) {
        _ = match self {
            Self::WithContents => fs::remove_file(path).or_else(|_| remove_folder(path)),
            Self::IfEmpty => fs::remove_dir(path),
        };
    }
}

/// A file or a folder that is removed when this is dropped.
#[derive(Debug)]
pub struct Scratch(PathBuf);

impl Scratch {
    /// Takes over `path`, which need not exist yet.
    pub fn at(path: PathBuf) -> Self {
        live().insert(path.clone(), Removal::WithContents);
        Self(path)
    }

    /// A folder that others may write to as well, and that is removed only if
    /// it is empty.
    pub fn if_empty(path: PathBuf) -> Self {
        live().insert(path.clone(), Removal::IfEmpty);
        Self(path)
    }

    /// A new folder in the system's temporary folder, which only this user can
    /// enter.
    pub fn folder() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("jailbreak-").disable_cleanup(true);
        let parent = std::path::absolute(tempfile::env::temp_dir())?;
        uninterrupted(|| {
            let folder = builder.make_in(parent, create_private_folder)?;
            Ok(Self::at(folder.path().into()))
        })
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
        // The lock is not held during the removal, which may be slow. The path
        // stays listed until it is gone, in case the process exits meanwhile.
        let removal = live().get(&self.0).copied();
        if let Some(removal) = removal {
            removal.apply(&self.0);
        }
        live().remove(&self.0);
    }
}

/// Makes a folder that only this user can enter. Fails if `path` exists.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    platform::private_folder_builder().create(path)
}

/// A program may have left folders in it that are read-only.
fn remove_folder(path: &Path) -> io::Result<()> {
    fs::remove_dir_all(path).or_else(|_| {
        open_to_owner(path);
        fs::remove_dir_all(path)
    })
}

/// Gives the owner full access to `path` and every folder under it. Links are
/// not followed.
fn open_to_owner(path: &Path) {
    let mut pending = vec![path.to_owned()];
    while let Some(path) = pending.pop() {
        if !path.symlink_metadata().is_ok_and(|entry| entry.is_dir()) {
            continue;
        }
        _ = platform::make_private(&path);
        if let Ok(entries) = fs::read_dir(&path) {
            pending.extend(entries.flatten().map(|entry| entry.path()));
        }
    }
}

/// Runs short `work` that [`remove_all_and_exit`] must not cut in two. Calls
/// must not be nested.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _guard = EXIT.read();
    work()
}

/// Removes every [`Scratch`], whichever thread owns it, and ends the process.
pub fn remove_all_and_exit(status: u8) -> ! {
    let _guard = EXIT.write();
    // In reverse, a folder comes after what is in it.
    for (path, removal) in live().iter().rev() {
        removal.apply(path);
    }
    std::process::exit(status.into())
}
