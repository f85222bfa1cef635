//! The one place where the end of a process becomes a verdict.

use jailbreak_judge::{ErrorKind, ErrorReport, Limits, Termination};

use crate::text::{duration, one_line, visible};
use crate::verdict::Verdict;

/// The verdict on how the program called `name` ended, and its details. The
/// output is not checked here.
pub(crate) fn verdict(
    name: &str,
    termination: &Termination,
    report: Option<&ErrorReport>,
    limits: &Limits,
    output_megabytes: u64,
) -> (Verdict, String) {
    match termination {
        Termination::Finished => (Verdict::Pass, String::new()),
        Termination::Crashed(crash) => match report {
            Some(report) if report.kind == ErrorKind::UndefinedBehaviour => {
                (Verdict::UndefinedBehaviour, describe(name, report))
            }
            // A stack overflow is a plain crash, since sanitizers make stack
            // frames many times larger.
            _ => (Verdict::Crash, crash.to_string()),
        },
        Termination::TimeLimit => {
            let detail = format!("over {} of CPU time", duration(limits.time));
            (Verdict::TimeLimit, detail)
        }
        Termination::Idle => {
            let detail = "it sleeps or waits, and does not end";
            (Verdict::TimeLimit, detail.into())
        }
        Termination::MemoryLimit => {
            let detail = format!("over {} MB", limits.megabytes);
            (Verdict::MemoryLimit, detail)
        }
        Termination::OutputLimit => {
            let detail = format!("over {output_megabytes} MB on standard output");
            (Verdict::OutputLimit, detail)
        }
    }
}

fn describe(name: &str, report: &ErrorReport) -> String {
    let message = visible(&report.message);
    one_line(&match &report.line {
        Some(line) => format!("{message}, at {name}:{}: {}", line.number, line.text),
        None => message,
    })
}
