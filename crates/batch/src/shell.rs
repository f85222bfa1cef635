//! Commands that are printed for the user to paste into a shell.

use std::env;
use std::path::{Path, PathBuf};

use jailbreak_harness::replay;

/// A shell command as this user can run it. After `cargo run`, there is no
/// `jailbreak` on the PATH, so the command then names this executable.
pub fn runnable(command: String) -> String {
    if let Some(arguments) = command.strip_prefix("jailbreak ")
        && which::which("jailbreak").is_err()
        && let Some(executable) = this_executable()
    {
        return format!("{} {arguments}", replay::program_word(&executable));
    }
    command
}

/// The path is relative if the executable is under the current folder.
fn this_executable() -> Option<PathBuf> {
    let executable = env::current_exe().ok()?;
    let current_folder = env::current_dir().unwrap_or_default();
    match executable.strip_prefix(current_folder) {
        Ok(relative) => Some(Path::new(".").join(relative)),
        Err(_) => Some(executable),
    }
}
