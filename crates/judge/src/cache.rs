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

/// A file takes up whole blocks of the disk, usually of this many bytes.
const BLOCK_BYTES: u64 = 4096;

/// A file in each entry, whose time is that of the entry's last use.
const LAST_USED: &str = ".last-used";

#[derive(Clone, Debug)]
pub struct Cache {
    folder: PathBuf,
    most_bytes: u64,
}

impl Cache {
    /// `None` if the user has no home folder, or if the cache cannot be made
    /// private to the user.
    pub fn of_user() -> Option<Self> {
        let user_folders = etcetera::choose_base_strategy().ok()?;
        let cache = Self {
            folder: user_folders.cache_dir().join("jailbreak"),
            most_bytes: MOST_BYTES,
        };
        _ = cache.create_folder();
        platform::make_private(&cache.folder).ok()?;
        Some(cache)
    }

    /// The folder that was stored under `key`.
    pub fn get(&self, key: &str) -> Option<PathBuf> {
        let entry = self.entry(key);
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
        _ = self.try_put(key, fill);
    }

    /// What [`Self::put_text`] has stored.
    pub fn get_text(&self, key: &str, file_name: &str) -> Option<String> {
        fs::read_to_string(self.get(key)?.join(file_name)).ok()
    }

    /// Stores under `key` a folder with one file.
    pub fn put_text(&self, key: &str, file_name: &str, text: &str) {
        self.put(key, |folder| fs::write(folder.join(file_name), text));
    }

    fn try_put(&self, key: &str, fill: impl FnOnce(&Path) -> io::Result<()>) -> io::Result<()> {
        self.create_folder()?;
        let staging = Scratch::at(tempfile::tempdir_in(&self.folder)?.keep());
        fill(staging.path())?;
        let marker = staging.path().join(LAST_USED);
        File::create(marker)?.set_modified(SystemTime::now())?;

        let entry = self.entry(key);
        _ = fs::remove_dir_all(&entry);
        fs::rename(staging.path(), entry)?;
        self.trim()
    }

    fn entry(&self, key: &str) -> PathBuf {
        self.folder.join(digest(key))
    }

    fn create_folder(&self) -> io::Result<()> {
        platform::private_folder_builder()
            .recursive(true)
            .create(&self.folder)
    }

    /// Keeps the most recently used entries that fit, and removes the rest.
    fn trim(&self) -> io::Result<()> {
        let mut entries: Vec<PathBuf> = fs::read_dir(&self.folder)?
            .flatten()
            .map(|entry| entry.path())
            .collect();
        entries.sort_by_cached_key(|entry| last_used(entry).ok());
        let mut total = 0;
        for entry in entries.iter().rev() {
            total += bytes_on_disk(entry);
            if total > self.most_bytes {
                _ = fs::remove_dir_all(entry);
            }
        }
        Ok(())
    }
}

/// SHA-256, in hexadecimal.
pub(crate) fn digest(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}

/// An entry that is still being filled has no marker, so its own time counts.
fn last_used(entry: &Path) -> io::Result<SystemTime> {
    let marker = entry.join(LAST_USED).metadata();
    marker.or_else(|_| entry.metadata())?.modified()
}

fn bytes_on_disk(entry: &Path) -> u64 {
    let files = WalkDir::new(entry).into_iter().flatten();
    files
        .flat_map(|file| file.metadata())
        .map(|metadata| metadata.len().next_multiple_of(BLOCK_BYTES))
        .sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(folder: &Path) -> io::Result<()> {
        fs::write(folder.join("file"), vec![0; 100_000])
    }

    #[test]
    fn the_least_recently_used_entry_is_removed_first() {
        let folder = tempfile::tempdir().unwrap();
        let cache = Cache {
            folder: folder.path().join("cache"),
            most_bytes: 250_000,
        };
        cache.put("first", fill);
        cache.put("second", fill);
        cache.get("first").unwrap();
        cache.put("third", fill);
        assert_eq!(
            ["first", "second", "third"].map(|key| cache.get(key).is_some()),
            [true, false, true]
        );
    }
}
