//! Finding, awaiting and signalling the processes of a test, on Linux.

use std::process::{Child, Command};
use std::time::Duration;
use std::{env, fs, thread};

use crate::workspace::{Workspace, finish};

/// The exit status of a command that a signal has stopped.
pub const INTERRUPTED: i32 = 130;

/// Whether to test with `tool`. Only CI insists on every language.
pub fn is_installed(tool: &str) -> bool {
    let mut search = Command::new("sh");
    search.args(["-c", &format!("command -v {tool}")]);
    let is_found = search.output().unwrap().status.success();
    assert!(is_found || !is_ci(), "CI must have {tool}");
    is_found
}

pub fn is_ci() -> bool {
    env::var_os("CI").is_some()
}

/// Waits for something that must happen. The limit only keeps a broken test
/// from hanging.
#[track_caller]
pub fn wait_until(mut has_happened: impl FnMut() -> bool) {
    for _ in 0..60_000 {
        thread::sleep(Duration::from_millis(2));
        if has_happened() {
            return;
        }
    }
    panic!("gave up waiting");
}

/// Waits until the file `name` has more than `bytes` bytes.
#[track_caller]
pub fn wait_for_growth(workspace: &Workspace, name: &str, bytes: u64) {
    let path = workspace.path(name);
    wait_until(|| path.metadata().is_ok_and(|file| file.len() > bytes));
}

/// Waits until the file `log` holds `text` exactly `times` times.
#[track_caller]
pub fn wait_for_log(workspace: &Workspace, text: &str, times: usize) {
    wait_until(|| workspace.read("log").matches(text).count() == times);
}

pub fn send_signal(child: &Child, signal: &str) {
    let kill = format!("kill -{signal} {}", child.id());
    finish(0, Command::new("sh").args(["-c", &kill]));
}

pub fn interrupt(child: &Child) {
    send_signal(child, "INT");
}

/// Counts the processes whose working folder is the workspace.
pub fn count_processes(workspace: &Workspace) -> usize {
    let here = workspace.path("").canonicalize().unwrap();
    fs::read_dir("/proc")
        .unwrap()
        .flatten()
        .filter_map(|entry| fs::read_link(entry.path().join("cwd")).ok())
        .filter(|folder| *folder == here)
        .count()
}

#[track_caller]
pub fn assert_nothing_left(workspace: &Workspace) {
    assert_eq!(count_processes(workspace), 0, "processes are left");
    assert_eq!(workspace.list("tmp"), [""; 0], "temporary files are left");
}
