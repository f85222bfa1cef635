//! Cutting a compiler's messages down to what a person needs.

use std::path::Path;

use crate::{Error, SourceFile};

const ERRORS_SHOWN: usize = 3;
const LINES_SHOWN: usize = 30;
const LONGEST_LINE: usize = 240;

/// The lines above the first error that are kept. They say where a template or
/// a header was used.
const CONTEXT: usize = 8;

/// A compiler that cannot decode its source prints one of these, in some case.
const ENCODING_SIGNS: [&str; 5] = ["utf-8", "utf8", "encoding", "stray '", "stray ‘"];

pub(super) fn count_errors(printed: &str) -> usize {
    printed.lines().filter(|line| is_error(line)).count()
}

/// The error for a tool that `printed` this about `copy`.
pub(super) fn compile_error(printed: &str, source: &SourceFile, copy: &Path) -> Error {
    if let Some(line) = first_line_not_in_utf8(&source.bytes)
        && blames_encoding(printed)
    {
        let cause = format!(
            "line {line} is in an encoding that the compiler cannot read; \
             save the file as UTF-8"
        );
        return Error::refused(&source.path, cause);
    }
    let path = source.path.display().to_string();
    let printed = replace_path(printed, copy, &path);
    Error::Compile {
        messages: first_errors(&printed),
        lines: lines_with_errors(&printed, &path),
        path,
    }
}

fn is_error(line: &str) -> bool {
    line.contains(" error: ") || line.starts_with("error:") || line.starts_with("error[")
}

/// Its number, from 1.
fn first_line_not_in_utf8(bytes: &[u8]) -> Option<usize> {
    let error = str::from_utf8(bytes).err()?;
    let valid = &bytes[..error.valid_up_to()];
    Some(valid.split(|&byte| byte == b'\n').count())
}

fn blames_encoding(printed: &str) -> bool {
    let printed = printed.to_lowercase();
    ENCODING_SIGNS.iter().any(|sign| printed.contains(sign))
}

/// Makes messages name the user's `path` wherever they name `copy`.
fn replace_path(printed: &str, copy: &Path, path: &str) -> String {
    let name = copy.file_name().unwrap_or_default().to_string_lossy();
    printed
        .replace(&format!("./{name}:"), &format!("{path}:"))
        .replace(&*copy.to_string_lossy(), path)
}

/// The numbers of the lines of `path` that have an error, or that use a
/// template which has one.
fn lines_with_errors(printed: &str, path: &str) -> Vec<usize> {
    printed
        .lines()
        .filter(|message| is_error(message) || message.ends_with("required from here"))
        .filter_map(|message| line_number(message, path))
        .collect()
}

/// The number in a message that starts as `path:number:` does.
fn line_number(message: &str, path: &str) -> Option<usize> {
    let number = message.strip_prefix(path)?.split(':').nth(1)?;
    number.parse().ok()
}

/// The start of what was printed, from just above the first error.
fn first_errors(printed: &str) -> String {
    let lines = without_warnings(printed.trim_end());
    let errors: Vec<usize> = (0..lines.len())
        .filter(|&index| is_error(lines[index]))
        .collect();
    let first_error = errors.first().copied().unwrap_or(0);
    let first_hidden_error = errors.get(ERRORS_SHOWN).copied().unwrap_or(lines.len());
    let start = first_error.saturating_sub(CONTEXT);
    let end = first_hidden_error.min(start + LINES_SHOWN);

    let mut shown: Vec<String> = lines[start..end]
        .iter()
        .map(|line| line.chars().take(LONGEST_LINE).collect())
        .collect();
    if end < lines.len() {
        shown.push("... and more, which may follow from the above".into());
    }
    shown.join("\n")
}

/// A warning goes on for as long as its lines are indented or are notes.
fn without_warnings(printed: &str) -> Vec<&str> {
    let mut kept = Vec::new();
    let mut is_in_warning = false;
    for line in printed.lines() {
        let starts_message = !line.starts_with(' ') && !line.contains(" note: ");
        if starts_message {
            is_in_warning = line.contains(" warning: ");
        }
        if !is_in_warning {
            kept.push(line);
        }
    }
    kept
}
