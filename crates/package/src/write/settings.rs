//! The files that give a package its name and its limits.

use std::time::Duration;

use jailbreak_files::digest::sha256;

use super::file::PackageFile;
use super::package::{OutputCheck, Package};
use super::template::{fill, seconds_text};
use crate::format::Format;

const LEGACY_YAML: &str = include_str!("kattis.yaml");
const CURRENT_YAML: &str = include_str!("icpc.yaml");

/// What the legacy format needs in order to score by groups.
const SCORING_KEYS: &str = "type: scoring\ngrading:\n  show_test_data_groups: true\n";

pub(super) fn files(package: &Package<'_>) -> Vec<PackageFile> {
    let seconds = seconds_text(package.limits.time);
    let yaml = PackageFile::new("problem.yaml", problem_yaml(package));
    let time_limit = PackageFile::new(".timelimit", format!("{seconds}\n"));
    match package.format {
        Format::Icpc => vec![yaml],
        Format::Kattis => vec![yaml, time_limit],
        Format::Domjudge => {
            let name = &package.problem.name;
            let ini = format!("name = \"{name}\"\ntimelimit = \"{seconds}\"\n");
            let ini = PackageFile::new("domjudge-problem.ini", ini);
            vec![yaml, ini, time_limit]
        }
        Format::Flat | Format::Oj | Format::Dmoj => Vec::new(),
    }
}

fn problem_yaml(package: &Package<'_>) -> String {
    let Package {
        problem, limits, ..
    } = package;
    let template = if package.is_legacy() {
        LEGACY_YAML
    } else {
        CURRENT_YAML
    };
    let version = match package.format {
        Format::Icpc => "2025-09",
        _ => "2023-07-draft",
    };
    let (kind, scoring_keys) = if package.is_scored() {
        ("scoring", SCORING_KEYS)
    } else {
        ("pass-fail", "")
    };
    let values = [
        ("NAME_VALUE", problem.name.clone()),
        ("CREDITS_VALUE", problem.credits.into()),
        ("SOURCE_VALUE", problem.source.into()),
        ("UUID_VALUE", uuid(&problem.identity)),
        ("VERSION_VALUE", version.into()),
        ("TYPE_VALUE", kind.into()),
        ("SCORING_KEYS_VALUE\n", scoring_keys.into()),
        ("VALIDATION_KEYS_VALUE\n", legacy_validation_keys(package)),
        ("SECONDS_VALUE", seconds_text(limits.time)),
        ("RESOLUTION_VALUE", seconds_text(resolution(limits.time))),
        ("MEGABYTES_VALUE", limits.megabytes.to_string()),
    ];
    fill(template, &values)
}

/// The current format finds a checker by its folder, and has the flags with the
/// tests.
fn legacy_validation_keys(package: &Package<'_>) -> String {
    match &package.problem.output_check {
        OutputCheck::Checker(_) => "validation: custom\n".into(),
        OutputCheck::Tokens(flags) if flags.is_empty() => String::new(),
        OutputCheck::Tokens(flags) => format!("validator_flags: {}\n", flags.join(" ")),
    }
}

/// The time limit must be a whole multiple of this.
fn resolution(time_limit: Duration) -> Duration {
    if time_limit.subsec_nanos() == 0 {
        Duration::from_secs(1)
    } else {
        time_limit
    }
}

/// A UUID of version 8, which is for identifiers that are made from a name.
fn uuid(identity: &str) -> String {
    let digest = sha256(identity.as_bytes());
    format!(
        "{}-{}-8{}-8{}-{}",
        &digest[..8],
        &digest[8..12],
        &digest[12..15],
        &digest[15..18],
        &digest[18..30]
    )
}
