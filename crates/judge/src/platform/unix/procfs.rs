//! Processes as Linux's `/proc` shows them.

use std::fs;
use std::path::PathBuf;
use std::time::Duration;

use rustix::process::Pid;

use crate::platform::observation::Usage;

pub(super) fn usage(process: Pid) -> Usage {
    let stat = status_fields(format!("/proc/{}/stat", process.as_raw_pid()).into());
    let number = |field: usize| {
        stat.get(field)
            .and_then(|text| text.parse::<u64>().ok())
            .unwrap_or(0)
    };
    // User and system ticks, of the process and of the children that it has
    // waited for; then resident pages.
    let ticks: u64 = (11..15).map(number).sum();
    Usage {
        time: Duration::from_millis(ticks * 1000 / rustix::param::clock_ticks_per_second()),
        memory: number(21) * rustix::param::page_size() as u64,
        is_busy: threads(process).any(|thread| {
            status_fields(thread.join("stat"))
                .first()
                .is_some_and(|state| state == "R" || state == "D")
        }),
    }
}

/// The proportional set size, which is slow to read.
pub(super) fn own_share_of_memory(process: Pid) -> Option<u64> {
    let summary =
        fs::read_to_string(format!("/proc/{}/smaps_rollup", process.as_raw_pid())).ok()?;
    let kilobytes = summary
        .lines()
        .find_map(|line| line.strip_prefix("Pss:"))?
        .split_whitespace()
        .next()?;
    Some(kilobytes.parse::<u64>().ok()? << 10)
}

fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(format!("/proc/{}/task", process.as_raw_pid()))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path())
}

pub(super) fn children(process: Pid) -> Vec<Pid> {
    let lists: Result<String, _> = threads(process)
        .map(|thread| fs::read_to_string(thread.join("children")))
        .collect();
    let pid = |text: &str| Pid::from_raw(text.parse().ok()?);
    if let Ok(lists) = lists {
        return lists.split_whitespace().filter_map(pid).collect();
    }
    // Not every kernel keeps those lists. Each process does name its parent.
    let everyone = fs::read_dir("/proc").into_iter().flatten().flatten();
    everyone
        .filter_map(|entry| {
            Some((
                pid(entry.file_name().to_str()?)?,
                status_fields(entry.path().join("stat")),
            ))
        })
        .filter(|(_, stat)| stat.get(1).and_then(|parent| pid(parent)) == Some(process))
        .map(|(child, _)| child)
        .collect()
}

/// The fields of a `stat` file from the state on. The name before it may hold
/// spaces and brackets.
fn status_fields(path: PathBuf) -> Vec<String> {
    let bytes = fs::read(path).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.rsplit_once(')')
        .map_or("", |(_, rest)| rest)
        .split_whitespace()
        .map(String::from)
        .collect()
}
