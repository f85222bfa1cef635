//! Doing something again whenever a program is saved.
//!
//! It polls by path. Unlike a watch on the file itself, that follows an editor
//! which saves by renaming, and it works on network drives.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use jailbreak_files::input;
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cancel, Fingerprint};
use jailbreak_judge::Executable;

/// How often the files are looked at.
const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A save may take several steps, between which the file is missing or
/// incomplete. It counts as over when nothing has changed for this long.
const SETTLING_TIME: Duration = Duration::from_millis(100);

/// The files to watch for a program. There is at least one.
pub fn program_files(invocation: Invocation) -> Result<Vec<PathBuf>> {
    let files = match invocation {
        Invocation::File(path) => {
            input::open(&path)?;
            vec![path]
        }
        Invocation::Command(words) => Executable::from_command(words).watched_files(),
    };
    ensure!(
        !files.is_empty(),
        "--watch needs a file to watch, but the command names no script or \
         executable"
    );
    Ok(files)
}

/// Fails if one of `inputs` can be read only once. A missing file is left for
/// each test to report.
pub fn check_rereadable(inputs: &[PathBuf]) -> Result<()> {
    for path in inputs {
        let is_missing = !input::is_standard_input(path) && !path.exists();
        ensure!(
            path.is_dir() || input::can_reopen(path) || is_missing,
            "--watch cannot read standard input or a pipe more than once; \
             name a file"
        );
    }
    Ok(())
}

/// Calls `work` now and after every change to `paths`, until `cancel` is set.
/// A change also sets the token that `work` is given.
pub fn repeat(paths: &[PathBuf], cancel: Cancel<'_>, mut work: impl FnMut(Cancel<'_>)) {
    let mut snapshot = Snapshot::take(paths);
    while !cancel.0() {
        work(Cancel(&|| snapshot.is_outdated() || cancel.0()));
        while !snapshot.is_outdated() && !cancel.0() {
            thread::sleep(POLL_INTERVAL);
        }
        while !cancel.0() {
            snapshot = Snapshot::take(paths);
            thread::sleep(SETTLING_TIME);
            let all_exist = paths.iter().all(|path| path.exists());
            if all_exist && !snapshot.is_outdated() {
                break;
            }
        }
    }
}

/// The state of some files at one moment.
struct Snapshot {
    fingerprints: Vec<Fingerprint>,
    has_seen_change: AtomicBool,
}

impl Snapshot {
    fn take(paths: &[PathBuf]) -> Self {
        Self {
            fingerprints: paths.iter().map(|path| Fingerprint::read(path)).collect(),
            has_seen_change: AtomicBool::new(false),
        }
    }

    /// Whether a file has changed since. Once this is true it stays true, even
    /// if the change is undone.
    fn is_outdated(&self) -> bool {
        if self.fingerprints.iter().any(|file| file.check().is_err()) {
            self.has_seen_change.store(true, Ordering::Relaxed);
        }
        self.has_seen_change.load(Ordering::Relaxed)
    }
}
