//! Limits that replace the defaults of a language.

use std::time::Duration;

use jailbreak_judge::Limits;

/// Those that a flag or a package has chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ChosenLimits {
    pub time: Option<Duration>,
    pub megabytes: Option<u64>,
}

impl ChosenLimits {
    /// Takes from `other` what is not chosen here.
    #[must_use]
    pub fn or(self, other: Self) -> Self {
        Self {
            time: self.time.or(other.time),
            megabytes: self.megabytes.or(other.megabytes),
        }
    }

    pub fn unwrap_or(self, default: Limits) -> Limits {
        Limits {
            time: self.time.unwrap_or(default.time),
            megabytes: self.megabytes.unwrap_or(default.megabytes),
        }
    }
}

impl From<Limits> for ChosenLimits {
    fn from(limits: Limits) -> Self {
        Self {
            time: Some(limits.time),
            megabytes: Some(limits.megabytes),
        }
    }
}
