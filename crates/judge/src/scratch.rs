//! Temporary files, which can also be removed by a process that must exit
//! without unwinding.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::{fs, io};

use crate::platform;

type Removal = fn(&Path) -> io::Result<()>;

static LIVE: Mutex<BTreeMap<PathBuf, Removal>> = Mutex::new(BTreeMap::new());

/// Held for reading during [`uninterrupted`] work, and for writing by
/// [`remove_all_and_exit`].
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
        live().insert(path.clone(), |path| {
            fs::remove_file(path).or_else(|_| remove_folder(path))
        });
        Self(path)
    }

    /// A folder that others may write to as well, and that is removed only if
    /// it is empty.
    pub fn if_empty(path: PathBuf) -> Self {
        live().insert(path.clone(), |path| fs::remove_dir(path));
        Self(path)
    }

    /// A new folder in the system's temporary folder, which only this user can
    /// enter.
    pub fn folder() -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        builder.prefix("jailbreak-").disable_cleanup(true);
        let parent = std::path::absolute(tempfile::env::temp_dir())?;
        uninterrupted(|| {
            Ok(Self::at(
                builder
                    .make_in(parent, create_private_folder)?
                    .path()
                    .into(),
            ))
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
        let removal = live().get(&self.0).copied();
        _ = removal.map(|remove| remove(&self.0));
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
        if path.symlink_metadata().is_ok_and(|entry| entry.is_dir()) {
            _ = platform::make_private(&path);
            pending.extend(
                fs::read_dir(&path)
                    .into_iter()
                    .flatten()
                    .flatten()
                    .map(|entry| entry.path()),
            );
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
    live()
        .iter()
        .rev()
        .for_each(|(path, remove)| _ = remove(path));
    std::process::exit(status.into())
}
