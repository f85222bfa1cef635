//! The causes that hold for any problem. Each has a program that shows it.

use std::time::Duration;

use jailbreak_fuzz::Subject;
use jailbreak_fuzz::diagnose::{Cause, CauseKind, GeneralCause, diagnose};
use jailbreak_harness::{
    Budget, Crash, ErrorKind, ErrorReport, Language, Run, RunOptions, Simulated, SourceFile, Test,
    Verdict,
};
use strum::IntoEnumIterator;

use crate::sorting::{Sorting, SortingTest};

const SMALL: usize = 4;
const LARGE: usize = 5000;

/// A simulated program, and the length of a list that it fails.
struct Example {
    source: &'static str,
    length: usize,
    run: fn(&SortingTest, RunOptions<'_>) -> Run,
}

impl Example {
    fn new(run: fn(&SortingTest, RunOptions<'_>) -> Run) -> Self {
        Self {
            source: "main()",
            length: SMALL,
            run,
        }
    }

    fn with_source(self, source: &'static str) -> Self {
        Self { source, ..self }
    }

    fn on_large_input(self) -> Self {
        Self {
            length: LARGE,
            ..self
        }
    }

    fn causes(&self) -> Vec<Cause<GeneralCause>> {
        let solution = Simulated::new(self.run);
        let subject = Subject::new(&Sorting, &solution);
        let test = subject.answer(vec![7; self.length]).unwrap();
        let failure = subject.try_on(test).unwrap();
        assert!(!failure.run.passed());
        let python = Language::by_name("python").unwrap();
        let source = SourceFile::empty(python).with_bytes(self.source.into());
        let diagnosis = diagnose(subject, Some(&source), &failure, Budget::unlimited());
        diagnosis.unwrap().causes
    }
}

/// A run that has read its input, and ends with `verdict`.
fn ending(verdict: Verdict) -> Run {
    let mut run = Run {
        verdict,
        ..Run::default()
    };
    run.io.has_read_input = true;
    run
}

fn reporting(verdict: Verdict, kind: ErrorKind) -> Run {
    let report = ErrorReport {
        kind,
        message: "a message".into(),
        line: None,
    };
    Run {
        report: Some(report),
        ..ending(verdict)
    }
}

/// The match has no wildcard, so a new cause needs an example.
fn example(cause: GeneralCause) -> Option<(&'static str, Example)> {
    Some(match cause {
        GeneralCause::InputNotRead => ("input-not-read", Example::new(|_, _| Run::default())),
        GeneralCause::LocalFile => (
            "local-file",
            Example::new(|_, _| Run::printing("0")).with_source("open('input.txt')"),
        ),
        GeneralCause::NoOutput => ("no-output", Example::new(|_, _| ending(Verdict::Pass))),
        GeneralCause::AnswersOnStandardError => (
            "answers-on-standard-error",
            Example::new(|test, _| Run {
                errors: test.answer().text().into(),
                ..ending(Verdict::Pass)
            }),
        ),
        GeneralCause::OutputToAFile => (
            "output-to-a-file",
            Example::new(|_, _| ending(Verdict::Pass))
                .with_source("sys.stdout = open('out.txt', 'w')"),
        ),
        GeneralCause::ExitStatus => (
            "exit-status",
            Example::new(|test, _| Run {
                output: test.answer(),
                crash: Some(Crash::Status(1)),
                ..ending(Verdict::Crash)
            }),
        ),
        GeneralCause::ExtraOutput => (
            "extra-output",
            Example::new(|test, _| printing_before("debug", test)),
        ),
        GeneralCause::Superlinear => (
            "superlinear",
            Example::new(|test, _| taking_microseconds(test.size().pow(2) / 20, test))
                .on_large_input(),
        ),
        GeneralCause::SlowOnLargeInputs => (
            "slow-on-large-inputs",
            Example::new(|test, _| taking_microseconds(test.size() * 300, test)).on_large_input(),
        ),
        GeneralCause::ErrorOutput => ("error-output", Example::new(logs).on_large_input()),
        GeneralCause::CostlyRuntime => ("costly-runtime", Example::new(needs_more_memory)),
        GeneralCause::EndlessLoop => (
            "endless-loop",
            Example::new(|_, _| ending(Verdict::TimeLimit)),
        ),
        GeneralCause::EndlessRecursion => ("stack-overflow", Example::new(overflows_the_stack)),
        GeneralCause::DeepRecursion => (
            "stack-overflow",
            Example::new(overflows_the_stack).on_large_input(),
        ),
        GeneralCause::UndefinedBehaviour => (
            "undefined-behaviour",
            Example::new(|_, _| {
                reporting(Verdict::UndefinedBehaviour, ErrorKind::UndefinedBehaviour)
            }),
        ),
        GeneralCause::UncaughtError => (
            "uncaught-error",
            Example::new(|_, _| reporting(Verdict::Crash, ErrorKind::Exception)),
        ),
        GeneralCause::ReadsPastEnd => ("reads-past-end", Example::new(reads_one_more)),
        // These need a spec or an edit of real source, so the tests of the command have them.
        GeneralCause::SpecialCase
        | GeneralCause::StaleState
        | GeneralCause::IntegerOverflow
        | GeneralCause::LostPrecision
        | GeneralCause::ArrayTooSmall
        | GeneralCause::InfinityTooSmall
        | GeneralCause::UninitialisedVariable
        | GeneralCause::Slip => return None,
    })
}

fn examples() -> impl Iterator<Item = (GeneralCause, (&'static str, Example))> {
    GeneralCause::iter().filter_map(|kind| Some((kind, example(kind)?)))
}

/// The numbers after the end of the test's own input.
fn added_numbers(test: &SortingTest, options: RunOptions<'_>) -> Vec<u32> {
    let added = options
        .bytes
        .and_then(|bytes| bytes.text().as_bytes().get(test.input().len() as usize..));
    let lines = String::from_utf8_lossy(added.unwrap_or_default());
    lines
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

fn printing_number(number: u32) -> Run {
    Run {
        output: number.to_string().into(),
        ..ending(Verdict::Pass)
    }
}

fn reads_one_more(test: &SortingTest, options: RunOptions<'_>) -> Run {
    printing_number(added_numbers(test, options).first().copied().unwrap_or(0))
}

fn printing_before(extra: &str, test: &SortingTest) -> Run {
    Run {
        output: format!("{extra}\n{}", test.answer().text()).into(),
        ..ending(Verdict::Pass)
    }
}

/// A right run, which is stopped after a second.
fn taking_microseconds(microseconds: usize, test: &SortingTest) -> Run {
    let limit = Duration::from_secs(1);
    let time = Duration::from_micros(microseconds as u64);
    let verdict = if time > limit {
        Verdict::TimeLimit
    } else {
        Verdict::Pass
    };
    Run {
        time: time.min(limit),
        output: test.answer(),
        ..ending(verdict)
    }
}

fn logs(_: &SortingTest, _: RunOptions<'_>) -> Run {
    let mut run = ending(Verdict::TimeLimit);
    run.time = Duration::from_secs(1);
    run.io.error_bytes = 50_000_000;
    run
}

fn needs_more_memory(test: &SortingTest, options: RunOptions<'_>) -> Run {
    if options.memory_factor > 1 {
        return Run::printing(test.answer());
    }
    Run {
        runtime_share: 0.9,
        ..ending(Verdict::MemoryLimit)
    }
}

fn overflows_the_stack(_: &SortingTest, _: RunOptions<'_>) -> Run {
    reporting(Verdict::Crash, ErrorKind::StackOverflow)
}

#[test]
fn every_general_cause_is_found_and_has_its_released_name() {
    for (kind, (name, example)) in examples() {
        let found: Vec<GeneralCause> = example.causes().iter().map(|cause| cause.kind).collect();
        assert_eq!(found, [kind]);
        assert_eq!(kind.name(), name);
    }
}

#[test]
fn no_general_cause_speaks_of_maps() {
    for (_, (_, example)) in examples() {
        let text = format!("{:?}", example.causes());
        for word in ["map", "cell", "door", "prisoner"] {
            assert!(!text.contains(word), "{text}");
        }
    }
}

#[test]
fn a_cause_that_is_found_in_the_source_has_its_line() {
    let example = Example::new(|_, _| Run::printing("0"))
        .with_source("# open('old.txt')\nimport sys\nopen('input.txt')");
    let cause = example.causes().remove(0);
    assert_eq!(cause.line.unwrap().number, 3);
    assert!(cause.summary.contains("input.txt"));
}

#[test]
fn a_plain_wrong_answer_gets_no_cause() {
    let example = Example::new(|_, _| Run {
        output: "0".into(),
        ..ending(Verdict::Pass)
    });
    assert!(example.causes().is_empty());
}

#[test]
fn reading_up_to_the_end_is_not_taken_for_reading_past_it() {
    let sums =
        Example::new(|test, options| printing_number(added_numbers(test, options).iter().sum()));
    let keeps_the_greatest = Example::new(|test, options| {
        printing_number(added_numbers(test, options).into_iter().max().unwrap_or(0))
    });
    assert!(sums.causes().is_empty());
    assert!(keeps_the_greatest.causes().is_empty());
}

#[test]
fn a_surplus_number_in_a_list_is_not_taken_for_debug_output() {
    let example = Example::new(|test, _| printing_before("0", test));
    assert!(example.causes().is_empty());
}

#[test]
fn a_hang_on_one_large_input_is_not_taken_for_slow_growth() {
    let example = Example::new(|test, _| {
        let hangs = test.numbers[0] == 7;
        taking_microseconds(if hangs { 9_000_000 } else { test.size() }, test)
    });
    assert!(example.on_large_input().causes().is_empty());
}
