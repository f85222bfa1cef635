//! The part of a failing program's standard error that is shown.

const LINES_SHOWN: usize = 8;
const CHARACTERS_PER_LINE: usize = 200;

/// The end of a program's standard error.
pub struct StderrTail {
    /// Each is shortened, and may hold any character.
    pub lines: Vec<String>,
    /// Whether no line was left out.
    pub is_whole: bool,
}

impl StderrTail {
    pub fn new(stderr: &str) -> Self {
        let all: Vec<&str> = stderr.trim_ascii_end().lines().collect();
        let left_out = all.len().saturating_sub(LINES_SHOWN);
        let mut lines = Vec::new();
        for line in &all[left_out..] {
            lines.push(line.chars().take(CHARACTERS_PER_LINE).collect());
        }
        Self {
            lines,
            is_whole: left_out == 0,
        }
    }
}
