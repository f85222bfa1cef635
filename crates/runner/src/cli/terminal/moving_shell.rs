//! Commands for the user to copy into a shell.

use std::env;
use std::path::Path;

use jailbreak_harness::replay;

/// A shell command as this user can run it. After `cargo run`, there is no
/// `jailbreak` on the PATH.
pub fn runnable(command: String) -> String {
    let Some(arguments) = command
        .strip_prefix("jailbreak ")
        .filter(|_| which::which("jailbreak").is_err())
    else {
        return command;
    };
    let Ok(mut own) = env::current_exe() else {
        return command;
    };
    if let Ok(relative) = own.strip_prefix(env::current_dir().unwrap_or_default()) {
        own = Path::new(".").join(relative);
    }
    format!("{} {arguments}", replay::program_word(&own))
}
