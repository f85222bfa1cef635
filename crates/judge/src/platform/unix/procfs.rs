//! Processes as Linux's `/proc` shows them.

use std::fs;
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::Pid;

use crate::platform::observation::Usage;

pub(super) fn usage(process: Pid) -> Usage {
    let stat = Stat::read(&folder(process));
    Usage {
        time: stat.cpu_time(),
        memory: stat.resident_bytes(),
        is_busy: threads(process).any(|thread| Stat::read(&thread).is_busy()),
    }
}

#[cfg(target_os = "linux")]
pub(super) fn resident_bytes(process: Pid) -> u64 {
    Stat::read(&folder(process)).resident_bytes()
}

/// The proportional set size, which is slow to read.
pub(super) fn own_share_of_memory(process: Pid) -> Option<u64> {
    let summary = fs::read_to_string(folder(process).join("smaps_rollup")).ok()?;
    let size = summary.lines().find_map(|line| line.strip_prefix("Pss:"))?;
    let kilobytes: u64 = size.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes << 10)
}

pub(super) fn children(process: Pid) -> Vec<Pid> {
    // Not every kernel keeps lists of children. Each process does name its
    // parent.
    listed_children(process).unwrap_or_else(|_| processes_with_parent(process))
}

fn listed_children(process: Pid) -> io::Result<Vec<Pid>> {
    let mut children = Vec::new();
    for thread in threads(process) {
        let list = fs::read_to_string(thread.join("children"))?;
        children.extend(list.split_whitespace().filter_map(parse_pid));
    }
    Ok(children)
}

fn processes_with_parent(parent: Pid) -> Vec<Pid> {
    entries(PathBuf::from("/proc"))
        .filter_map(|entry| parse_pid(entry.file_name()?.to_str()?))
        .filter(|&process| Stat::read(&folder(process)).parent() == Some(parent))
        .collect()
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok()?)
}

fn folder(process: Pid) -> PathBuf {
    format!("/proc/{}", process.as_raw_pid()).into()
}

/// The folder of each thread.
fn threads(process: Pid) -> impl Iterator<Item = PathBuf> {
    entries(folder(process).join("task"))
}

/// What is in `folder`, as far as it can be read. A process may end at any
/// time.
fn entries(folder: PathBuf) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    entries.flatten().map(|entry| entry.path())
}

/// The `stat` file of a process or a thread.
struct Stat {
    /// The fields that follow the name. There are none if it has ended.
    fields: Vec<String>,
}

impl Stat {
    const STATE: usize = 0;
    const PARENT: usize = 1;
    /// User and system ticks, of the process and of the children that it has
    /// waited for.
    const CPU_TICKS: Range<usize> = 11..15;
    const RESIDENT_PAGES: usize = 21;

    fn read(folder: &Path) -> Self {
        let bytes = fs::read(folder.join("stat")).unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        // The name is in brackets, and may itself hold spaces and brackets.
        let (_, after_name) = text.rsplit_once(')').unwrap_or_default();
        Self {
            fields: after_name.split_whitespace().map(String::from).collect(),
        }
    }

    /// Whether it can run, or is waiting for the disk.
    fn is_busy(&self) -> bool {
        matches!(self.field(Self::STATE), "R" | "D")
    }

    fn parent(&self) -> Option<Pid> {
        parse_pid(self.field(Self::PARENT))
    }

    fn cpu_time(&self) -> Duration {
        let ticks: u64 = Self::CPU_TICKS.map(|index| self.number(index)).sum();
        Duration::from_millis(ticks * 1000 / clock_ticks_per_second())
    }

    fn resident_bytes(&self) -> u64 {
        self.number(Self::RESIDENT_PAGES) * page_size() as u64
    }

    fn number(&self, index: usize) -> u64 {
        self.field(index).parse().unwrap_or(0)
    }

    fn field(&self, index: usize) -> &str {
        self.fields.get(index).map_or("", String::as_str)
    }
}
