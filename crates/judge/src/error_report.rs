//! Reading what a runtime, a sanitizer or a library assertion printed as it
//! ended a program.

use crate::{Instrumentation, SourceFile, SourceLine};

/// What ended a program, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ErrorReport {
    pub kind: ErrorKind,
    pub message: String,
    /// The line of the user's source that is nearest to the error.
    pub line: Option<SourceLine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// A build with sanitizers or assertions caught it.
    UndefinedBehaviour,
    StackOverflow,
    /// An exception that nothing caught, or a panic.
    Exception,
}

/// A message that holds one of these is about a stack overflow.
const STACK_OVERFLOW: [&str; 6] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack size",
    "has overflowed its stack",
    "fatal error: stack overflow",
    "AddressSanitizer: stack-overflow",
];

/// The message of a sanitizer or of a library assertion starts at one of these.
const UNDEFINED_BEHAVIOUR: [&str; 5] = [
    "runtime error: ",
    "Assertion '",
    "AddressSanitizer: ",
    ": assertion ",
    "libc++ Hardening assertion ",
];

/// How the message of a library assertion starts, once it has been found.
const LIBRARY_ASSERTION: [&str; 3] = ["Assertion '", "assertion ", "libc++ Hardening"];

/// How runtimes and sanitizers word an access outside an array. The first
/// matches both `index` and `Index`.
const OUT_OF_BOUNDS: [&str; 6] = [
    "ndex",
    "bounds",
    "buffer-overflow",
    "buffer-underflow",
    "size()",
    "out_of_range",
];

/// How the sanitizer for undefined behaviour, and Rust, word an integer overflow.
const INTEGER_OVERFLOW: [&str; 2] = ["integer overflow:", " with overflow"];

/// The name of an exception's type ends in one of these.
const EXCEPTION_ENDINGS: [&str; 3] = ["Error", "Exception", "StopIteration"];

/// The line with which Go ends a program starts with one of these.
const GO_FAILURES: [&str; 2] = ["panic: ", "fatal error: "];

/// An error that was found among the lines of standard error.
struct Announcement {
    /// The index of its first line.
    start: usize,
    kind: ErrorKind,
    message: String,
}

impl ErrorReport {
    pub fn is_out_of_bounds(&self) -> bool {
        OUT_OF_BOUNDS.iter().any(|sign| self.message.contains(sign))
    }

    /// Whether the C++ library made it, and not a sanitizer.
    pub fn is_library_assertion(&self) -> bool {
        LIBRARY_ASSERTION
            .iter()
            .any(|start| self.message.starts_with(start))
    }

    pub fn is_integer_overflow(&self) -> bool {
        INTEGER_OVERFLOW
            .iter()
            .any(|sign| self.message.contains(sign))
    }

    /// Reads the report in `errors`, if there is one. It refers to `source` as
    /// `source_name`.
    pub(crate) fn find(
        errors: &str,
        instrumentation: Instrumentation,
        source: Option<&SourceFile>,
        source_name: &str,
    ) -> Option<Self> {
        let lines: Vec<&str> = errors.lines().collect();
        let undefined = if instrumentation == Instrumentation::None {
            None
        } else {
            first_undefined_behaviour(&lines)
        };
        let Announcement {
            start,
            mut kind,
            message,
        } = undefined.or_else(|| last_exception(&lines))?;
        if STACK_OVERFLOW.iter().any(|sign| message.contains(sign)) {
            kind = ErrorKind::StackOverflow;
        }
        let line = source.and_then(|source| {
            let number = innermost_line_number(&lines, start, source_name)?;
            source.line(number)
        });
        Some(Self {
            kind,
            message,
            line,
        })
    }
}

/// Python prints the innermost call just above the message at `start`, and the
/// others print it first below.
fn innermost_line_number(lines: &[&str], start: usize, source_name: &str) -> Option<usize> {
    let (above, below) = lines.split_at(start);
    let python_prefix = format!("{source_name}\", line ");
    let usual_prefix = format!("{source_name}:");
    above
        .iter()
        .rev()
        .find_map(|line| number_after(line, &python_prefix))
        .or_else(|| {
            below
                .iter()
                .find_map(|line| number_after(line, &usual_prefix))
        })
}

/// The first number in `line` that directly follows `prefix`.
fn number_after(line: &str, prefix: &str) -> Option<usize> {
    line.split(prefix).skip(1).find_map(|rest| {
        let digits = rest.split(|each: char| !each.is_ascii_digit()).next()?;
        digits.parse().ok()
    })
}

fn first_undefined_behaviour(lines: &[&str]) -> Option<Announcement> {
    lines.iter().enumerate().find_map(|(start, line)| {
        Some(Announcement {
            start,
            kind: ErrorKind::UndefinedBehaviour,
            message: undefined_behaviour_message(line)?,
        })
    })
}

/// The message in `line`, without any address.
fn undefined_behaviour_message(line: &str) -> Option<String> {
    let start = UNDEFINED_BEHAVIOUR
        .iter()
        .find_map(|sign| line.find(sign))?;
    let mut message = line[start..].trim_start_matches(": ");
    for address in [" on address ", " on unknown address"] {
        if let Some((before, _)) = message.split_once(address) {
            message = before;
        }
    }
    Some(message.into())
}

fn last_exception(lines: &[&str]) -> Option<Announcement> {
    lines.iter().enumerate().rev().find_map(|(start, line)| {
        let next = lines.get(start + 1).map_or("", |next| next.trim());
        let message = rust_panic(line, next)
            .or_else(|| cpp_exception(line, next))
            .or_else(|| one_line_exception(line))?;
        Some(Announcement {
            start,
            kind: ErrorKind::Exception,
            message,
        })
    })
}

fn rust_panic(line: &str, next: &str) -> Option<String> {
    let is_panic = line.starts_with("thread '") && line.contains(" panicked at ");
    is_panic.then(|| format!("panic: {next}"))
}

fn cpp_exception(line: &str, next: &str) -> Option<String> {
    const LIBSTDCXX: &str = "terminate called after throwing an instance of ";
    const LIBCXX: &str = " uncaught exception of type ";
    if let Some(quoted_type) = line.strip_prefix(LIBSTDCXX) {
        let thrown = quoted_type.trim_matches('\'');
        let what = next.strip_prefix("what()").unwrap_or_default();
        return Some(format!("{thrown}{}", what.replace("  ", " ")));
    }
    let (_, thrown) = line.split_once(LIBCXX)?;
    Some(thrown.into())
}

/// The message of an exception in Python, JavaScript or Java, of a failure in
/// Go, or of a stack overflow in Rust.
fn one_line_exception(line: &str) -> Option<String> {
    let message = without_java_thread(line).unwrap_or(line);
    let name = message.split([':', ' ']).next()?;
    let is_exception = EXCEPTION_ENDINGS.iter().any(|end| name.ends_with(end))
        || GO_FAILURES.iter().any(|start| line.starts_with(start))
        || line.ends_with("has overflowed its stack");
    is_exception.then(|| message.trim_start_matches("java.lang.").into())
}

fn without_java_thread(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("Exception in thread \"")?;
    let (_thread, message) = rest.split_once("\" ")?;
    Some(message)
}

#[cfg(test)]
mod tests {
    use super::ErrorKind::*;
    use super::*;
    use crate::Language;

    /// Asserts what `errors` reports, and that it points to line 3 of `a.x`.
    #[track_caller]
    fn assert_reports(errors: &str, kind: ErrorKind, message: &str) {
        let language = Language::by_name("c").unwrap();
        let source = SourceFile::empty(language).with_bytes(vec![b'\n'; 9]);
        let instrumentation = if kind == UndefinedBehaviour {
            Instrumentation::Sanitizers
        } else {
            Instrumentation::None
        };
        let report = ErrorReport::find(errors, instrumentation, Some(&source), "a.x").unwrap();
        assert_eq!(report.kind, kind);
        assert_eq!(report.message, message);
        assert_eq!(report.line.unwrap().number, 3);
    }

    #[test]
    fn an_exception_gives_its_message_and_the_innermost_line_of_the_source() {
        assert_reports(
            "Traceback\n  File \"/t/a.x\", line 7\n  \
             File \"/t/a.x\", line 3, in f\n    d[i]\nIndexError: no",
            Exception,
            "IndexError: no",
        );
        assert_reports(
            "Exception in thread \"main\" java.lang.StackOverflowError\n\
             \tat M.f(a.x:3)\n\tat M.g(a.x:7)",
            StackOverflow,
            "StackOverflowError",
        );
        assert_reports(
            "/t/a.x:3\nf()\n^\n\nTypeError: no\n    at f (/t/a.x:3:1)\n\n\
             Node.js v20",
            Exception,
            "TypeError: no",
        );
        assert_reports(
            "libc++abi: terminating due to uncaught exception of type \
             std::out_of_range: vector\n #4 in f /t/a.x:3",
            Exception,
            "std::out_of_range: vector",
        );
    }

    #[test]
    fn a_panic_is_reported_as_an_exception() {
        assert_reports(
            "panic: runtime error: no\n\ngoroutine 1:\n\t/t/a.x:3 +0x1d",
            Exception,
            "panic: runtime error: no",
        );
        assert_reports(
            "thread 'main' panicked at /t/a.x:3:5:\nno\nnote: run with",
            Exception,
            "panic: no",
        );
    }

    #[test]
    fn a_sanitizer_or_an_assertion_reports_undefined_behaviour() {
        assert_reports(
            "a.x:1 debug\n/t/a.x:3:9: runtime error: no",
            UndefinedBehaviour,
            "runtime error: no",
        );
        assert_reports(
            "vector:1: assertion n < size() failed: no\n #4 in f /t/a.x:3",
            UndefinedBehaviour,
            "assertion n < size() failed: no",
        );
    }

    #[test]
    fn debugging_output_is_not_a_report() {
        let errors = "visiting 3\n";
        let report = ErrorReport::find(errors, Instrumentation::Sanitizers, None, "");
        assert_eq!(report, None);
    }
}
