//! Doing something again whenever a file is saved.
//!
//! It polls by path. Unlike a watch on the file itself, that follows an editor
//! which saves by renaming, and it works on network drives.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use jailbreak_harness::{Cancel, Fingerprint};

const PERIOD: Duration = Duration::from_millis(50);

/// Calls `work` now and after every change to `paths`, until `cancel` is set or
/// `work` fails. A change sets its token.
pub fn repeat<E>(
    paths: &[PathBuf],
    cancel: Cancel<'_>,
    mut work: impl FnMut(Cancel<'_>) -> Result<(), E>,
) -> Result<(), E> {
    let fingerprints = || {
        paths
            .iter()
            .map(|path| Fingerprint::of(path))
            .collect::<Vec<_>>()
    };
    let mut seen = fingerprints();
    while !cancel.0() {
        let has_changed = AtomicBool::new(false);
        let is_obsolete = || {
            has_changed.fetch_or(
                seen.iter().any(|file| file.check().is_err()),
                Ordering::Relaxed,
            );
            has_changed.load(Ordering::Relaxed) || cancel.0()
        };
        work(Cancel(&is_obsolete))?;
        while !is_obsolete() {
            thread::sleep(PERIOD);
        }
        // A save may take several steps, between which the file is missing or
        // incomplete.
        while !cancel.0() {
            seen = fingerprints();
            thread::sleep(2 * PERIOD);
            if paths.iter().all(|path| path.exists())
                && seen.iter().all(|file| file.check().is_ok())
            {
                break;
            }
        }
    }
    Ok(())
}
