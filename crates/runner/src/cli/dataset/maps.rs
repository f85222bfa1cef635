//! A dataset for Jailbreak.

use anyhow::Result;
use jailbreak_builtin::dataset::default_limits;
use jailbreak_builtin::faults::Fault;
use jailbreak_builtin::{Coverage, Jailbreak};

use super::flags::Flags;
use super::output::DatasetOutput;
use super::programs::Programs;
use super::text::DatasetText;
use crate::cli::exit::Exit;
use crate::cli::flags::ThreadArgs;
use crate::cli::terminal::{self, coverage, unexposed};
use crate::cli::test_set;

pub fn execute(flags: &Flags) -> Result<Exit> {
    let groups = flags.constraints.read_groups()?;
    let rules = flags.constraints.rules(None, groups.as_ref())?;
    terminal::warn_each(test_set::why_no_known_faults(&rules));
    let output = DatasetOutput::claim(
        flags.out.destination(),
        flags.format,
        &flags.program_paths(),
    )?;
    ThreadArgs::default().start_pool()?;
    let limits = flags
        .limits
        .given()
        .unwrap_or(default_limits(&rules.constraints));
    let wrong = flags.limits.build_all(&flags.program, None)?;
    let right = flags.limits.build_all(&flags.accepted, None)?;
    let programs = Programs::new(wrong, right, flags.format, limits)?;
    super::write(
        flags,
        &test_set::versions(&rules),
        limits,
        &programs,
        output,
    )
}

impl DatasetText for Jailbreak {
    fn describe_coverage(coverage: &Coverage) -> String {
        coverage::describe(coverage)
    }

    fn describe_constraints(&self) -> String {
        self.constraints().to_string()
    }

    fn describe_whole(&self) -> String {
        format!("Each file has {}.\n", self.constraints())
    }

    fn describe_faults(&self, unexposed: &[&'static Fault]) -> String {
        unexposed::describe(unexposed)
    }
}
