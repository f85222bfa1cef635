//! `run.json`, which records a run's settings, its machine and how far it got.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;
use std::{fmt, iter};

use jailbreak_harness::Limited;
use jailbreak_harness::text::counted;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::format::Format;
use super::settings::Settings;
use super::shard::Shard;
use super::slow_case::SlowCase;
use crate::Error;

/// The file is read into memory whole, so its size is limited.
const MOST_MEGABYTES: u64 = 64;

/// Everything about a run that is not in its rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    pub format: Format,
    /// The release of `jailbreak` that ran it.
    pub version: String,
    /// The start of the SHA-256 of the executable that ran it. The first
    /// release did not record this.
    #[serde(default)]
    pub build: Option<String>,
    /// The other builds that ran parts of it, as [`Self::build_name`] gives
    /// them.
    #[serde(default)]
    pub other_builds: Vec<String>,
    pub state: State,
    pub settings: Settings,
    /// Which part of the run this is, if the run is split.
    pub shard: Option<Shard>,
    pub threads: usize,
    pub machine: Machine,
    /// Where else parts of it ran, if it was merged or resumed.
    pub other_machines: Vec<Machine>,
    /// The cases that it will have when it is finished.
    pub cases: u64,
    /// Rows in `timings.csv`, when it last stopped.
    pub rows: u64,
    /// The digest of the header and that many rows of `timings.csv`, so that
    /// resuming can tell if they were edited.
    #[serde(default)]
    pub timings_sha256: Option<String>,
    /// Elapsed time, summed over its parts.
    pub seconds: f64,
    /// Each program's CPU time on next to no input.
    pub startup_nanoseconds: BTreeMap<String, u64>,
    /// The command line of the Rust program that started the run, if that was
    /// not `jailbreak`.
    pub own_command: Option<String>,
    /// When it began, in RFC 3339. The first release did not record this.
    #[serde(default)]
    pub started: Option<String>,
    /// The command that began it. The first release did not record this.
    #[serde(default)]
    pub command: Option<String>,
    /// Each solver's slowest map and each program's slowest file in each shard,
    /// after the candidates were timed again.
    #[serde(default)]
    pub slowest: Vec<SlowCase>,
    /// The percentage by which a later program may be slower than the first. With
    /// none, the run does not fail on speed.
    #[serde(default)]
    pub threshold: Option<f64>,
}

/// How far a run got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It is under way, or it died without warning.
    Running,
    /// It was stopped, and its files are consistent.
    Interrupted,
    Finished,
}

/// What a run's times depend on, besides its settings.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Machine {
    pub processor: String,
    /// Threads that can run at once.
    pub cores: usize,
    /// The operating system and architecture.
    pub system: String,
    /// Whether `jailbreak` was a release build.
    pub optimized: bool,
}

impl fmt::Display for Machine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cores = counted(self.cores, "core");
        let build = if self.optimized { "" } else { ", debug build" };
        write!(f, "{}, {cores}, {}{build}", self.processor, self.system)
    }
}

/// The one field that every format has, which says how to read the others.
#[derive(Deserialize)]
struct Versioned {
    format: u32,
}

impl Manifest {
    /// Reads a `run.json` of this or any earlier format.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let bytes = File::open(path)
            .and_then(|file| Limited::read_all(file, MOST_MEGABYTES))
            .map_err(|error| Error::in_file(path, error))?;
        // This obeys a byte-order mark, so it reads UTF-16 as well.
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        let Versioned { format } = parse_json(path, &text)?;
        let latest = u32::from(Format::LATEST);
        if format > latest {
            let cause = format!(
                "it has format {format}, and this release reads up to \
                 {latest}; upgrade jailbreak"
            );
            return Err(Error::in_file(path, cause));
        }
        parse_json(path, &text)
    }

    /// Whether the programs' speed decides if the run passes. A shard has only some
    /// of the times, so it leaves that to `merge`.
    pub fn is_gate(&self) -> bool {
        self.threshold.is_some() && self.shard.is_none_or(|shard| shard.count == 1)
    }

    /// The nanoseconds that `program` takes on next to no input, or 0 if that is
    /// not known.
    pub fn startup_of(&self, program: &str) -> f64 {
        let nanoseconds = self.startup_nanoseconds.get(program);
        nanoseconds.copied().unwrap_or(0) as f64
    }

    /// The release and the build that ran it, as a phrase.
    pub fn build_name(&self) -> String {
        let build = self.build.as_deref().unwrap_or("unknown");
        format!("{} (build {build})", self.version)
    }

    /// Every machine on which some of it ran.
    pub fn machines(&self) -> impl Iterator<Item = &Machine> {
        iter::once(&self.machine).chain(&self.other_machines)
    }

    /// The name of every build that ran some of it.
    pub fn build_names(&self) -> impl Iterator<Item = String> {
        iter::once(self.build_name()).chain(self.other_builds.iter().cloned())
    }

    /// Records the machines and builds of `part`, whose timings join this
    /// run's.
    pub fn add_origins_of(&mut self, part: &Self) {
        for machine in part.machines() {
            if !self.machines().any(|known| known == machine) {
                self.other_machines.push(machine.clone());
            }
        }
        for build in part.build_names() {
            if !self.build_names().any(|known| known == build) {
                self.other_builds.push(build);
            }
        }
    }

    /// A warning for each further machine or build that the timings come from.
    pub fn mixed_origins(&self) -> Vec<String> {
        let mut warnings = Vec::new();
        for other in &self.other_machines {
            warnings.push(format!(
                "the timings are from different machines: {}; and {other}",
                self.machine
            ));
        }
        for other in &self.other_builds {
            warnings.push(format!(
                "the timings are from different builds of jailbreak: {} and \
                 {other}",
                self.build_name()
            ));
        }
        warnings
    }
}

/// Parses `text`, which was read from `path`.
fn parse_json<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let cause = format!("this is not the record of a run: {error}");
        Error::in_file(path, cause)
    })
}
