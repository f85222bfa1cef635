//! Mistakes that people make in this problem, each as a solver that really
//! makes it.

mod catalogue;
mod exposure;
mod model;
mod textbook;

use std::fmt::Write as _;

use jailbreak_core::{Map, contest};
use jailbreak_gen::Series;
use jailbreak_harness::replay::print_command;
use jailbreak_harness::{Result, Run, RunOptions, Solution, TestFile, Verdict};

pub use self::catalogue::CATALOGUE;
pub use self::exposure::Exposures;
pub(crate) use self::model::{Answers, Model};
use self::textbook::{FaultId, Textbook};
use crate::themes::parsed;

#[derive(Debug)]
pub struct Fault {
    pub description: &'static str,
    /// What an input needs in order to expose it.
    pub needs: &'static str,
    pub fix: &'static str,
    pub(crate) symptom: Symptom,
    id: FaultId,
    example: Example,
}

/// What an experiment would show a failure to depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    /// How the input is read.
    Input,
    /// How the answers are printed.
    Output,
    /// A crash, or undefined behaviour.
    Error,
    /// A loop or a recursion that does not end.
    Hang,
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
#[derive(Debug)]
enum Example {
    /// Each map's rows, with spaces between them.
    Maps(&'static [&'static str]),
    /// A family, a size and a count, with seed 0.
    Generated(&'static str, &'static str, u64),
}

impl Fault {
    /// Runs on legal maps. Memory faults and time limits are simulated, so the
    /// result is the same every time.
    ///
    /// The simulation ends at the first map past the contest's size. If it has
    /// not failed by then, it declines.
    pub fn run_on(&self, input: &TestFile) -> Run {
        let (mut solver, mut run) = (Textbook::new(Some(self.id)), Run::default());
        for (case, map) in input.maps.iter().enumerate() {
            if map.height().max(map.width()) > *contest::SIDES.end() {
                let run = run.checked_against(input);
                let has_failed = run.case.is_some_and(|wrong| wrong < case);
                return if has_failed {
                    run
                } else {
                    Run {
                        verdict: Verdict::Declined,
                        ..Run::default()
                    }
                };
            }
            if solver.is_too_small_to_matter(map) {
                _ = writeln!(run.output, "{}", input.answers[case]);
                continue;
            }
            match solver.solve_or_recall(map) {
                Ok(answer) => _ = writeln!(run.output, "{answer}"),
                Err((verdict, detail)) => {
                    return Run {
                        verdict,
                        detail: detail.into(),
                        ..run
                    };
                }
            }
        }
        run.checked_against(input)
    }

    /// Whether it is right, and only too slow.
    pub(crate) fn is_slow(&self) -> bool {
        self.symptom == Symptom::Slow
    }

    /// An input that exposes it.
    ///
    /// # Panics
    /// Never: a test makes every example.
    pub fn example(&self) -> Vec<Map> {
        match self.example {
            Example::Maps(maps) => parsed(maps),
            Example::Generated(family, size, count) => {
                let series = Series::new(
                    family.parse().expect("a family"),
                    size.parse().expect("a size"),
                    0,
                );
                (1..=count).map(|case| series.case(case).map).collect()
            }
        }
    }

    /// A shell command that prints [`Self::example`] as a legal file.
    pub fn example_command(&self) -> String {
        match self.example {
            Example::Maps(_) => print_command(&TestFile::new(self.example())),
            Example::Generated(family, size, count) => {
                format!("jailbreak gen --family {family} --size {size} --count {count}")
            }
        }
    }
}

impl Solution for Fault {
    fn name(&self) -> &str {
        self.id.into()
    }

    fn execute(&self, input: &TestFile, options: RunOptions<'_>) -> Result<Run> {
        options.cancel.check().map(|()| self.run_on(input))
    }
}

#[cfg(test)]
mod tests {
    use jailbreak_gen::{Mix, Size};

    use super::*;

    #[test]
    fn the_short_cuts_for_small_maps_change_no_answer() {
        for (size, count) in [("2-3", 400), ("2-14", 150)] {
            let series = Series::new(Mix::default(), size.parse().unwrap(), 0);
            let input = TestFile::new((1..=count).map(|case| series.case(case).map).collect());
            for fault in CATALOGUE {
                let mut solver = Textbook::new(Some(fault.id));
                let answers = input.maps.iter().map_while(|map| solver.solve(map).ok());
                let printed: String = answers.map(|answer| answer.to_string() + "\n").collect();
                assert_eq!(fault.run_on(&input).output, printed, "{}", fault.name());
            }
        }
    }

    #[test]
    fn with_no_fault_the_textbook_solver_is_right() {
        let series = Series::new(Mix::default(), Size::default(), 0);
        let mut files = vec![(1..=100).map(|case| series.case(case).map).collect()];
        files.extend(CATALOGUE.iter().map(Fault::example));
        for input in files.into_iter().map(TestFile::new) {
            let mut solver = Textbook::new(None);
            let answers: Vec<i64> = input
                .maps
                .iter()
                .map(|map| solver.solve(map).unwrap().into())
                .collect();
            assert_eq!(answers, input.answers);
        }
    }
}
