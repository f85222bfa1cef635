//! The files that give the tests under a folder, or one test, their settings.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use jailbreak_harness::text::excerpt;
use jailbreak_harness::tokens::{TokenRules, Tolerance};
use yaml_rust2::Yaml;

use super::metadata::Metadata;
use crate::problem::stored_test::TestSettings;
use crate::read::package_limits::parse_number;
use crate::yaml;

/// The file of settings for the tests under `folder`. It need not exist.
pub fn group_file(folder: &Path) -> PathBuf {
    let current = folder.join("test_group.yaml");
    if current.exists() {
        current
    } else {
        folder.join("testdata.yaml")
    }
}

/// The `inherited` settings, as the file at `path` changes them.
pub fn read(path: &Path, inherited: &TestSettings, metadata: &Metadata) -> Result<TestSettings> {
    yaml::read(path, |document| {
        ensure!(
            yaml::words(&document["args"]).is_empty(),
            "it gives solutions arguments, which is not supported"
        );
        let mut settings = inherited.clone();
        if let Some(value) = arguments_of("input_validator", document) {
            set_validator_arguments(&mut settings, value, metadata);
        }
        if let Some(value) = arguments_of("output_validator", document) {
            let own = words(value, metadata);
            settings.checker_arguments = [metadata.checker_arguments.clone(), own].concat();
        }
        Ok(settings)
    })
}

/// The legacy format has `_flags` where the current one has `_args`.
fn arguments_of<'a>(program: &str, document: &'a Yaml) -> Option<&'a Yaml> {
    ["args", "flags"]
        .into_iter()
        .map(|ending| &document[format!("{program}_{ending}").as_str()])
        .find(|value| !value.is_badvalue())
}

fn set_validator_arguments(settings: &mut TestSettings, value: &Yaml, metadata: &Metadata) {
    settings.validator_arguments.clear();
    settings.arguments_by_validator.clear();
    let by_validator = &mut settings.arguments_by_validator;
    if let Some(name) = yaml::scalar(&value["name"]) {
        by_validator.insert(stem(&name), words(&value["flags"], metadata));
    } else if value.is_hash() {
        for (name, arguments) in yaml::entries(value) {
            by_validator.insert(stem(&name), words(arguments, metadata));
        }
    } else {
        settings.validator_arguments = words(value, metadata);
    }
}

fn stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default();
    stem.to_string_lossy().into()
}

fn words(value: &Yaml, metadata: &Metadata) -> Vec<String> {
    let words = yaml::words(value).into_iter();
    words
        .map(|word| metadata.constants.substitute(&word))
        .collect()
}

/// How the format's default output validator compares, given `arguments`.
pub fn default_validator_rules(arguments: &[String]) -> Result<TokenRules> {
    let mut rules = TokenRules {
        ignores_case: true,
        ..TokenRules::default()
    };
    let mut arguments = arguments.iter().map(String::as_str);
    while let Some(argument) = arguments.next() {
        match argument {
            "case_sensitive" => rules.ignores_case = false,
            "space_change_sensitive" => rules.compares_space = true,
            "float_tolerance" | "float_absolute_tolerance" | "float_relative_tolerance" => {
                let text = arguments.next().unwrap_or_default();
                let error = parse_number(text, argument, 0.0..=1e9)?;
                let tolerance = rules.tolerance.get_or_insert(Tolerance {
                    covers_integers: true,
                    ..Tolerance::default()
                });
                if argument != "float_relative_tolerance" {
                    tolerance.absolute = error;
                }
                if argument != "float_absolute_tolerance" {
                    tolerance.relative = error;
                }
            }
            other => bail!(
                "the default output validator has no flag \"{}\"",
                excerpt(other)
            ),
        }
    }
    Ok(rules)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(flags: &str) -> Result<TokenRules> {
        let words: Vec<String> = flags.split_whitespace().map(String::from).collect();
        default_validator_rules(&words)
    }

    #[test]
    fn each_flag_sets_its_own_rule() {
        assert!(rules("").unwrap().ignores_case);
        let flags = "case_sensitive space_change_sensitive float_relative_tolerance 1e-3";
        let expected = TokenRules {
            ignores_case: false,
            compares_space: true,
            tolerance: Some(Tolerance {
                absolute: 0.0,
                relative: 0.001,
                covers_integers: true,
            }),
        };
        assert_eq!(rules(flags).unwrap(), expected);
    }

    #[test]
    fn a_misspelt_flag_or_a_missing_number_is_an_error() {
        assert!(rules("float_tolerence 1e-3").is_err());
        assert!(rules("float_tolerance").is_err());
    }
}
