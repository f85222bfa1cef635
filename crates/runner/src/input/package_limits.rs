//! The limits on time and memory that a problem package states in its own
//! files, which its setter may have edited.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};
use jailbreak_files::input;
use jailbreak_harness::ChosenLimits;
use jailbreak_harness::text::excerpt;
use yaml_rust2::{Yaml, YamlLoader};

type LimitsParser = fn(&str) -> Result<ChosenLimits>;

/// The files that mark a folder as a package. If two give a limit, the first
/// counts, as it does in their systems.
const SOURCES: [(&str, LimitsParser); 4] = [
    ("problem.yaml", problem_yaml),
    ("domjudge-problem.ini", domjudge_ini),
    (".timelimit", timelimit),
    ("init.yml", dmoj_comment),
];

/// `None` if `folder` is not a package.
pub fn read(folder: &Path) -> Result<Option<ChosenLimits>> {
    let mut found: Option<ChosenLimits> = None;
    for (name, parse) in SOURCES {
        let path = folder.join(name);
        if path.is_file() {
            let limits = parse(&input::read_text(&path, 1)?).with_context(|| input::name(&path))?;
            found = Some(found.unwrap_or_default().or(limits));
        }
    }
    Ok(found)
}

fn number(text: &str, what: &str, range: std::ops::RangeInclusive<f64>) -> Result<f64> {
    let value = text
        .trim()
        .parse()
        .ok()
        .filter(|value| range.contains(value));
    let (least, most) = range.into_inner();
    value.ok_or_else(|| {
        anyhow!(
            "{what} is \"{}\", not a number from {least} to {most}",
            excerpt(text.trim())
        )
    })
}

fn seconds(text: &str) -> Result<Duration> {
    number(text, "the time limit", 0.001..=1e7).map(Duration::from_secs_f64)
}

fn megabytes(text: &str) -> Result<u64> {
    number(text, "the memory limit", 1.0..=f64::from(1 << 20)).map(|megabytes| megabytes as u64)
}

fn problem_yaml(text: &str) -> Result<ChosenLimits> {
    let documents = YamlLoader::load_from_str(text)?;
    let limit = |key: &str| match &documents.first()?["limits"][key] {
        Yaml::BadValue | Yaml::Null => None,
        Yaml::Integer(number) => Some(number.to_string()),
        Yaml::Real(text) | Yaml::String(text) => Some(text.clone()),
        _ => Some("...".into()),
    };
    Ok(ChosenLimits {
        time: limit("time_limit").as_deref().map(seconds).transpose()?,
        megabytes: limit("memory").as_deref().map(megabytes).transpose()?,
    })
}

fn domjudge_ini(text: &str) -> Result<ChosenLimits> {
    let settings = text
        .split(['\r', '\n'])
        .filter_map(|line| line.split(';').next()?.split_once('='));
    let value = settings
        .filter(|(key, _)| key.trim().eq_ignore_ascii_case("timelimit"))
        .map(|(_, value)| value)
        .next_back();
    let time = value
        .map(|value| seconds(value.trim().trim_matches(['"', '\''])))
        .transpose()?;
    Ok(ChosenLimits {
        time,
        megabytes: None,
    })
}

fn timelimit(text: &str) -> Result<ChosenLimits> {
    Ok(ChosenLimits {
        time: Some(seconds(text)?),
        megabytes: None,
    })
}

/// DMOJ keeps the limits on its site, so `dataset` puts them in a comment.
fn dmoj_comment(text: &str) -> Result<ChosenLimits> {
    let comment = text
        .lines()
        .find_map(|line| line.strip_prefix("# Set these on the site:"))
        .unwrap_or_default();
    let word_after = |label: &str| comment.split_once(label)?.1.split_whitespace().next();
    let kilobytes = word_after("memory limit")
        .map(|text| number(text, "the memory limit", 1024.0..=f64::from(1 << 30)));
    Ok(ChosenLimits {
        time: word_after("time limit").map(seconds).transpose()?,
        megabytes: kilobytes
            .transpose()?
            .map(|kilobytes| kilobytes as u64 / 1024),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_states_its_limits_in_its_own_way() {
        let limits = |megabytes| ChosenLimits {
            time: Some(Duration::from_millis(2500)),
            megabytes,
        };
        assert_eq!(
            problem_yaml("limits: {time_limit: 2.5, memory: 64} # edited").unwrap(),
            limits(Some(64))
        );
        assert_eq!(problem_yaml("# nothing").unwrap(), ChosenLimits::default());
        assert_eq!(
            domjudge_ini("name = 'a'\r\ntimelimit='2.5' ; seconds\r\n").unwrap(),
            limits(None)
        );
        assert_eq!(
            domjudge_ini("name = a\rTimeLimit = 2.5\r").unwrap(),
            limits(None)
        );
        assert_eq!(timelimit("2.5\n").unwrap(), limits(None));
        let comment =
            "# Set these on the site: time limit 2.5 s, memory limit 65536 KB.\ntest_cases:";
        assert_eq!(dmoj_comment(comment).unwrap(), limits(Some(64)));
        let error = problem_yaml("limits:\n  time_limit: 2,5").unwrap_err();
        assert_eq!(
            error.to_string(),
            r#"the time limit is "2,5", not a number from 0.001 to 10000000"#
        );
    }
}
