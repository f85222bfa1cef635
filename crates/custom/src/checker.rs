//! Deciding whether an output is right: by its tokens, or by running checkers.

use std::ffi::OsString;
use std::path::{MAIN_SEPARATOR_STR, Path};
use std::sync::atomic::{AtomicBool, Ordering};

use jailbreak_files::input;
use jailbreak_harness::scratch::Scratch;
use jailbreak_harness::{
    Cancel, Content, Crash, Error, Mismatch, Program, Result, Run, RunOptions, Test, Verdict,
};
use jailbreak_package::problem::{Checking, Convention, ProblemParts, TestSettings, comparison};
use jailbreak_package::write::{OutputCheck, Tool};

use crate::builder::Builder;
use crate::messages::{self, after_colon};
use crate::test::CustomTest;
use crate::text_file::MOST_MEGABYTES;

/// A solution may print this much, or more for a long answer, unless the
/// problem has a limit of its own.
const LEAST_OUTPUT_MEGABYTES: u64 = 64;

/// A right output may be this many times as long as the answer.
const OUTPUT_FACTOR: u64 = 2;

pub(crate) const ICPC_ACCEPTS: i32 = 42;
const ICPC_REJECTS: i32 = 43;

/// With this status, testlib says that the checker or the answer is at fault.
const TESTLIB_FAILS: i32 = 3;

/// The files in which an ICPC checker gives its reason.
const MESSAGE_FILES: [&str; 2] = ["judgemessage.txt", "teammessage.txt"];

/// The files in which it gives part of a test's points.
const SCORE_FILES: [&str; 2] = ["score.txt", "score_multiplier.txt"];

/// What all the tests of a problem ask of an output.
pub(crate) struct OutputRules {
    checkers: Vec<Checker>,
    /// The name of the file that says that a checker is needed, if there is
    /// none.
    missing_checker: Option<String>,
    stated_megabytes: Option<u64>,
}

struct Checker {
    program: Program,
    convention: Convention,
    has_given_score: AtomicBool,
}

impl OutputRules {
    pub fn build(parts: &ProblemParts, builder: &Builder, cancel: Cancel<'_>) -> Result<Self> {
        let mut rules = Self {
            checkers: Vec::new(),
            missing_checker: None,
            stated_megabytes: parts.limits.output_megabytes,
        };
        match &parts.checking {
            Checking::Tokens => {}
            Checking::MissingChecker(path) => rules.missing_checker = Some(input::name(path)),
            Checking::Checkers(files, convention) => {
                for file in files {
                    let mut program = builder.tool(file, cancel)?;
                    if *convention == Convention::Icpc {
                        program.success_status = Some(ICPC_ACCEPTS);
                    }
                    rules.checkers.push(Checker {
                        program,
                        convention: *convention,
                        has_given_score: AtomicBool::new(false),
                    });
                }
            }
        }
        Ok(rules)
    }

    pub fn compares_tokens(&self) -> bool {
        self.checkers.is_empty()
    }

    pub fn checker_name(&self) -> Option<&str> {
        self.checkers.first().map(|checker| checker.program.name())
    }

    /// Whether a checker has given a test a score of its own.
    pub fn has_given_score(&self) -> bool {
        self.checkers
            .iter()
            .any(|checker| checker.has_given_score.load(Ordering::Relaxed))
    }

    /// Whether a checker is needed, be there one or not.
    pub fn needs_checker(&self) -> bool {
        !self.compares_tokens() || self.missing_checker.is_some()
    }

    /// These rules as a package holds them.
    pub fn packaged(&self, settings: &TestSettings) -> Result<OutputCheck> {
        match (&self.checkers[..], &self.missing_checker) {
            ([], None) => Ok(OutputCheck::Tokens(comparison::to_flags(
                settings.token_rules,
            ))),
            ([], Some(file)) => Err(Error::broken(format!(
                "{file} shows that the problem needs a checker; give one with \
                 --checker, or give --tolerance"
            ))),
            ([checker], _) => {
                let arguments = &settings.checker_arguments;
                Tool::checker(&checker.program, checker.convention, arguments)
                    .map(OutputCheck::Checker)
            }
            _ => Err(Error::broken(
                "a package can have only one checker; choose it with --checker",
            )),
        }
    }

    pub fn output_megabytes(&self, answer: &Content) -> u64 {
        let for_answer = (OUTPUT_FACTOR * answer.len()).div_ceil(1 << 20);
        let default = for_answer.max(LEAST_OUTPUT_MEGABYTES);
        self.stated_megabytes.unwrap_or(default).min(MOST_MEGABYTES)
    }

    pub fn check(
        &self,
        test: &CustomTest,
        output: &Content,
        cancel: Cancel<'_>,
    ) -> Result<Option<Mismatch>> {
        if self.compares_tokens() {
            return self.compare_tokens(test, output);
        }
        for checker in &self.checkers {
            let Some(reason) = checker.rejection(test, output, cancel)? else {
                continue;
            };
            // In the ICPC format, an answer file need not be a right output.
            if checker.convention == Convention::Testlib {
                checker.try_on_answer(test, cancel)?;
            }
            let detail = format!("the checker rejects it{}", after_colon(&reason));
            return Ok(Some(Mismatch::new(detail)));
        }
        Ok(None)
    }

    /// Fails if a checker rejects the answer of `test`.
    pub fn ensure_answer_is_accepted(&self, test: &CustomTest, cancel: Cancel<'_>) -> Result<()> {
        self.checkers
            .iter()
            .try_for_each(|checker| checker.try_on_answer(test, cancel))
    }

    fn compare_tokens(&self, test: &CustomTest, output: &Content) -> Result<Option<Mismatch>> {
        let rules = test.input.settings.token_rules;
        let difference = rules.compare(&test.answer(), output)?;
        if let (Some(difference), Some(file)) = (&difference, &self.missing_checker) {
            let message = format!(
                "the output differs from the answer on {} ({difference}), but \
                 {file} shows that the problem needs a checker; give one with \
                 --checker, or give --tolerance",
                test.input.origin
            );
            return Err(Error::broken_on(&test.input.text, message));
        }
        Ok(difference.map(Mismatch::from))
    }
}

/// What one run of a checker has decided.
enum Decision {
    Accepted,
    /// With its reason, which may be empty.
    Rejected(String),
    Failed,
}

impl Checker {
    fn try_on_answer(&self, test: &CustomTest, cancel: Cancel<'_>) -> Result<()> {
        let Some(reason) = self.rejection(test, &test.answer(), cancel)? else {
            return Ok(());
        };
        let answer = test
            .answer_file
            .as_deref()
            .unwrap_or("the reference's own output");
        let action = format!("rejects {answer}");
        Err(self.blame(test, &action, &after_colon(&reason)))
    }

    /// Its reason for rejecting `output`, if it does.
    fn rejection(
        &self,
        test: &CustomTest,
        output: &Content,
        cancel: Cancel<'_>,
    ) -> Result<Option<String>> {
        let scratch = Scratch::folder()?;
        let folder = scratch.path();
        let input = test.input.text.as_file(folder.join("input"))?;
        let answer = test.answer().as_file(folder.join("answer"))?;

        let options = RunOptions::warm_if_passing(cancel);
        let (run, decision) = match self.convention {
            Convention::Testlib => {
                let files = [input, output.as_file(folder.join("output"))?, answer];
                let run =
                    self.program
                        .call(&files.map(OsString::from), &Content::default(), options)?;
                let decision = testlib_decision(&run);
                (run, decision)
            }
            Convention::Icpc => {
                let mut feedback = OsString::from(folder);
                feedback.push(MAIN_SEPARATOR_STR);
                let mut arguments = vec![input.into(), answer.into(), feedback];
                arguments.extend(
                    test.input
                        .settings
                        .checker_arguments
                        .iter()
                        .map(OsString::from),
                );
                let run = self.program.call(&arguments, output, options)?;
                let has_score = SCORE_FILES.iter().any(|name| folder.join(name).exists());
                self.has_given_score.fetch_or(has_score, Ordering::Relaxed);
                let decision = icpc_decision(&run, folder);
                (run, decision)
            }
        };
        match decision {
            Decision::Accepted => Ok(None),
            Decision::Rejected(reason) => Ok(Some(reason)),
            Decision::Failed if run.passed() => {
                Err(self.blame(test, "exits with 0", ", and not with 42 or 43"))
            }
            Decision::Failed => Err(self.blame(test, &messages::failure(&run), "")),
        }
    }

    fn blame(&self, test: &CustomTest, action: &str, ending: &str) -> Error {
        let name = self.program.name();
        let origin = &test.input.origin;
        let message = format!("the checker {name} {action} on {origin}{ending}");
        Error::broken_on(&test.input.text, message)
    }
}

/// A failed assertion is a usual way to reject an output. Any other exception
/// could as well come from a right output that the checker did not expect.
fn testlib_decision(run: &Run) -> Decision {
    if run.passed() {
        return Decision::Accepted;
    }
    let rejects = match (&run.report, &run.crash) {
        _ if run.verdict != Verdict::Crash => false,
        _ if has_failed_assertion(run) => true,
        (None, Some(Crash::Status(status))) => *status != TESTLIB_FAILS,
        _ => false,
    };
    if rejects {
        Decision::Rejected(messages::reason(run))
    } else {
        Decision::Failed
    }
}

/// Every supported runtime has this word in its message, in some case.
fn has_failed_assertion(run: &Run) -> bool {
    let is_abrupt = run.report.is_some() || !matches!(run.crash, Some(Crash::Status(_)));
    let message = run
        .report
        .as_ref()
        .map_or(&run.errors, |report| &report.message);
    is_abrupt && message.to_lowercase().contains("assertion")
}

fn icpc_decision(run: &Run, feedback: &Path) -> Decision {
    match run.crash {
        Some(Crash::Status(ICPC_ACCEPTS)) => Decision::Accepted,
        Some(Crash::Status(ICPC_REJECTS)) => {
            let written = MESSAGE_FILES
                .iter()
                .filter_map(|name| Content::of_file(&feedback.join(name)).ok())
                .find(|message| !message.is_empty());
            Decision::Rejected(match written {
                Some(message) => messages::quoted(message.text()),
                None => messages::reason(run),
            })
        }
        _ => Decision::Failed,
    }
}
