//! `jailbreak validate`.

use std::io::{self, BufReader, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use jailbreak_harness::text::counted;

use super::Exit;
use super::flags::ConstraintArgs;
use crate::cli::terminal;
use crate::input::{files, find};

/// Check that files are exactly what the contest allows, and list every violation
#[derive(Args)]
#[command(
    after_help = "A legal file has a count of 1 to 100, sides of 2 to 100, two prisoners who can both get out, LF after every \
line, and nothing else. The flags give other constraints. A file is in the group that its folder is named after. \
Exits 1 if a file is not legal.

Examples:
  jailbreak validate tests/01.in tests/02.in
  jailbreak validate tests
  jailbreak validate tests --size 2-50 --groups groups.toml"
)]
pub struct Flags {
    /// Files, or folders of tests; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten, next_help_heading = "Constraints")]
    constraints: ConstraintArgs,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let (problem, mut any) = (self.constraints.problem()?, false);
        let paths = find::inputs(&self.files, terminal::note)?;
        for path in &paths {
            let (name, mut violations) = (files::name(path), 0_u64);
            let mut out = BufWriter::new(io::stdout());
            let cases =
                problem.constraints_of(path).validate(BufReader::new(files::open(path)?), |violation| {
                    let (place, case) =
                        (violation.place, violation.case.map(|case| format!("case {case}: ")));
                    violations += 1;
                    // Should this fail, so will the last line below, which reports it.
                    _ = writeln!(
                        out,
                        "{name}:{}:{}: {}{}",
                        place.line(),
                        place.column(),
                        case.unwrap_or_default(),
                        violation.message
                    );
                });
            drop(out);
            let cases = cases.with_context(|| format!("cannot read {name}"))?;
            terminal::say(match violations {
                0 => format!("{name}: legal, {}\n", counted(cases, "case")),
                _ => format!("{name}: not legal, {}\n", counted(violations, "violation")),
            })?;
            any |= violations > 0;
        }
        Ok(Exit::finding_if(any).unless(problem.misplaced(paths.iter().map(PathBuf::as_path))))
    }
}
