//! The limits that a problem puts on its solutions.

use std::time::Duration;

use jailbreak_harness::{ChosenLimits, Language};

use super::parts::ProgramFile;

#[derive(Clone)]
pub struct ProblemLimits {
    /// The limits, or why they cannot be read. That error matters only if no
    /// flag replaces them.
    pub stated: Result<ChosenLimits, String>,
    /// How to work out the time limit, if none is stated.
    pub time_rule: Option<TimeRule>,
    pub output_megabytes: Option<u64>,
    /// Whether slow languages get the extra time and memory that Baekjoon
    /// Online Judge gives them.
    pub has_baekjoon_allowance: bool,
}

impl Default for ProblemLimits {
    fn default() -> Self {
        Self {
            stated: Ok(ChosenLimits::default()),
            time_rule: None,
            output_megabytes: None,
            has_baekjoon_allowance: false,
        }
    }
}

/// The time limit is a multiple of the slowest accepted submission's time.
#[derive(Clone)]
pub struct TimeRule {
    pub accepted: Vec<ProgramFile>,
    pub multiplier: f64,
    /// The limit is rounded up to a whole number of these.
    pub resolution: Duration,
}

impl TimeRule {
    pub fn limit_for(&self, slowest: Duration) -> Duration {
        let steps = self.multiplier * slowest.div_duration_f64(self.resolution);
        self.resolution.mul_f64(steps.ceil().max(1.0))
    }
}

/// A limit is multiplied by its factor, and then the extra is added.
struct Allowance {
    time_factor: u32,
    extra_seconds: u64,
    memory_factor: u64,
    extra_megabytes: u64,
}

impl Allowance {
    const NONE: Self = Self {
        time_factor: 1,
        extra_seconds: 0,
        memory_factor: 1,
        extra_megabytes: 0,
    };

    const INTERPRETED: Self = Self {
        time_factor: 3,
        extra_seconds: 2,
        memory_factor: 2,
        extra_megabytes: 0,
    };

    fn on_baekjoon(language: &Language) -> Self {
        match language.name {
            "javascript" => Self::INTERPRETED,
            "python" => Self {
                extra_megabytes: 32,
                ..Self::INTERPRETED
            },
            "pypy" => Self {
                extra_megabytes: 128,
                ..Self::INTERPRETED
            },
            "java" | "kotlin" => Self {
                time_factor: 2,
                extra_seconds: 1,
                memory_factor: 2,
                extra_megabytes: 16,
            },
            "go" => Self {
                extra_seconds: 2,
                extra_megabytes: 512,
                ..Self::NONE
            },
            "rust" => Self {
                extra_megabytes: 16,
                ..Self::NONE
            },
            _ => Self::NONE,
        }
    }
}

impl ProblemLimits {
    /// The `stated` limits, as they apply to a program in `language`.
    pub fn for_language(&self, stated: ChosenLimits, language: Option<&Language>) -> ChosenLimits {
        let allowance = match language {
            Some(language) if self.has_baekjoon_allowance => Allowance::on_baekjoon(language),
            _ => Allowance::NONE,
        };
        let extra_time = Duration::from_secs(allowance.extra_seconds);
        ChosenLimits {
            time: stated
                .time
                .map(|time| time * allowance.time_factor + extra_time),
            megabytes: stated
                .megabytes
                .map(|megabytes| megabytes * allowance.memory_factor + allowance.extra_megabytes),
        }
    }
}
