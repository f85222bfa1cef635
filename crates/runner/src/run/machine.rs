//! What this computer is.

use std::env::consts::{ARCH, OS};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, thread};

use jailbreak_files::digest::sha256_of_file;
use jailbreak_report::saved::Machine;

/// Threads that can run at once.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

pub(super) fn this_machine() -> Machine {
    Machine {
        processor: processor().unwrap_or_else(|| "unknown processor".into()),
        cores: cores(),
        system: format!("{OS} {ARCH}"),
        optimized: !cfg!(debug_assertions),
    }
}

/// The start of this executable's digest. A version number does not tell two
/// builds of one version apart.
pub(super) fn this_build() -> Option<String> {
    static BUILD: LazyLock<Option<String>> =
        LazyLock::new(|| Some(sha256_of_file(&env::current_exe().ok()?).ok()?[..12].into()));
    BUILD.clone()
}

fn processor() -> Option<String> {
    let name = match OS {
        "macos" => String::from_utf8(
            Command::new("sysctl")
                .args(["-n", "machdep.cpu.brand_string"])
                .output()
                .ok()?
                .stdout,
        )
        .ok()?,
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok()?,
        _ => {
            let facts = fs::read_to_string("/proc/cpuinfo").ok()?;
            facts
                .lines()
                .find(|line| line.starts_with("model name"))?
                .split_once(':')?
                .1
                .into()
        }
    };
    Some(name.trim().into())
}
