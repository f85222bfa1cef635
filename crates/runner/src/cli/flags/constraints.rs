//! The flags that change the problem's constraints.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, value_parser};
use jailbreak_builtin::Constraints;
use jailbreak_gen::Size;

use super::problem::PROBLEM_FLAGS;
use crate::cli::test_set::{GroupsFile, Rules, Set, TestPaths};

#[derive(Args)]
#[group(id = "constraints")]
pub struct ConstraintArgs {
    /// The sizes that the problem allows: 2-20 (each side in the range),
    /// 2-5x2-100 (rows by columns) or 30 (exactly 30x30) [default: 2-100]
    #[arg(long, conflicts_with_all = PROBLEM_FLAGS)]
    size: Option<Size>,
    /// The most cases in a file [default: 100]
    #[arg(
        long,
        value_name = "N",
        conflicts_with_all = PROBLEM_FLAGS,
        value_parser = value_parser!(u16).range(1..=i64::from(Constraints::MOST_CASES))
    )]
    cases: Option<u16>,
    /// Forbid sealed pockets: every cell but a wall must be reachable from
    /// outside
    #[arg(long, conflicts_with_all = PROBLEM_FLAGS)]
    no_pockets: bool,
    /// Subtasks, in TOML: each group has a name, points, and optionally size,
    /// cases and pockets or, for another problem, constraints
    #[arg(long, value_name = "FILE")]
    groups: Option<PathBuf>,
}

impl ConstraintArgs {
    pub fn read_groups(&self) -> Result<Option<GroupsFile>> {
        self.groups.as_deref().map(GroupsFile::read).transpose()
    }

    /// Whether any of the flags that are about maps is given.
    pub fn is_about_maps(&self) -> bool {
        self.size.is_some() || self.cases.is_some() || self.no_pockets
    }

    /// The problem of `set`, or else the contest's. Each flag that is given
    /// replaces its part of that problem.
    pub fn rules(&self, set: Option<&Set>, groups: Option<&GroupsFile>) -> Result<Rules> {
        let mut rules = Rules::from_set(set);
        let defaults = rules.constraints.clone();
        rules.constrain(Constraints {
            size: self.size.clone().unwrap_or(defaults.size),
            cases: self.cases.map_or(defaults.cases, usize::from),
            pockets: defaults.pockets && !self.no_pockets,
        });
        if let Some(file) = groups {
            rules.groups = file.parse(&rules.constraints)?;
        }
        Ok(rules)
    }

    /// The problem for `tests`, which were found under the paths `given`. If
    /// they are only part of a set, they need not have all its groups.
    pub fn rules_for_tests(
        &self,
        tests: &[&TestPaths],
        given: &[PathBuf],
        groups: Option<&GroupsFile>,
    ) -> Result<Rules> {
        let set = Set::common(tests.iter().flat_map(|test| &test.membership))?;
        let mut rules = self.rules(set, groups)?;
        if let Some(set) = set
            && groups.is_none()
        {
            rules.narrow(set, given, tests);
        }
        Ok(rules)
    }
}
