//! Facts about this computer and this executable, for a run's manifest.

use std::env::consts::{ARCH, OS};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, thread};

use jailbreak_files::digest::sha256_of_file;
use jailbreak_judge::{Cache, Fingerprint};
use jailbreak_report::saved::Machine;

/// How many digits of the executable's digest name a build.
const BUILD_DIGITS: usize = 12;

/// The number of threads that can run at once.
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
    static BUILD: LazyLock<Option<String>> = LazyLock::new(|| {
        let digest = remembered_digest(&env::current_exe().ok()?)?;
        Some(digest.get(..BUILD_DIGITS)?.into())
    });
    BUILD.clone()
}

/// The executable is large, so its digest is cached.
fn remembered_digest(file: &Path) -> Option<String> {
    const NAME: &str = "sha256";
    let cache = Cache::of_user();
    let key = format!("digest {:?}", Fingerprint::read(file));
    if let Some(digest) = cache.as_ref().and_then(|cache| cache.get_text(&key, NAME)) {
        return Some(digest);
    }
    let digest = sha256_of_file(file).ok()?;
    if let Some(cache) = cache {
        cache.put_text(&key, NAME, &digest);
    }
    Some(digest)
}

fn processor() -> Option<String> {
    let name = match OS {
        "macos" => processor_from_sysctl()?,
        "windows" => env::var("PROCESSOR_IDENTIFIER").ok()?,
        _ => processor_from_cpuinfo()?,
    };
    Some(name.trim().into())
}

fn processor_from_sysctl() -> Option<String> {
    let output = Command::new("sysctl")
        .args(["-n", "machdep.cpu.brand_string"])
        .output()
        .ok()?;
    String::from_utf8(output.stdout).ok()
}

fn processor_from_cpuinfo() -> Option<String> {
    let cpuinfo = fs::read_to_string("/proc/cpuinfo").ok()?;
    let line = cpuinfo
        .lines()
        .find(|line| line.starts_with("model name"))?;
    let (_, name) = line.split_once(':')?;
    Some(name.into())
}
