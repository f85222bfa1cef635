//! The launcher's descendants, as `/proc` shows them. Where there is no `/proc`, there seem to be none.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, getpid, kill_process, wait};

/// What all the descendants together are using.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Usage {
    pub time: Duration,
    pub memory: u64,
    /// Some thread is running, or is waiting only for a processor or the disk.
    pub is_busy: bool,
}

/// Makes orphans this process's children, so that one that leaves its group can still be found.
pub(super) fn become_subreaper() {
    #[cfg(target_os = "linux")]
    {
        _ = rustix::process::set_child_subreaper(Some(getpid()));
    }
}

fn all() -> impl Iterator<Item = Pid> {
    let mut processes = children(getpid());
    std::iter::from_fn(move || processes.pop().inspect(|&process| processes.extend(children(process))))
}

/// The descendants' proportional set size. Unlike [`Usage::memory`], it counts the pages that `fork` shares once,
/// but it is slow to read.
pub(super) fn shared_memory_once() -> Option<u64> {
    let of_process = |process: Pid| {
        let summary = fs::read_to_string(format!("/proc/{}/smaps_rollup", process.as_raw_pid())).ok()?;
        summary
            .lines()
            .find_map(|line| line.strip_prefix("Pss:"))?
            .split_whitespace()
            .next()?
            .parse::<u64>()
            .ok()
    };
    // A process that has just ended has no figure.
    all().filter_map(of_process).reduce(|a, b| a + b).map(|kilobytes| kilobytes << 10)
}

pub(super) fn usage() -> Usage {
    let mut usage = Usage::default();
    for process in all() {
        let stat = status_fields(format!("/proc/{}/stat", process.as_raw_pid()).into());
        let number = |field: usize| stat.get(field).and_then(|text| text.parse::<u64>().ok()).unwrap_or(0);
        // User and system ticks, of the process and of the children that it has waited for; then resident pages.
        let ticks: u64 = (11..15).map(number).sum();
        usage.time += Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second());
        usage.memory += number(21) * rustix::param::page_size() as u64;
        usage.is_busy = usage.is_busy
            || threads(process).any(|thread| {
                status_fields(thread.join("stat")).first().is_some_and(|state| state == "R" || state == "D")
            });
    }
    usage
}

/// Kills and reaps every descendant. Each one's death makes its own children ours, for the next round.
pub(super) fn kill_all() {
    while wait(WaitOptions::NOHANG).is_ok() {
        for child in children(getpid()) {
            _ = kill_process(child, Signal::KILL);
        }
        std::thread::yield_now();
    }
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{}/task", process.as_raw_pid()))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

fn children(process: Pid) -> Vec<Pid> {
    let lists: Result<String, _> =
        threads(process).map(|thread| fs::read_to_string(thread.join("children"))).collect();
    let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
    if let Ok(lists) = lists {
        return lists.split_whitespace().filter_map(pid).collect();
    }
    // Not every kernel keeps those lists. Each process does name its parent.
    let everyone = fs::read_dir("/proc").into_iter().flatten().flatten();
    everyone
        .filter_map(|entry| {
            Some((pid(entry.file_name().to_str()?)?, status_fields(entry.path().join("stat"))))
        })
        .filter(|(_, stat)| stat.get(1).and_then(|parent| pid(parent)) == Some(process))
        .map(|(child, _)| child)
        .collect()
}

/// The fields of a `stat` file from the state on. The name before it may hold spaces and brackets.
fn status_fields(path: PathBuf) -> Vec<String> {
    let bytes = fs::read(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.rsplit_once(')').map_or("", |(_, rest)| rest).split_whitespace().map(String::from).collect()
}
