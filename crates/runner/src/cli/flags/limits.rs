//! The flags for building a user's program and limiting its time and memory.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use jailbreak_batch::interrupt;
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cache, ChosenLimits, Error, Program};

use super::values::seconds;
use crate::cli::terminal::progress;
use crate::cli::test_set::Set;

#[derive(Args)]
pub struct LimitArgs {
    /// CPU seconds for each input file [default: the problem's, or else 1; 3
    /// for Go, 5 for Java, Kotlin and JavaScript, 15 for Python]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    /// Megabytes of memory, stack included [default: the problem's, or else
    /// 256; 512 for Go, Java, Kotlin, JavaScript and Python]
    #[arg(
        long,
        value_name = "MB",
        value_parser = value_parser!(u64).range(8..=1 << 20)
    )]
    memory_limit: Option<u64>,
    /// Do not use the cache of builds and earlier counterexamples
    #[arg(long)]
    no_cache: bool,
}

impl LimitArgs {
    /// The limits that the flags give.
    pub fn given(&self) -> ChosenLimits {
        ChosenLimits {
            time: self.time_limit,
            megabytes: self.memory_limit,
        }
    }

    /// The limits that the flags give, completed by those of `set`. Each
    /// replaces the default of every language.
    pub fn chosen(&self, set: Option<&Set>) -> Result<ChosenLimits, Error> {
        let from_flags = self.given();
        let is_complete = from_flags.time.is_some() && from_flags.megabytes.is_some();
        match set {
            Some(set) if !is_complete => {
                let from_set = set.limits.clone().map_err(Error::System)?;
                Ok(from_flags.or(from_set))
            }
            _ => Ok(from_flags),
        }
    }

    pub fn cache(&self) -> Option<Cache> {
        Cache::of_user().filter(|_| !self.no_cache)
    }

    /// Builds a program with the chosen limits, and shows a spinner meanwhile.
    pub fn build(&self, invocation: Invocation, set: Option<&Set>) -> Result<Program> {
        let _spinner = progress::spinner(format!("compiling {}", invocation.name()));
        Ok(self.build_quietly(invocation, set)?)
    }

    /// Builds a program with the chosen limits.
    pub fn build_quietly(
        &self,
        invocation: Invocation,
        set: Option<&Set>,
    ) -> Result<Program, Error> {
        let cache = self.cache();
        let mut program = Program::build(invocation, cache.as_ref(), interrupt::CANCEL)?;
        program.choose_limits(self.chosen(set)?);
        Ok(program)
    }

    /// Builds one program after another, and stops at the first error.
    pub fn build_all(&self, paths: &[PathBuf], set: Option<&Set>) -> Result<Vec<Program>> {
        paths
            .iter()
            .map(|path| self.build(Invocation::File(path.clone()), set))
            .collect()
    }
}
