//! A seed, as files and flags spell it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A seed. It is written in hexadecimal, which spreadsheets and JSON readers
/// take as text and do not round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed(pub u64);

impl Seed {
    /// Reads `0x` and hexadecimal digits.
    pub(super) fn from_hex(text: &str) -> Option<Self> {
        let digits = text
            .strip_prefix("0x")
            .or_else(|| text.strip_prefix("0X"))?;
        u64::from_str_radix(digits, 16).ok().map(Self)
    }

    fn from_decimal(text: &str) -> Option<Self> {
        text.parse().ok().map(Self)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#018x}", self.0)
    }
}

impl FromStr for Seed {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let seed = Self::from_hex(text).or_else(|| Self::from_decimal(text));
        seed.ok_or(
            "a seed is a whole number from 0 to 2^64 - 1, in decimal or in \
             hexadecimal after 0x",
        )
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}
