//! Running users' programs on every file of their test set.

use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::{Result, bail};
use jailbreak_builtin::TestFile;
use jailbreak_files::input;
use jailbreak_harness::replay::Invocation;
use jailbreak_harness::table::{self, SavedTest};
use jailbreak_harness::text::counted;
use jailbreak_harness::{Error, Program, Solution};
use jailbreak_report::verdicts::{Judged, ProgramResult, VerdictTable};

use super::entrants::{self, BuiltEntrant, Entrant};
use super::inspection::{self, Inspection};
use super::too_slow;
use crate::cli::test_set::{Rules, TestPaths, test};
use crate::interrupt;

pub struct Judging {
    pub table: VerdictTable,
    /// Why a table in which all pass is not a pass.
    pub doubts: Vec<String>,
    /// A line for each test that is not in the contest's format.
    pub illegal: Vec<String>,
}

impl Judging {
    /// `rules` are those of the tests' manifest, if they have one. `status` is
    /// told what is being done now.
    pub fn run(
        tests: &[TestPaths],
        rules: Option<&Rules>,
        entrants: &[Entrant],
        compile: impl Fn(Invocation) -> Result<Program, Error> + Sync,
        status: impl Fn(String) + Sync,
    ) -> Result<Self> {
        status(format!("reading {}", counted(tests.len(), "test")));
        let Inspection {
            fair,
            mut doubts,
            illegal,
        } = inspection::inspect(tests, rules)?;
        if fair.is_empty() {
            bail!("no test is left to run: {}", doubts[0]);
        }

        status(format!("compiling {}", counted(entrants.len(), "program")));
        let built = entrants::build_all(entrants, compile);
        let mut table = run_all(&built, &fair, &status)?;
        for program in &table.programs {
            if let ProgramResult::NotRun(reason) = &program.outcome {
                doubts.push(format!("{} did not run: {reason}", program.name));
            }
        }

        status("timing the programs that are too slow".into());
        too_slow::mark_safely_slow(&mut table, &built, &fair)?;
        Ok(Self {
            table,
            doubts,
            illegal,
        })
    }

    /// Whether a program fails a test or does not compile. One that could not
    /// be run is only a doubt.
    pub fn has_finding(&self) -> bool {
        self.table
            .programs
            .iter()
            .any(|program| match program.outcome {
                ProgramResult::NotRun(_) => false,
                _ => !program.passed(),
            })
    }
}

/// Runs every program on every test. The table has a row for each of `built`,
/// in that order.
fn run_all(
    built: &[BuiltEntrant<'_>],
    tests: &[&TestPaths],
    status: impl Fn(String) + Sync,
) -> Result<VerdictTable> {
    let solutions: Vec<&dyn Solution<TestFile>> = built
        .iter()
        .flat_map(|each| &each.program)
        .map(|program| program as _)
        .collect();
    let begun = AtomicUsize::new(0);
    let results = table::run_all(
        &solutions,
        tests.len(),
        |index| -> Result<SavedTest<TestFile>> {
            let count = begun.fetch_add(1, Ordering::Relaxed) + 1;
            status(format!("test {count} of {}", tests.len()));
            let (test, _) = test::read(tests[index], |_, _| {})?;
            Ok(test)
        },
        interrupt::CANCEL,
    )?;

    let mut results = results.into_iter();
    let mut programs = Vec::new();
    for each in built {
        let outcome = match &each.program {
            Err(outcome) => outcome.clone(),
            Ok(_) => match results.next().expect("each program has a result") {
                Ok(runs) => ProgramResult::Ran(runs),
                Err(error) => ProgramResult::NotRun(error.to_string()),
            },
        };
        programs.push(table_row(each, outcome));
    }
    let files = tests.iter().map(|test| input::name(&test.input)).collect();
    Ok(VerdictTable { files, programs })
}

fn table_row(built: &BuiltEntrant<'_>, outcome: ProgramResult) -> Judged {
    let mut judged = Judged {
        name: input::name(&built.entrant.path),
        outcome,
        is_safely_slow: None,
        warnings: Vec::new(),
    };
    if let Ok(program) = &built.program
        && judged.passed()
    {
        judged.warnings = program.warnings();
    }
    judged
}
