//! Parsers for the values of flags.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::builder::{
    PathBufValueParser, PossibleValue, PossibleValuesParser, RangedU64ValueParser, TypedValueParser,
};
use clap::value_parser;
use jailbreak_core::solvers;
use jailbreak_files::input;
use jailbreak_spec::Style;

/// Far more than could ever finish, and small enough that no sum of case
/// numbers overflows.
const MOST_CASES: u64 = 1 << 40;

/// The durations that a flag accepts, in seconds.
const SECONDS: RangeInclusive<f64> = 0.001..=1e7;

/// The values that `--threshold` accepts.
const PERCENTAGES: RangeInclusive<f64> = 0.0..=1e6;

/// Parses a number of cases, or the number of one case, counted from 1.
pub fn case_number() -> RangedU64ValueParser {
    value_parser!(u64).range(1..=MOST_CASES)
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse() {
        Ok(seconds) if SECONDS.contains(&seconds) => Ok(Duration::from_secs_f64(seconds)),
        _ => Err("give a number of seconds, from 0.001 to 10000000"),
    }
}

pub fn percent(text: &str) -> Result<f64, &'static str> {
    match text.trim_end_matches('%').parse() {
        Ok(percent) if PERCENTAGES.contains(&percent) => Ok(percent),
        _ => Err("give a percentage of 0 or more"),
    }
}

/// Parses a path for which no standard stream would do.
pub fn named_path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| refuse_stream(&path).map(|()| path))
}

/// Fails if `path` is `-`, which stands for a standard stream.
pub fn refuse_stream(path: &Path) -> Result<(), &'static str> {
    if input::is_standard_input(path) {
        return Err("a standard stream cannot be used here; \
                    for a file or folder of that name, write ./-");
    }
    Ok(())
}

/// Parses the name of a built-in solver, or one of some `others`.
pub fn solver_names(others: &[&'static str]) -> PossibleValuesParser {
    let mut names: Vec<&'static str> = Vec::new();
    for solver in solvers::all() {
        // clap takes only names that live as long as the program.
        names.push(solver.name().to_owned().leak());
    }
    names.extend(others);
    PossibleValuesParser::new(names)
}

/// Parses the name of a style of input.
pub fn styles() -> impl TypedValueParser<Value = Style> {
    let styles = Style::ALL.iter();
    let names =
        styles.map(|style| PossibleValue::new(<&str>::from(style)).help(style.description()));
    PossibleValuesParser::new(names).try_map(|name| name.parse())
}
