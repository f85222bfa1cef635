//! The user's cache: folders under keys, of which the least recently used are
//! removed to keep within a size.
//!
//! Any part of it may be deleted at any time, so a failure to use it is never
//! an error.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use sha2::{Digest, Sha256};
use walkdir::WalkDir;

use crate::platform;
use crate::scratch::Scratch;

const MOST_BYTES: u64 = 256 << 20;

/// A file in each entry, whose time is that of the entry's last use.
const LAST_USED: &str = ".last-used";

#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    most_bytes: u64,
}

pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

impl Cache {
    /// `None` if the user has no home folder, or if the cache cannot be made
    /// private to the user.
    pub fn of_user() -> Option<Self> {
        let folder = etcetera::choose_base_strategy()
            .ok()?
            .cache_dir()
            .join("jailbreak");
        _ = platform::private_folder_builder()
            .recursive(true)
            .create(&folder);
        platform::make_private(&folder).ok()?;
        Some(Self {
            folder,
            most_bytes: MOST_BYTES,
        })
    }

    /// The folder that was stored under `key`.
    pub fn get(&self, key: &str) -> Option<PathBuf> {
        let entry = self.folder.join(digest(key));
        let marker = File::options()
            .write(true)
            .open(entry.join(LAST_USED))
            .ok()?;
        _ = marker.set_modified(SystemTime::now());
        Some(entry)
    }

    /// Stores under `key` what `fill` puts in an empty folder. Nobody sees that
    /// folder before it is complete.
    pub fn put(&self, key: &str, fill: impl FnOnce(&Path) -> io::Result<()>) {
        let store = || {
            platform::private_folder_builder()
                .recursive(true)
                .create(&self.folder)?;
            let (fresh, entry) = (
                Scratch::at(tempfile::tempdir_in(&self.folder)?.keep()),
                self.folder.join(digest(key)),
            );
            fill(fresh.path())?;
            File::create(fresh.path().join(LAST_USED))?.set_modified(SystemTime::now())?;
            _ = fs::remove_dir_all(&entry);
            fs::rename(fresh.path(), entry)?;
            self.trim()
        };
        _ = store();
    }

    fn trim(&self) -> io::Result<()> {
        let last_used = |entry: &Path| {
            entry
                .join(LAST_USED)
                .metadata()
                .or_else(|_| entry.metadata())?
                .modified()
        };
        let mut entries: Vec<PathBuf> = fs::read_dir(&self.folder)?
            .flatten()
            .map(|entry| entry.path())
            .collect();
        entries.sort_by_cached_key(|entry| last_used(entry).ok());
        let mut total = 0;
        for entry in entries.iter().rev() {
            let files = WalkDir::new(entry)
                .into_iter()
                .flatten()
                .flat_map(|file| file.metadata());
            total += files
                .map(|file| file.len().next_multiple_of(4096))
                .sum::<u64>();
            if total > self.most_bytes {
                _ = fs::remove_dir_all(entry);
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_entry_is_removed_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache {
            folder: folder.path().join("cache"),
            most_bytes: 250_000,
        };
        let put = |key| {
            cache.put(key, |folder| {
                fs::write(folder.join("file"), vec![0; 100_000])
            })
        };
        put("first");
        put("second");
        cache.get("first").unwrap();
        put("third");
        assert_eq!(
            ["first", "second", "third"].map(|key| cache.get(key).is_some()),
            [true, false, true]
        );
    }
}
