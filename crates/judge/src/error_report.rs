//! Reading what a runtime, a sanitizer or a library assertion printed as it
//! ended a program.

use crate::{SourceFile, SourceLine};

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

const STACK_OVERFLOW: [&str; 6] = [
    "RecursionError",
    "StackOverflowError",
    "Maximum call stack size",
    "has overflowed its stack",
    "fatal error: stack overflow",
    "AddressSanitizer: stack-overflow",
];

impl ErrorReport {
    /// `source` comes with the name under which it was built.
    pub(crate) fn find(
        errors: &str,
        is_instrumented: bool,
        source: Option<(&SourceFile, &str)>,
    ) -> Option<Self> {
        let lines: Vec<&str> = errors.lines().collect();
        let last = |message: fn(&[&str]) -> Option<String>| {
            (0..lines.len())
                .rev()
                .find_map(|start| Some((start, message(&lines[start..])?)))
        };
        let undefined = (0..lines.len())
            .filter(|_| is_instrumented)
            .find_map(|at| Some((at, undefined_behaviour(lines[at])?)));
        let kind = if undefined.is_some() {
            ErrorKind::UndefinedBehaviour
        } else {
            ErrorKind::Exception
        };
        let (start, message) = undefined.or_else(|| last(exception))?;
        let kind = if STACK_OVERFLOW.iter().any(|sign| message.contains(sign)) {
            ErrorKind::StackOverflow
        } else {
            kind
        };
        let line = source.and_then(|(source, name)| {
            // Python prints the innermost call just above the message, and the
            // others print it first below.
            let above = lines[..start]
                .iter()
                .rev()
                .find_map(|line| number_after(line, &format!("{name}\", line ")));
            let below = || {
                lines[start..]
                    .iter()
                    .find_map(|line| number_after(line, &format!("{name}:")))
            };
            source.line(above.or_else(below)?)
        });
        Some(Self {
            kind,
            message,
            line,
        })
    }
}

fn number_after(line: &str, prefix: &str) -> Option<usize> {
    line.split(prefix).skip(1).find_map(|rest| {
        rest.split(|each: char| !each.is_ascii_digit())
            .next()?
            .parse()
            .ok()
    })
}

fn undefined_behaviour(line: &str) -> Option<String> {
    let markers = [
        "runtime error: ",
        "Assertion '",
        "AddressSanitizer: ",
        ": assertion ",
        "libc++ Hardening assertion ",
    ];
    let message = markers
        .iter()
        .find_map(|marker| Some(line[line.find(marker)?..].trim_start_matches(": ")))?;
    Some(
        message
            .split(" on address ")
            .next()?
            .split(" on unknown address")
            .next()?
            .into(),
    )
}

/// The message, if the first of `lines` announces an exception or a panic.
fn exception(lines: &[&str]) -> Option<String> {
    let (line, next) = (lines[0], lines.get(1).map_or("", |next| next.trim()));
    if line.starts_with("thread '") && line.contains(" panicked at ") {
        return Some(format!("panic: {next}"));
    } else if let Some(thrown) =
        line.strip_prefix("terminate called after throwing an instance of ")
    {
        return Some(format!(
            "{}{}",
            thrown.trim_matches('\''),
            next.strip_prefix("what()")
                .unwrap_or_default()
                .replace("  ", " ")
        ));
    } else if let Some((_, thrown)) = line.split_once(" uncaught exception of type ") {
        // This is libc++'s wording.
        return Some(thrown.into());
    }
    let message = line
        .strip_prefix("Exception in thread \"")
        .and_then(|rest| rest.split_once("\" "))
        .map_or(line, |(_, rest)| rest);
    let name = message.split([':', ' ']).next()?;
    let is_named = ["Error", "Exception", "StopIteration"]
        .iter()
        .any(|ending| name.ends_with(ending));
    let is_fatal = ["panic: ", "fatal error: "]
        .iter()
        .any(|start| line.starts_with(start));
    (is_named || is_fatal || line.ends_with("has overflowed its stack"))
        .then(|| message.trim_start_matches("java.lang.").into())
}

#[cfg(test)]
mod tests {
    use super::ErrorKind::*;
    use super::*;
    use crate::Language;

    #[test]
    fn each_runtime_gives_its_message_and_the_innermost_line_of_the_source() {
        let source = SourceFile::empty(Language::by_name("c").unwrap()).with_bytes(vec![b'\n'; 9]);
        for (errors, kind, message) in [
            (
                "Traceback\n  File \"/t/a.x\", line 7\n  File \"/t/a.x\", line 3, in f\n    d[i]\nIndexError: no",
                Exception,
                "IndexError: no",
            ),
            (
                "Exception in thread \"main\" java.lang.StackOverflowError\n\tat M.f(a.x:3)\n\tat M.g(a.x:7)",
                StackOverflow,
                "StackOverflowError",
            ),
            (
                "/t/a.x:3\nf()\n^\n\nTypeError: no\n    at f (/t/a.x:3:1)\n\nNode.js v20",
                Exception,
                "TypeError: no",
            ),
            (
                "panic: runtime error: no\n\ngoroutine 1:\n\t/t/a.x:3 +0x1d",
                Exception,
                "panic: runtime error: no",
            ),
            (
                "libc++abi: terminating due to uncaught exception of type std::out_of_range: vector\n #4 in f /t/a.x:3",
                Exception,
                "std::out_of_range: vector",
            ),
            (
                "thread 'main' panicked at /t/a.x:3:5:\nno\nnote: run with",
                Exception,
                "panic: no",
            ),
            (
                "a.x:1 debug\n/t/a.x:3:9: runtime error: no",
                UndefinedBehaviour,
                "runtime error: no",
            ),
            (
                "vector:1: assertion n < size() failed: no\n #4 in f /t/a.x:3",
                UndefinedBehaviour,
                "assertion n < size() failed: no",
            ),
        ] {
            let report =
                ErrorReport::find(errors, kind == UndefinedBehaviour, Some((&source, "a.x")))
                    .unwrap();
            assert_eq!(
                (report.kind, &*report.message, report.line.unwrap().number),
                (kind, message, 3)
            );
        }
        assert_eq!(ErrorReport::find("visiting 3\n", true, None), None);
    }
}
