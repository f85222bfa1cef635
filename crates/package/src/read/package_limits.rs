//! The limits on time and memory that a problem package states in its own
//! files, which its setter may have edited.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use jailbreak_files::input;
use jailbreak_harness::ChosenLimits;
use jailbreak_harness::text::excerpt;

use crate::yaml;

/// Reads the limits in the text of one kind of file.
type LimitsParser = fn(&str) -> Result<ChosenLimits>;

/// The files that mark a folder as a package. If two give a limit, the first
/// counts, as it does in their systems.
const PACKAGE_FILES: [(&str, LimitsParser); 4] = [
    ("problem.yaml", parse_problem_yaml),
    ("domjudge-problem.ini", parse_domjudge_ini),
    (".timelimit", parse_timelimit),
    ("init.yml", parse_dmoj_comment),
];

/// The most that is read of one of those files.
const FILE_MEGABYTES: u64 = 1;

// A limit outside these ranges is an error. The last two are the same range in
// different units.
pub const SECONDS: RangeInclusive<f64> = 0.001..=1e7;
pub const MEGABYTES: RangeInclusive<f64> = 1.0..=1024.0 * 1024.0;
const KILOBYTES: RangeInclusive<f64> = 1024.0..=1024.0 * 1024.0 * 1024.0;

/// The limits that the package in `folder` states, or `None` if it is not a
/// package.
pub fn read(folder: &Path) -> Result<Option<ChosenLimits>> {
    let mut found: Option<ChosenLimits> = None;
    for (name, parse) in PACKAGE_FILES {
        let path = folder.join(name);
        if path.is_file() {
            let text = input::read_text(&path, FILE_MEGABYTES)?;
            let limits = parse(&text).with_context(|| input::name(&path))?;
            found = Some(found.unwrap_or_default().or(limits));
        }
    }
    Ok(found)
}

/// As [`read`], with no limits for a folder that is not a package, and with the
/// error as text.
pub fn stated(folder: &Path) -> Result<ChosenLimits, String> {
    let limits = read(folder).map_err(|error| format!("{error:#}"))?;
    Ok(limits.unwrap_or_default())
}

fn parse_problem_yaml(text: &str) -> Result<ChosenLimits> {
    let document = yaml::parse(text)?;
    let mut limits = ChosenLimits::default();
    if let Some(value) = yaml::scalar(&document["limits"]["time_limit"]) {
        limits.time = Some(parse_seconds(&value)?);
    }
    if let Some(value) = yaml::scalar(&document["limits"]["memory"]) {
        limits.megabytes = Some(parse_number(&value, "the memory limit", MEGABYTES)? as u64);
    }
    Ok(limits)
}

/// If the file sets the time limit twice, the last counts.
fn parse_domjudge_ini(text: &str) -> Result<ChosenLimits> {
    let mut settings = text.split(['\r', '\n']).filter_map(ini_setting);
    let setting = settings.rfind(|(key, _)| key.eq_ignore_ascii_case("timelimit"));
    let mut limits = ChosenLimits::default();
    if let Some((_, value)) = setting {
        limits.time = Some(parse_seconds(value)?);
    }
    Ok(limits)
}

/// The key and the value on a line such as `key = 'value' ; comment`.
fn ini_setting(line: &str) -> Option<(&str, &str)> {
    let without_comment = line.split(';').next()?;
    let (key, value) = without_comment.split_once('=')?;
    Some((key.trim(), value.trim().trim_matches(['"', '\''])))
}

fn parse_timelimit(text: &str) -> Result<ChosenLimits> {
    Ok(ChosenLimits {
        time: Some(parse_seconds(text)?),
        megabytes: None,
    })
}

/// DMOJ keeps the limits on its site, so `dataset` puts them in a comment.
fn parse_dmoj_comment(text: &str) -> Result<ChosenLimits> {
    let comment = text
        .lines()
        .find_map(|line| line.strip_prefix("# Set these on the site:"))
        .unwrap_or_default();
    let mut limits = ChosenLimits::default();
    if let Some(word) = word_after("time limit", comment) {
        limits.time = Some(parse_seconds(word)?);
    }
    if let Some(word) = word_after("memory limit", comment) {
        let kilobytes = parse_number(word, "the memory limit", KILOBYTES)?;
        limits.megabytes = Some(kilobytes as u64 / 1024);
    }
    Ok(limits)
}

fn word_after<'a>(label: &str, text: &'a str) -> Option<&'a str> {
    let (_, rest) = text.split_once(label)?;
    rest.split_whitespace().next()
}

fn parse_seconds(text: &str) -> Result<Duration> {
    parse_number(text, "the time limit", SECONDS).map(Duration::from_secs_f64)
}

/// `subject` is what an error calls the number.
pub fn parse_number(text: &str, subject: &str, range: RangeInclusive<f64>) -> Result<f64> {
    let text = text.trim();
    match text.parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => bail!(
            "{subject} is \"{}\", not a number from {} to {}",
            excerpt(text),
            range.start(),
            range.end()
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TIME_ONLY: ChosenLimits = ChosenLimits {
        time: Some(Duration::from_millis(2500)),
        megabytes: None,
    };
    const TIME_AND_MEMORY: ChosenLimits = ChosenLimits {
        megabytes: Some(64),
        ..TIME_ONLY
    };

    #[test]
    fn problem_yaml_gives_both_limits_or_neither() {
        let text = "limits: {time_limit: 2.5, memory: 64} # edited";
        assert_eq!(parse_problem_yaml(text).unwrap(), TIME_AND_MEMORY);
        let no_limits = ChosenLimits::default();
        assert_eq!(parse_problem_yaml("# nothing").unwrap(), no_limits);
    }

    #[test]
    fn an_ini_file_may_have_quotes_comments_capitals_and_any_line_ending() {
        for text in [
            "name = 'a'\r\ntimelimit='2.5' ; seconds\r\n",
            "name = a\rTimeLimit = 2.5\r",
        ] {
            assert_eq!(parse_domjudge_ini(text).unwrap(), TIME_ONLY);
        }
    }

    #[test]
    fn a_timelimit_file_holds_only_the_seconds() {
        assert_eq!(parse_timelimit("2.5\n").unwrap(), TIME_ONLY);
    }

    #[test]
    fn the_comment_for_dmoj_gives_memory_in_kilobytes() {
        let text = "# Set these on the site: time limit 2.5 s, memory limit \
                    65536 KB.\ntest_cases:";
        assert_eq!(parse_dmoj_comment(text).unwrap(), TIME_AND_MEMORY);
    }

    #[test]
    fn a_limit_that_is_not_a_number_is_an_error_that_quotes_it() {
        let error = parse_problem_yaml("limits:\n  time_limit: 2,5").unwrap_err();
        assert_eq!(
            error.to_string(),
            r#"the time limit is "2,5", not a number from 0.001 to 10000000"#
        );
    }
}
