//! Recognising a failure that is the machine's and not the program's, from how
//! the process ended and what it printed.

use std::cell::LazyCell;

use crate::stack::StackSize;
use crate::{Crash, Execution, Limits, SourceFile, Termination, platform};

/// What the system or a runtime prints, in lower case, when a process cannot
/// write or cannot start.
const SIGNS: [&str; 14] = [
    "no space left on device",
    "not enough space on the disk",
    "disk quota exceeded",
    "file too large",
    "file size limit exceeded",
    "error while loading shared libraries",
    "error occurred during initialization of vm",
    "could not create the java virtual machine",
    "could not find or load main class",
    "insufficient memory for the java runtime environment",
    "fatal python error: init",
    ": can't open file '",
    "failed to reserve page summary memory",
    "cannot fork",
];

/// Running out of memory is a program's own fault, unless the machine allows
/// less than the limit does.
const OUT_OF_MEMORY: [&str; 7] = [
    "out of memory",
    "cannot allocate memory",
    "virtual memory exhausted",
    "memory allocation of",
    "bad_alloc",
    "memoryerror",
    "failed to map segment",
];

/// A compiler prints these when one of its own parts dies.
const COMPILER_DIED: [&str; 2] = ["internal compiler error", "signal terminated program"];

/// A shell and `env` exit with these when they cannot find or execute a
/// command.
const COMMAND_NOT_STARTED: [i32; 2] = [126, 127];

/// The reason, if the machine made `execution` fail.
pub(crate) fn of_run(
    execution: &Execution,
    source: Option<&SourceFile>,
    limits: &Limits,
    stack: StackSize,
) -> Option<String> {
    let lines_with = |text: &str, signs: &[&str]| lines_with(text, signs, source);
    let Termination::Crashed(crash) = &execution.termination else {
        return None;
    };
    // The JVM reports on standard output.
    let printed = [&execution.errors, &execution.output];
    if let Some(quote) = printed.iter().find_map(|text| lines_with(text, &SIGNS)) {
        return Some(quote);
    }
    match crash {
        Crash::Killed(cause) => return Some(format!("it was stopped from outside, by {cause}")),
        Crash::Status(status) if COMMAND_NOT_STARTED.contains(status) => {
            return lines_with(
                &execution.errors,
                &["not found", "no such file", "permission denied"],
            );
        }
        _ => {}
    }
    let is_segmentation_fault = *crash == Crash::SegmentationFault;
    if let Some(stack) = stack.unfair_hard_limit()
        && is_segmentation_fault
        && execution.memory >= stack << 20
    {
        return Some(format!(
            "it may have run out of stack, which `ulimit -s` keeps to {stack} MB here"
        ));
    }
    let space =
        platform::largest_address_space_megabytes().filter(|&space| space < limits.megabytes)?;
    let has_run_out =
        is_segmentation_fault || lines_with(&execution.errors, &OUT_OF_MEMORY).is_some();
    has_run_out.then(|| {
        format!("it may have run out of memory, which `ulimit -v` keeps to {space} MB here")
    })
}

/// The reason, if a compiler that printed `errors` failed for a reason other
/// than its source.
pub(crate) fn of_compiler(errors: &str, source: &SourceFile) -> Option<String> {
    lines_with(
        errors,
        &[&COMPILER_DIED[..], &OUT_OF_MEMORY].concat(),
        Some(source),
    )
}

/// The first line that holds one of `signs`, and the next, which often has the
/// reason.
///
/// A sign that is in the `source` itself does not count, since tools quote
/// source and programs print it.
fn lines_with(text: &str, signs: &[&str], source: Option<&SourceFile>) -> Option<String> {
    let own_text = LazyCell::new(|| {
        source.map(|source| String::from_utf8_lossy(&source.bytes).to_lowercase())
    });
    let is_own = |sign: &str| own_text.as_ref().is_some_and(|text| text.contains(sign));
    let has_sign = |line: &str| {
        let line = line.to_lowercase();
        signs
            .iter()
            .any(|sign| line.contains(sign) && !is_own(sign))
    };
    let found: Vec<&str> = text
        .lines()
        .skip_while(|line| !has_sign(line))
        .take(2)
        .map(str::trim)
        .collect();
    (!found.is_empty()).then(|| found.join("; "))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_counts_unless_it_is_in_the_source() {
        let empty = SourceFile::empty(crate::Language::by_name("python").unwrap());
        let printed = "    except MemoryError\n  ^\nSyntaxError: expected ':'";
        assert_eq!(
            of_compiler(printed, &empty).unwrap(),
            "except MemoryError; ^"
        );
        assert_eq!(
            of_compiler(printed, &empty.with_bytes(b"except MemoryError\n".into())),
            None
        );
    }
}
