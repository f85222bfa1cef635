//! The extra time and memory that slow languages get.

use std::ffi::OsStr;
use std::time::Duration;

use crate::Limits;

/// The limits of the contest itself.
const CONTEST: Limits = Limits {
    time: Duration::from_secs(1),
    megabytes: 256,
};

/// The factors by which a language's default limits exceed the contest's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DefaultLimits {
    /// The languages that it is for. Empty if the factors are 1.
    pub name: &'static str,
    pub time_factor: u32,
    pub memory_factor: u32,
}

impl DefaultLimits {
    pub(crate) const NONE: Self = Self {
        name: "",
        time_factor: 1,
        memory_factor: 1,
    };

    /// A right Python solution takes 4 to 9 seconds on a full file.
    pub(crate) const INTERPRETED: Self = Self {
        name: "interpreted languages",
        time_factor: 15,
        memory_factor: 2,
    };

    /// Start-up, compiler threads and garbage collection all count as CPU time.
    pub(crate) const VIRTUAL_MACHINE: Self = Self {
        name: "languages with a virtual machine",
        time_factor: 5,
        memory_factor: 2,
    };

    /// The garbage collector's threads count as CPU time.
    pub(crate) const GO: Self = Self {
        name: "Go programs",
        time_factor: 3,
        memory_factor: 2,
    };

    /// The contest's limits, times the factors.
    pub fn limits(self) -> Limits {
        Limits {
            time: CONTEST.time * self.time_factor,
            megabytes: CONTEST.megabytes * u64::from(self.memory_factor),
        }
    }

    /// By the first word that names a known runtime or one of its files, so
    /// that `env`, `nice` or `uv run` may lead.
    pub(crate) fn for_words<'a>(words: impl IntoIterator<Item = &'a OsStr>) -> Self {
        words
            .into_iter()
            .filter_map(OsStr::to_str)
            .flat_map(str::split_whitespace)
            .find_map(Self::for_word)
            .unwrap_or(Self::NONE)
    }

    fn for_word(word: &str) -> Option<Self> {
        let file = word.rsplit(['/', '\\']).next()?.trim_end_matches(".exe");
        let unversioned = file.trim_end_matches(|each| matches!(each, '0'..='9' | '.'));
        let name_or_extension = unversioned.rsplit('.').next()?;
        match name_or_extension {
            "python" | "pypy" | "py" | "ruby" | "rb" | "perl" | "pl" | "php" | "lua" => {
                Some(Self::INTERPRETED)
            }
            "java" | "jar" | "kotlin" | "scala" | "node" | "js" | "deno" | "bun" | "dotnet"
            | "mono" => Some(Self::VIRTUAL_MACHINE),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_language_is_recognised_wherever_a_command_names_it() {
        for (command, time_factor) in [
            ("python3 a", 15),
            ("env /usr/bin/python3.11 a", 15),
            ("uv run a.py", 15),
            ("java -cp . Main", 5),
            ("./a.out", 1),
            ("./copy", 1),
        ] {
            let limits = DefaultLimits::for_words([OsStr::new(command)]);
            assert_eq!(limits.time_factor, time_factor, "{command}");
        }
    }
}
