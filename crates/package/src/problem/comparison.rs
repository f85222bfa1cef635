//! The flags of the ICPC format's default output validator.

use anyhow::{Result, bail};
use jailbreak_harness::text::excerpt;
use jailbreak_harness::tokens::{TokenRules, Tolerance};

use crate::read::package_limits::parse_number;

/// How it compares, given `arguments`.
pub fn from_flags(arguments: &[String]) -> Result<TokenRules> {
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

/// The flags that make it compare by `rules`.
pub fn to_flags(rules: TokenRules) -> Vec<String> {
    let mut flags = Vec::new();
    if !rules.ignores_case {
        flags.push("case_sensitive".into());
    }
    if rules.compares_space {
        flags.push("space_change_sensitive".into());
    }
    if let Some(tolerance) = rules.tolerance {
        flags.extend([
            "float_absolute_tolerance".into(),
            format!("{:e}", tolerance.absolute),
            "float_relative_tolerance".into(),
            format!("{:e}", tolerance.relative),
        ]);
    }
    flags
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rules(flags: &str) -> Result<TokenRules> {
        let words: Vec<String> = flags.split_whitespace().map(String::from).collect();
        from_flags(&words)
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
        assert_eq!(from_flags(&to_flags(expected)).unwrap(), expected);
    }

    #[test]
    fn a_misspelt_flag_or_a_missing_number_is_an_error() {
        assert!(rules("float_tolerence 1e-3").is_err());
        assert!(rules("float_tolerance").is_err());
    }
}
