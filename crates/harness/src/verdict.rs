//! The result of a test.

use std::fmt;

use serde::Serialize;
use strum::{EnumString, IntoStaticStr};

/// How a solution did on a test. Serde gives its word in JSON, strum its
/// `status` in CSV, and `Display` a phrase.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, EnumString, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Verdict {
    #[default]
    #[strum(serialize = "ok")]
    Pass,
    /// An in-process solver does not take such a map.
    Declined,
    /// The answer is the expected one, but one of the oracle's checks disagrees
    /// with that.
    Disputed,
    #[strum(serialize = "wrong")]
    WrongAnswer,
    Panic,
    /// A signal, or an exit status other than 0.
    Crash,
    /// Too much CPU time, or too long asleep.
    TimeLimit,
    MemoryLimit,
    OutputLimit,
    /// A sanitizer or a library assertion reported an error.
    UndefinedBehaviour,
}

impl Verdict {
    /// Whether a command must report this and exit 1.
    pub fn is_finding(self) -> bool {
        !matches!(self, Self::Pass | Self::Declined)
    }

    /// Its word in JSON.
    pub fn word(self) -> String {
        match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong-answer",
            same_as_in_csv => same_as_in_csv.into(),
        }
        .into()
    }

    /// As contests write it.
    pub fn abbreviation(self) -> &'static str {
        match self {
            Self::Pass => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::MemoryLimit => "MLE",
            Self::OutputLimit => "OLE",
            _ => "RTE",
        }
    }

    /// Whether the solution itself is at fault.
    pub fn is_failure(self) -> bool {
        self.is_finding() && self != Self::Disputed
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Pass => "pass",
            Self::WrongAnswer => "wrong answer",
            Self::TimeLimit => "time limit exceeded",
            Self::MemoryLimit => "memory limit exceeded",
            Self::OutputLimit => "output limit exceeded",
            Self::UndefinedBehaviour => "undefined behaviour",
            one_word => one_word.into(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Verdict::*;

    #[test]
    fn the_released_csv_words_are_written_and_read() {
        let words = "ok declined disputed wrong panic crash time-limit memory-limit output-limit";
        let verdicts = [
            Pass,
            Declined,
            Disputed,
            WrongAnswer,
            Panic,
            Crash,
            TimeLimit,
            MemoryLimit,
            OutputLimit,
        ];
        assert_eq!(verdicts.map(<&str>::from).join(" "), words);
        assert_eq!(
            words
                .to_uppercase()
                .split(' ')
                .flat_map(str::parse)
                .collect::<Vec<super::Verdict>>(),
            verdicts
        );
    }
}
