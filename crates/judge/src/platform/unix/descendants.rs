//! The launcher's descendants, which are the processes of the program that it
//! is running.

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, kill_process_group, wait};

#[cfg(target_os = "macos")]
use super::macos as system;
#[cfg(not(target_os = "macos"))]
use super::procfs as system;
use crate::platform::observation::Usage;

/// Makes orphans this process's children, so that one that leaves its group can
/// still be found. Only Linux can.
pub(super) fn become_subreaper() {
    #[cfg(target_os = "linux")]
    {
        _ = rustix::process::set_child_subreaper(Some(getpid()));
    }
}

/// Every descendant. A parent comes before its children.
fn all() -> impl Iterator<Item = Pid> {
    let mut pending = system::children(getpid());
    std::iter::from_fn(move || {
        let process = pending.pop()?;
        pending.extend(system::children(process));
        Some(process)
    })
}

/// Whether the child `root` is the only one.
#[cfg(target_os = "linux")]
pub(super) fn is_alone(root: Pid) -> bool {
    all().all(|process| process == root)
}

/// Pages that `fork` shares are counted once for each process, unless that puts
/// the sum over `memory_limit`.
pub(super) fn usage(memory_limit: u64) -> Usage {
    let mut total = Usage::default();
    for usage in all().map(system::usage) {
        total.time += usage.time;
        total.memory += usage.memory;
        total.is_busy |= usage.is_busy;
    }
    if total.memory > memory_limit {
        // A process that has just ended has no figure.
        total.memory = all()
            .filter_map(system::own_share_of_memory)
            .reduce(|a, b| a + b)
            .unwrap_or(total.memory);
    }
    total
}

/// Kills `root` and its process group.
pub(super) fn kill_tree(root: Pid) {
    // With no subreaper, a process that has left the group can be found only
    // while its parent lives.
    let known: Vec<Pid> = if cfg!(target_os = "linux") {
        Vec::new()
    } else {
        all().collect()
    };
    _ = kill_process_group(root, Signal::KILL);
    for process in known.into_iter().chain([root]) {
        _ = kill_process(process, Signal::KILL);
    }
}

/// Kills and reaps every child. Each one's death makes its own children ours,
/// for the next round.
pub(super) fn reap_orphans() {
    while wait(WaitOptions::NOHANG).is_ok() {
        for child in system::children(getpid()) {
            _ = kill_process(child, Signal::KILL);
        }
        std::thread::yield_now();
    }
}
