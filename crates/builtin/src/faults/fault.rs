//! One entry of the catalogue, and running it.

use std::fmt::Write as _;

use jailbreak_core::{Map, contest};
use jailbreak_fuzz::diagnose::FaultSummary;
use jailbreak_fuzz::grade::KnownFault;
use jailbreak_gen::Series;
use jailbreak_harness::replay::print_command;
use jailbreak_harness::{Result, Run, RunOptions, Solution, Verdict};
use jailbreak_textbook::{Flaw, Textbook};

use crate::test_file::TestFile;
use crate::themes::parsed;

#[derive(Debug, PartialEq, Eq)]
pub struct Fault {
    /// What it does wrong, as it completes "it ...".
    pub description: &'static str,
    /// What an input needs in order to expose it.
    pub needs: &'static str,
    pub fix: &'static str,
    pub symptom: Symptom,
    /// The form of the mistake that `grade` and `dataset` use.
    pub(super) flaw: Flaw,
    pub(super) example: Example,
}

/// What an experiment would show a failure to depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Pocket,
    Junction,
    Border,
    Orientation,
    Route,
    Size,
    LargeAnswer,
    EarlierCases,
    ManyCases,
    Slow,
}

/// A legal input that exposes a fault.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Example {
    /// Each map's rows, with spaces between them.
    Maps(&'static [&'static str]),
    /// What `jailbreak gen` prints for these flags.
    Generated {
        family: &'static str,
        size: &'static str,
        count: u64,
    },
}

impl Fault {
    pub fn name(&self) -> &'static str {
        self.flaw.into()
    }

    pub fn summary(&self) -> FaultSummary {
        FaultSummary {
            name: self.name(),
            description: self.description,
            fix: self.fix,
        }
    }

    /// Whether its mistake is on the line that adds up the three distances.
    pub(crate) fn is_in_the_sum(&self) -> bool {
        match self.flaw {
            Flaw::WallsSummed { .. } | Flaw::DoorCountedThrice => true,
            Flaw::WaitsForEveryCell => false,
            _ => self.symptom == Symptom::Pocket,
        }
    }

    /// Runs on legal maps. Memory faults and time limits are simulated, so the
    /// result is the same every time.
    ///
    /// The simulation ends at the first map past the contest's size. If it has
    /// not failed by then, it declines.
    pub fn run_on(&self, test: &TestFile) -> Run {
        let mut solver = Textbook::new(Some(self.flaw));
        let mut output = String::new();
        for (case, (map, right)) in test.answered_maps().enumerate() {
            if map.height().max(map.width()) > *contest::SIDES.end() {
                return stopped_at(case, output, test);
            }
            let answer = if self.flaw.needs_more_than(map) {
                Ok(right)
            } else {
                solver.solve_or_recall(map).map(i64::from)
            };
            match answer {
                Ok(answer) => _ = writeln!(output, "{answer}"),
                Err(abort) => {
                    return Run {
                        verdict: abort.verdict(),
                        detail: abort.to_string(),
                        ..Run::printing(output)
                    };
                }
            }
        }
        let mismatch = test.mismatch(&output);
        Run::printing(output).with_mismatch(mismatch)
    }

    /// An input that exposes it.
    ///
    /// # Panics
    /// Never: a test makes every example.
    pub fn example(&self) -> Vec<Map> {
        match self.example {
            Example::Maps(maps) => parsed(maps),
            Example::Generated {
                family,
                size,
                count,
            } => {
                let family = family.parse().expect("a family");
                let size = size.parse().expect("a size");
                let series = Series::new(family, size, 0);
                (1..=count).map(|case| series.case(case).map).collect()
            }
        }
    }

    /// A shell command that prints [`Self::example`] as a legal file.
    pub fn example_command(&self) -> String {
        match self.example {
            Example::Maps(_) => print_command(&TestFile::new(self.example())),
            Example::Generated {
                family,
                size,
                count,
            } => format!("jailbreak gen --family {family} --size {size} --count {count}"),
        }
    }
}

/// The result of a run that printed `output` and could not answer `case`.
fn stopped_at(case: usize, output: String, test: &TestFile) -> Run {
    match test.mismatch(&output) {
        Some(mismatch) if mismatch.case.is_some_and(|wrong| wrong < case) => {
            Run::printing(output).with_mismatch(Some(mismatch))
        }
        _ => Run {
            verdict: Verdict::Declined,
            ..Run::default()
        },
    }
}

impl Solution<TestFile> for &'static Fault {
    fn name(&self) -> &str {
        Fault::name(self)
    }

    fn execute(&self, test: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        options.cancel.check()?;
        Ok(self.run_on(test))
    }

    /// The simulation checks its own output.
    fn run(&self, test: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        self.execute(test, options)
    }
}

impl KnownFault<TestFile> for &'static Fault {
    fn is_slow(&self) -> bool {
        self.symptom == Symptom::Slow
    }

    /// It prints as it goes, so its output shows where it stopped.
    fn failing_case(&self, failure: &Run) -> Option<usize> {
        failure.case.or_else(|| Some(failure.tokens().count()))
    }
}
