//! A program that does not read standard input.

use jailbreak_harness::{Problem, Result, Run, RunOptions, SourceLine, Test};

use super::cause::{Cause, GeneralCause};
use super::diagnosable::Diagnosable;
use super::experiments::Experiments;
use super::source_text::{lines_with, quoted_file};

/// How the supported languages open a file.
const OPENS_A_FILE: [&str; 8] = [
    "open(",
    "Open(",
    "ifstream",
    "FileInputStream",
    "FileReader",
    "File(",
    "readFileSync",
    "read_to_string(",
];

/// How their runtimes say that a file is missing.
const NO_SUCH_FILE: [&str; 5] = [
    "No such file",
    "FileNotFound",
    "no such file",
    "NoSuchFile",
    "cannot find the file",
];

/// These read standard input in a way that the judge cannot see.
const READS_WITHOUT_TRACE: [&str; 3] = ["/dev/stdin", "/dev/fd/0", "mmap"];

const EVIDENCE: &str = "it never read standard input, and it does the same whatever that holds";

pub(super) fn not_read<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let run = &experiments.failure.run;
    let lacks_a_file = NO_SUCH_FILE.iter().any(|sign| run.errors.contains(sign));
    let may_have_read =
        run.io.has_read_input || !lines_with(experiments.source, &READS_WITHOUT_TRACE).is_empty();
    let is_suspect = lacks_a_file || (!may_have_read && run.report.is_none());
    if !is_suspect || !ignores_its_input(experiments)? {
        return Ok(None);
    }

    let line = line_that_opens_a_file(experiments);
    if line.is_some() || lacks_a_file {
        return Ok(Some(local_file(line)));
    }
    // A crash may have come before the first read, and a program with no source
    // may read in a way that leaves no trace.
    if !run.finished() || experiments.source.is_none() {
        return Ok(None);
    }
    Ok(Some(Cause::new(
        GeneralCause::InputNotRead,
        "ends without reading standard input",
        EVIDENCE,
        "make sure that the code which reads and solves the cases is called",
    )))
}

/// It leaves no trace of reading, and prints the same for every input.
pub(super) fn ignored<P: Diagnosable>(
    experiments: &mut Experiments<'_, P>,
) -> Result<Option<Cause<P::Cause>>> {
    let failure = experiments.failure;
    if experiments.source.is_some() || !failure.run.finished() || !ignores_its_input(experiments)? {
        return Ok(None);
    }
    let others = experiments.other_trials()?.iter().map(|other| &other.file);
    let different: Vec<_> = others
        .filter(|other| other.test.answer() != failure.test.answer())
        .collect();
    let is_constant = !different.is_empty()
        && different
            .iter()
            .all(|other| are_alike(&other.run, &failure.run));
    Ok(is_constant.then(|| {
        Cause::new(
            GeneralCause::InputNotRead,
            "prints the same whatever its input is",
            "it does so for this input, for others with other answers, and for an empty one",
            "check that it reads standard input, and not a local file",
        )
    }))
}

/// Whether it read nothing of the counterexample, and does the same when its
/// input is empty.
fn ignores_its_input<P: Problem>(experiments: &mut Experiments<'_, P>) -> Result<bool> {
    let failure = experiments.failure;
    if failure.run.io.has_read_input || failure.test.input().is_empty() {
        return Ok(false);
    }
    let options = RunOptions {
        bytes: Some(&"".into()),
        ..experiments.options()
    };
    let run = experiments.run_with(&failure.test, options)?;
    Ok(run.is_some_and(|run| are_alike(&run, &failure.run)))
}

fn are_alike(one: &Run, other: &Run) -> bool {
    one.verdict == other.verdict && (!one.finished() || one.output == other.output)
}

/// The line of the error, or else the first that opens a named file.
fn line_that_opens_a_file<P: Problem>(experiments: &Experiments<'_, P>) -> Option<SourceLine> {
    let report = experiments.failure.run.report.as_ref();
    let reported = report.and_then(|report| report.line.clone());
    reported.or_else(|| {
        lines_with(experiments.source, &OPENS_A_FILE)
            .into_iter()
            .find(|line| !line.text.contains("stdout") && quoted_file(line).is_some())
    })
}

fn local_file<K: From<GeneralCause>>(line: Option<SourceLine>) -> Cause<K> {
    let names_device = line
        .as_ref()
        .is_some_and(|line| line.text.contains("/dev/stdin"));
    if cfg!(windows) && names_device {
        let summary = "reads /dev/stdin, which a judge on Linux has but Windows does not";
        let remedy = "read file descriptor 0, which works on both";
        return Cause::new(GeneralCause::LocalFile, summary, EVIDENCE, remedy).at(line);
    }
    let summary = match line.as_ref().and_then(quoted_file) {
        Some(name) => format!("reads the file {name} instead of standard input"),
        None => "reads a local file instead of standard input".into(),
    };
    let remedy = "read standard input: a judge has no such file";
    Cause::new(GeneralCause::LocalFile, summary, EVIDENCE, remedy).at(line)
}
