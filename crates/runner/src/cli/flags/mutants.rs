//! The flags for the mutants of a user's right solutions.

use std::time::Duration;

use clap::{Args, value_parser};
use jailbreak_harness::Program;

use super::values::seconds;

const MUTANTS: usize = 120;

/// Each run takes many times as long to start.
const MUTANTS_IN_SLOW_LANGUAGE: usize = 40;

#[derive(Args)]
pub struct MutantArgs {
    /// The most mutants to make of each right solution [default: 120; 40 for
    /// Java and Python]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(..=5000))]
    mutants: Option<u16>,
    /// Seconds to look for inputs that fail them, in each group
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub mutant_time: Duration,
}

impl MutantArgs {
    pub fn count_for(&self, program: &Program) -> usize {
        match self.mutants {
            Some(count) => count.into(),
            None if program.has_slow_language() => MUTANTS_IN_SLOW_LANGUAGE,
            None => MUTANTS,
        }
    }

    pub fn are_wanted(&self) -> bool {
        self.mutants != Some(0)
    }
}
