//! Recognising a failure that is the machine's and not the program's, from how
//! the process ended and what it printed.

use std::cell::OnceCell;

use crate::stack::StackSize;
use crate::{Crash, Execution, Limits, SourceFile, Termination, platform};

/// What the system or a runtime prints, in lower case, when a process cannot
/// write or cannot start.
const MACHINE_FAILED: [&str; 14] = [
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

/// What they print then.
const COMMAND_UNUSABLE: [&str; 3] = ["not found", "no such file", "permission denied"];

/// The reason, if the machine made `execution` fail.
pub(crate) fn in_run(
    execution: &Execution,
    source: Option<&SourceFile>,
    limits: &Limits,
    stack: StackSize,
) -> Option<String> {
    let Termination::Crashed(crash) = &execution.termination else {
        return None;
    };
    let search = SignSearch::new(source);
    // The JVM reports on standard output.
    for printed in [&execution.errors, execution.output.text()] {
        if let Some(quote) = search.quote(printed, &MACHINE_FAILED) {
            return Some(quote);
        }
    }
    match crash {
        Crash::Killed(cause) => Some(format!("it was stopped from outside, by {cause}")),
        Crash::Status(status) if COMMAND_NOT_STARTED.contains(status) => {
            search.quote(&execution.errors, &COMMAND_UNUSABLE)
        }
        Crash::SegmentationFault => {
            lack_of_stack(execution, stack).or_else(|| lack_of_address_space(limits))
        }
        _ => {
            let reason = lack_of_address_space(limits)?;
            let quote = search.quote(&execution.errors, &OUT_OF_MEMORY);
            quote.is_some().then_some(reason)
        }
    }
}

/// The reason, if a compiler that printed `errors` failed for a reason other
/// than its source.
pub(crate) fn in_compilation(errors: &str, source: &SourceFile) -> Option<String> {
    let signs = [&COMPILER_DIED[..], &OUT_OF_MEMORY].concat();
    SignSearch::new(Some(source)).quote(errors, &signs)
}

/// The reason, if the machine allows too little stack and the program used
/// enough memory to have filled that.
fn lack_of_stack(execution: &Execution, stack: StackSize) -> Option<String> {
    let megabytes = stack.unfair_hard_limit()?;
    if execution.memory < megabytes << 20 {
        return None;
    }
    Some(format!(
        "it may have run out of stack, which `ulimit -s` keeps to \
         {megabytes} MB here"
    ))
}

/// The reason, if the machine allows less memory than `limits` do.
fn lack_of_address_space(limits: &Limits) -> Option<String> {
    let megabytes = platform::largest_address_space_megabytes()?;
    if megabytes >= limits.megabytes {
        return None;
    }
    Some(format!(
        "it may have run out of memory, which `ulimit -v` keeps to \
         {megabytes} MB here"
    ))
}

/// Looks for signs in what was printed. A sign that is in the source itself
/// does not count, since tools quote source and programs print it.
struct SignSearch<'a> {
    source: &'a [u8],
    /// It is made only when a sign has been found, which is rare.
    lowercase_source: OnceCell<String>,
}

impl<'a> SignSearch<'a> {
    fn new(source: Option<&'a SourceFile>) -> Self {
        Self {
            source: source.map_or(&[], |source| &source.bytes),
            lowercase_source: OnceCell::new(),
        }
    }

    /// The first line that holds one of `signs`, and the next, which often has
    /// the reason.
    fn quote(&self, printed: &str, signs: &[&str]) -> Option<String> {
        let mut lines = printed.lines();
        let found = lines.find(|line| self.has_sign(line, signs))?.trim();
        match lines.next() {
            Some(next) => Some(format!("{found}; {}", next.trim())),
            None => Some(found.into()),
        }
    }

    fn has_sign(&self, line: &str, signs: &[&str]) -> bool {
        let line = line.to_lowercase();
        signs
            .iter()
            .any(|sign| line.contains(sign) && !self.is_in_source(sign))
    }

    fn is_in_source(&self, sign: &str) -> bool {
        self.lowercase_source
            .get_or_init(|| String::from_utf8_lossy(self.source).to_lowercase())
            .contains(sign)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sign_counts_unless_it_is_in_the_source() {
        let empty = SourceFile::empty(crate::Language::by_name("python").unwrap());
        let printed = "    except MemoryError\n  ^\nSyntaxError: expected ':'";
        assert_eq!(
            in_compilation(printed, &empty).unwrap(),
            "except MemoryError; ^"
        );
        assert_eq!(
            in_compilation(printed, &empty.with_bytes(b"except MemoryError\n".into())),
            None
        );
    }
}
