//! The settings of a run, and how those of two runs differ.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::problem::{ProblemSettings, Subject};
use super::seed::Seed;

/// What decides a run's rows. Two runs with equal settings give the same rows,
/// apart from the times. Each field is named after its flag.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Cases in the whole run, over all its shards.
    pub count: u64,
    /// The only case to run, if one was chosen.
    pub case: Option<u64>,
    /// The mix, unless maps come from files.
    pub family: Option<String>,
    /// Sizes, which share the cases equally in this order. It is empty for
    /// whole files or plans.
    pub size: Vec<String>,
    pub seed: Seed,
    /// The files that the maps are read from.
    pub input: Vec<FileDigest>,
    /// The floor plan that the maps are made from.
    pub from: Option<FileDigest>,
    /// `None` for Jailbreak.
    #[serde(default)]
    pub problem: Option<ProblemSettings>,
    pub solvers: Vec<String>,
    pub program: Vec<ProgramSettings>,
    /// Timed solves of each map by each solver.
    pub repeat: u32,
    /// Untimed solves before a map that is the largest so far.
    pub warmup: u32,
}

/// A file that a run read, with a digest that shows whether it has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileDigest {
    /// The path as the user gave it.
    pub path: String,
    pub sha256: String,
}

/// A program that a run timed, and its limits.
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
    /// Its name in the rows.
    pub fn name(&self) -> &str {
        self.label.as_ref().unwrap_or(&self.file.path)
    }
}

impl Settings {
    pub fn subject(&self) -> Subject {
        match &self.problem {
            Some(problem) => Subject::Inputs(problem.size_unit),
            None => Subject::Maps,
        }
    }

    /// A phrase for each setting that differs, such as `count is 5, not 7`,
    /// where 5 is this one's.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        // Comparing them as JSON covers every field, including later ones.
        let ours = serde_json::to_value(self).unwrap_or_default();
        let theirs = serde_json::to_value(other).unwrap_or_default();
        let mut phrases = Vec::new();
        for (name, value) in ours.as_object().into_iter().flatten() {
            if *value != theirs[name] {
                phrases.push(describe_difference(name, value, &theirs[name]));
            }
        }
        phrases
    }
}

fn describe_difference(name: &str, ours: &Value, theirs: &Value) -> String {
    let ours = as_flag_value(ours);
    let theirs = as_flag_value(theirs);
    if ours == theirs {
        format!("{name} {ours} has changed, in its contents or its limits")
    } else {
        format!("{name} is {ours}, not {theirs}")
    }
}

/// A setting as its flag would give it, and so without digests or limits.
fn as_flag_value(setting: &Value) -> String {
    match setting {
        Value::Array(items) if !items.is_empty() => {
            let items: Vec<String> = items.iter().map(as_flag_value).collect();
            items.join(",")
        }
        Value::Array(_) | Value::Null => "none".into(),
        Value::Object(_) => {
            let path = as_flag_value(&setting["path"]);
            match setting["label"].as_str() {
                Some(label) => format!("{label}={path}"),
                None => path,
            }
        }
        Value::String(text) => text.clone(),
        Value::Bool(_) | Value::Number(_) => setting.to_string(),
    }
}
