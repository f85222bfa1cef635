//! Mistakes in getting the input.

use jailbreak_harness::{LineEndings, Result, Run, RunOptions, SourceLine, TestFile};

use super::Cause;
use super::experiments::Experiments;
use crate::faults::Symptom;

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

/// The first text in quotes on a line.
pub(super) fn quoted(line: &SourceLine) -> Option<&str> {
    let is_file = |text: &&str| {
        text.contains(['.', '/', '\\']) || text.starts_with("in") || text.starts_with("out")
    };
    line.text
        .split(['"', '\''])
        .skip(1)
        .step_by(2)
        .find(is_file)
}

/// The program never reads standard input.
pub(super) fn not_read(experiments: &mut Experiments<'_>) -> Result<Option<Cause>> {
    let failure = experiments.failure;
    let says_no_file = [
        "No such file",
        "FileNotFound",
        "no such file",
        "NoSuchFile",
        "cannot find the file",
    ]
    .iter()
    .any(|sign| failure.errors.contains(sign));
    // These read it in a way that leaves no trace.
    let may_have_read = failure.io.has_read_input
        || !experiments
            .lines_with(&["/dev/stdin", "/dev/fd/0", "mmap"])
            .is_empty();
    if !says_no_file && (may_have_read || failure.report.is_some()) {
        return Ok(None);
    }
    let Some((sample, run)) = experiments.sample()? else {
        return Ok(None);
    };
    let is_alike =
        run.verdict == failure.verdict && (!run.finished() || run.output == failure.output);
    let reported = failure
        .report
        .as_ref()
        .and_then(|report| report.line.clone());
    let mut opening = experiments
        .lines_with(&OPENS_A_FILE)
        .into_iter()
        .filter(|line| !line.text.contains("stdout"));
    let line = reported.or_else(|| opening.find(|line| quoted(line).is_some()));
    let evidence = "it never read standard input, and it does the same whatever that holds";
    Ok(match &line {
        _ if !is_alike || sample == *experiments.input || failure.io.has_read_input => None,
        // A crash may have come before the first read.
        None if !says_no_file && (!failure.finished() || experiments.source.is_none()) => None,
        None if !says_no_file => {
            let remedy = "make sure that the code which reads and solves the cases is called";
            Some(Cause::new(
                "input-not-read",
                Symptom::Input,
                "ends without reading standard input",
                evidence,
                remedy,
            ))
        }
        Some(opening) if cfg!(windows) && opening.text.contains("/dev/stdin") => {
            let summary = "reads /dev/stdin, which a judge on Linux has but Windows does not";
            let remedy = "read file descriptor 0, which works on both";
            Some(Cause {
                line,
                ..Cause::new("local-file", Symptom::Input, summary, evidence, remedy)
            })
        }
        _ => {
            let file = line
                .as_ref()
                .and_then(quoted)
                .map_or("a local file".into(), |name| format!("the file {name}"));
            let summary = format!("reads {file} instead of standard input");
            let remedy = "read standard input: a judge has no such file";
            Some(Cause {
                line,
                ..Cause::new("local-file", Symptom::Input, summary, evidence, remedy)
            })
        }
    })
}

/// The program expects another format, and is right if it gets that.
pub(super) fn misread(experiments: &mut Experiments<'_>) -> Result<Option<Cause>> {
    let Some((sample, _)) = experiments.sample()?.filter(|(_, run)| !run.passed()) else {
        return Ok(None);
    };
    let run_on = |input: &TestFile, edit: fn(&str) -> String| -> Result<bool> {
        let text = edit(&String::from_utf8_lossy(&input.text(LineEndings::Contest)));
        let run = experiments.run_with(
            input,
            RunOptions {
                bytes: Some(text.as_bytes()),
                ..experiments.options
            },
        )?;
        Ok(run.as_ref().is_some_and(Run::passed))
    };
    let without_count = |text: &str| text.split_once('\n').unwrap_or_default().1.to_owned();
    let [first, last] =
        [0, sample.maps.len() - 1].map(|case| TestFile::new(vec![sample.maps[case].clone()]));
    if run_on(&first, without_count)?
        && run_on(&last, without_count)?
        && !run_on(&first, str::to_owned)?
    {
        let evidence =
            "it is right on maps of the sample that are given alone, with no count above them";
        let remedy = "read the number of cases first, and solve that many";
        return Ok(Some(Cause::new(
            "count-not-read",
            Symptom::Input,
            "does not read the number of cases",
            evidence,
            remedy,
        )));
    }
    let with_sides_swapped = |text: &str| {
        text.lines()
            .map(|line| line.rsplit(' ').collect::<Vec<_>>().join(" ") + "\n")
            .collect()
    };
    Ok(run_on(&sample, with_sides_swapped)?.then(|| {
        let evidence = "it passes the sample once the two numbers of each header are swapped";
        Cause::new(
            "width-read-first",
            Symptom::Orientation,
            "takes the height for the width, and the width for the height",
            evidence,
            "read the number of rows first",
        )
    }))
}
