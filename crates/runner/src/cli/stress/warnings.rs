//! What a stress test found that is worth knowing, but is not a failure.

use jailbreak_fuzz::stress::{Sanitizers, Tested};
use jailbreak_harness::{LineEndings, Program};

use crate::cli::terminal;

const FAILS_ON_CRLF: &str = "\
it fails if lines end with CR LF. Legal input has none, but some judges' data \
does; trim each line";

const FAILS_WITHOUT_FINAL_NEWLINE: &str = "\
it fails if the last line has no newline. Legal input has one, but some \
judges' data does not; trim each line";

const NO_SANITIZERS: &str = "\
the compiler cannot build with sanitizers, so undefined behaviour may go \
unnoticed";

pub fn list<T>(program: &Program, tested: &Tested<T>) -> Vec<String> {
    let mut warnings = terminal::leniencies(program);
    for endings in &tested.line_ending_failures {
        warnings.push(match endings {
            LineEndings::Crlf => FAILS_ON_CRLF.into(),
            _ => FAILS_WITHOUT_FINAL_NEWLINE.into(),
        });
    }
    if let Sanitizers::Unavailable(_) = tested.sanitizers {
        warnings.push(NO_SANITIZERS.into());
    }
    warnings
}
