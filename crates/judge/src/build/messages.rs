//! Cutting a compiler's messages down to what a person needs.

use std::path::Path;

use crate::{Error, SourceFile};

const ERRORS_SHOWN: usize = 3;
const LINES_SHOWN: usize = 30;
const LONGEST_LINE: usize = 240;

/// The lines above the first error that are kept. They say where a template or
/// a header was used.
const CONTEXT: usize = 8;

fn is_error(line: &str) -> bool {
    line.contains(" error: ") || line.starts_with("error:") || line.starts_with("error[")
}

pub(super) fn count_errors(printed: &str) -> usize {
    printed.lines().filter(|line| is_error(line)).count()
}

/// The error for a tool that `printed` this about `copy`.
pub(super) fn compile_error(printed: &str, source: &SourceFile, copy: &Path) -> Error {
    let blames_encoding = ["utf-8", "utf8", "encoding", "stray '", "stray ‘"]
        .iter()
        .any(|word| printed.to_lowercase().contains(word));
    if let Err(error) = str::from_utf8(&source.bytes)
        && blames_encoding
    {
        let line = source.bytes[..error.valid_up_to()]
            .split(|&byte| byte == b'\n')
            .count();
        let cause = format!(
            "line {line} is in an encoding that the compiler cannot read; save the file as UTF-8"
        );
        return Error::refused(&source.path, cause);
    }
    let (path, name) = (
        source.path.display().to_string(),
        copy.file_name().unwrap_or_default().to_string_lossy(),
    );
    let printed = printed
        .replace(&format!("./{name}:"), &format!("{path}:"))
        .replace(&*copy.to_string_lossy(), &path);
    let line = |error: &str| error.strip_prefix(&path)?.split(':').nth(1)?.parse().ok();
    let lines = printed
        .lines()
        .filter(|line| is_error(line) || line.ends_with("required from here"))
        .filter_map(line)
        .collect();
    Error::Compile {
        messages: first_errors(&printed),
        path,
        lines,
    }
}

/// A warning goes on for as long as its lines are indented or are notes.
fn without_warnings(printed: &str) -> Vec<&str> {
    let mut is_in_warning = false;
    let is_kept = |line: &&str| {
        if !line.starts_with(' ') && !line.contains(" note: ") {
            is_in_warning = line.contains(" warning: ");
        }
        !is_in_warning
    };
    printed.lines().filter(is_kept).collect()
}

fn first_errors(printed: &str) -> String {
    let lines = without_warnings(printed.trim_end());
    let errors: Vec<usize> = (0..lines.len())
        .filter(|&line| is_error(lines[line]))
        .collect();
    let start = errors
        .first()
        .map_or(0, |first| first.saturating_sub(CONTEXT));
    let end = errors
        .get(ERRORS_SHOWN)
        .map_or(lines.len(), |&line| line)
        .min(start + LINES_SHOWN);
    let mut shown: Vec<String> = lines[start..end]
        .iter()
        .map(|line| line.chars().take(LONGEST_LINE).collect())
        .collect();
    shown.extend(
        (end < lines.len()).then(|| "... and more, which may follow from the above".into()),
    );
    shown.join("\n")
}
