//! `run.json`.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::path::Path;
use std::str::FromStr;

use jailbreak_harness::Limited;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{TimingRow, VERSION};
use crate::Error;

/// Everything about a run that is not in its rows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The [`VERSION`] that it was written in.
    pub format: u32,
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
    /// What decides the rows, times apart.
    pub settings: Settings,
    pub shard: Option<Shard>,
    pub threads: usize,
    pub machine: Machine,
    /// Where else parts of it ran, if it was merged or resumed.
    pub other_machines: Vec<Machine>,
    pub cases: u64,
    /// Rows in `timings.csv`, when it last stopped.
    pub rows: u64,
    /// Of the header and that many rows of `timings.csv`, so that resuming can
    /// tell if they were edited.
    #[serde(default)]
    pub timings_sha256: Option<String>,
    /// Elapsed time, summed over its parts.
    pub seconds: f64,
    /// Each program's median CPU time on a file of one tiny map.
    pub startup_nanoseconds: BTreeMap<String, u64>,
    /// The command line of the Rust program that started the run, if that was
    /// not `jailbreak`.
    pub own_command: Option<String>,
    /// When it began, in RFC 3339, and the command that began it. The first
    /// release recorded neither.
    #[serde(default)]
    pub started: Option<String>,
    #[serde(default)]
    pub command: Option<String>,
    /// Each solver's slowest map in each shard, after the candidates were timed
    /// again.
    #[serde(default)]
    pub slowest: Vec<SlowMap>,
}

/// The columns of a [`TimingRow`] that it takes to show a map, with the least of its
/// times.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SlowMap {
    pub solver: String,
    pub case: u64,
    pub source: String,
    pub family: String,
    pub seed: Option<Seed>,
    pub height: usize,
    pub width: usize,
    pub nanoseconds: u64,
}

impl From<&TimingRow> for SlowMap {
    fn from(row: &TimingRow) -> Self {
        let TimingRow {
            case,
            height,
            width,
            nanoseconds,
            ..
        } = *row;
        let [solver, source, family] =
            [&row.solver, &row.source, &row.family].map(ToString::to_string);
        Self {
            solver,
            case,
            source,
            family,
            seed: row.seed.map(Seed),
            height,
            width,
            nanoseconds,
        }
    }
}

impl From<&SlowMap> for TimingRow {
    fn from(map: &SlowMap) -> Self {
        let SlowMap {
            case,
            height,
            width,
            nanoseconds,
            ..
        } = *map;
        let [solver, source, family] =
            [&map.solver, &map.source, &map.family].map(|name| name.as_str().into());
        let seed = map.seed.map(|seed| seed.0);
        Self {
            case,
            source,
            family,
            seed,
            height,
            width,
            solver,
            nanoseconds,
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It is under way, or it died without warning.
    Running,
    /// It was stopped, and its files are consistent.
    Interrupted,
    Finished,
}

/// Two runs with equal settings give the same rows, times apart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Cases in the whole run, over all its shards.
    pub count: u64,
    pub case: Option<u64>,
    /// The mix, unless maps come from files.
    pub family: Option<String>,
    /// Sizes, which share the cases equally in this order. None for whole files
    /// or plans.
    pub size: Vec<String>,
    pub seed: Seed,
    pub input: Vec<FileDigest>,
    pub from: Option<FileDigest>,
    pub solvers: Vec<String>,
    pub program: Vec<ProgramSettings>,
    /// Timed solves of each map by each solver.
    pub repeat: u32,
    pub warmup: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileDigest {
    /// As the user gave it.
    pub path: String,
    pub sha256: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ProgramSettings {
    /// Its name in the rows, if that is not its path.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    #[serde(flatten)]
    pub file: FileDigest,
    /// CPU seconds for each file of maps.
    pub time_limit: f64,
    /// Megabytes.
    pub memory_limit: u64,
}

impl ProgramSettings {
    pub fn name(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.file.path)
    }
}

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
        let build = if self.optimized { "" } else { ", debug build" };
        write!(
            f,
            "{}, {}, {}{build}",
            self.processor,
            jailbreak_harness::text::counted(self.cores, "core"),
            self.system
        )
    }
}

impl Settings {
    /// A phrase for each setting that differs, such as `count is 5, not 7`,
    /// where 5 is this one's.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let [ours, theirs] =
            [self, other].map(|settings| serde_json::to_value(settings).unwrap_or_default());
        let fields = ours
            .as_object()
            .into_iter()
            .flatten()
            .filter(|&(name, value)| theirs[name] != *value);
        let phrase =
            |(name, value): (&String, &Value)| match [value, &theirs[name]].map(without_digests) {
                [ours, theirs] if ours == theirs => {
                    format!("{name} {ours} has changed, in its contents or its limits")
                }
                [ours, theirs] => format!("{name} is {ours}, not {theirs}"),
            };
        fields.map(phrase).collect()
    }
}

/// A setting as its flag would give it.
fn without_digests(value: &Value) -> String {
    match value {
        Value::Array(items) if !items.is_empty() => items
            .iter()
            .map(without_digests)
            .collect::<Vec<_>>()
            .join(","),
        Value::Array(_) | Value::Null => "none".into(),
        Value::Object(_) => {
            let label = value["label"]
                .as_str()
                .map(|label| format!("{label}="))
                .unwrap_or_default();
            label + &without_digests(&value["path"])
        }
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

impl Manifest {
    /// Reads a `run.json` of this or any earlier format.
    pub fn load(path: &Path) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            format: u32,
        }
        let bytes = File::open(path)
            .and_then(|file| Limited::read_all(file, 64))
            .map_err(|error| Error::in_file(path, error))?;
        let text = encoding_rs::UTF_8.decode(&bytes).0;
        let malformed =
            |error| Error::in_file(path, format!("this is not the record of a run: {error}"));
        let Versioned { format } = serde_json::from_str(&text).map_err(malformed)?;
        if format > VERSION {
            let cause = format!(
                "it has format {format}, and this release reads up to {VERSION}; upgrade jailbreak"
            );
            return Err(Error::in_file(path, cause));
        }
        serde_json::from_str(&text).map_err(malformed)
    }

    pub fn build_name(&self) -> String {
        format!(
            "{} (build {})",
            self.version,
            self.build.as_deref().unwrap_or("unknown")
        )
    }

    /// Records the machines and builds of `part`, whose timings join this
    /// run's.
    pub fn add_origins_of(&mut self, part: &Self) {
        for machine in [&part.machine].into_iter().chain(&part.other_machines) {
            if *machine != self.machine && !self.other_machines.contains(machine) {
                self.other_machines.push(machine.clone());
            }
        }
        for build in [&part.build_name()].into_iter().chain(&part.other_builds) {
            if *build != self.build_name() && !self.other_builds.contains(build) {
                self.other_builds.push(build.clone());
            }
        }
    }

    /// A warning for each way in which the timings are not all alike.
    pub fn mixed_origins(&self) -> Vec<String> {
        let machines = self
            .other_machines
            .iter()
            .map(|other| format!("machines: {}; and {other}", self.machine));
        let builds = self
            .other_builds
            .iter()
            .map(|other| format!("builds of jailbreak: {} and {other}", self.build_name()));
        machines
            .chain(builds)
            .map(|which| format!("the timings are from different {which}"))
            .collect()
    }
}

/// A seed. It is written in hexadecimal, which spreadsheets and JSON readers
/// take as text and do not round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(pub u64);

impl Seed {
    pub(super) fn from_hex(text: &str) -> Option<Self> {
        let digits = text
            .strip_prefix("0x")
            .or_else(|| text.strip_prefix("0X"))?;
        u64::from_str_radix(digits, 16).ok().map(Self)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#018x}", self.0)
    }
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::from_hex(text)
            .or_else(|| text.parse().ok().map(Self))
            .ok_or("a seed is a whole number from 0 to 2^64 - 1, in decimal or in hexadecimal after 0x")
    }
}

/// Part `index` of `of`, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Shard {
    /// From 1.
    pub index: u32,
    pub of: u32,
}

impl Shard {
    /// A run that is not split.
    pub const WHOLE: Self = Self { index: 1, of: 1 };
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.of)
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split_once('/')
            .and_then(|(index, of)| {
                Some(Self {
                    index: index.parse().ok()?,
                    of: of.parse().ok()?,
                })
            })
            .filter(|shard| (1..=shard.of).contains(&shard.index))
            .ok_or("a shard is I/N, with I from 1 to N")
    }
}

/// Lets serde store a type in its printed form.
macro_rules! stored_as_text {
    ($($name:ty),*) => {$(
        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = &'static str;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }
    )*};
}

stored_as_text!(Seed, Shard);
