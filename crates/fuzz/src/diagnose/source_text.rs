//! Searching a program's text, in any language, for the files that it uses.

use jailbreak_harness::{SourceFile, SourceLine};

const COMMENT_STARTS: [&str; 4] = ["//", "#", "/*", "*"];

/// The lines that are not comments and that hold one of `words`.
pub(super) fn lines_with(source: Option<&SourceFile>, words: &[&str]) -> Vec<SourceLine> {
    let Some(source) = source else {
        return Vec::new();
    };
    source
        .lines()
        .filter(|line| !is_comment(&line.text))
        .filter(|line| words.iter().any(|word| line.text.contains(word)))
        .collect()
}

fn is_comment(line: &str) -> bool {
    COMMENT_STARTS.iter().any(|start| line.starts_with(start))
}

/// The first text in quotes on `line` that looks like the name of a file.
pub(super) fn quoted_file(line: &SourceLine) -> Option<&str> {
    let mut quoted = line.text.split(['"', '\'']).skip(1).step_by(2);
    quoted.find(|text| looks_like_a_file(text))
}

fn looks_like_a_file(text: &str) -> bool {
    text.contains(['.', '/', '\\']) || text.starts_with("in") || text.starts_with("out")
}
