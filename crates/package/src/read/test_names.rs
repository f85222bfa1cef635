//! The names that setters give to inputs and answer files. Letter case never
//! matters, so every name here is in lower case.

use std::path::Path;

use super::walk::lower_name;

/// An answer file may have the stem of its input and one of these extensions.
const ANSWER_EXTENSIONS: [&str; 4] = ["ans", "out", "a", "sol"];

/// How editors and other tools end the name of a backup.
const BACKUP_ENDINGS: [&str; 4] = ["~", "#", ".bak", ".orig"];

/// The ways in which an input can be named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NameStyle {
    /// `NAME.in`.
    DotIn,
    /// `input1.txt`, as CMS has.
    InputTxt,
    /// `01`, as Polygon has.
    Number,
    /// Any other `NAME.txt` that is not named as an output.
    OtherTxt,
}

impl NameStyle {
    /// `None` if no input has such a name.
    pub fn from_path(path: &Path) -> Option<Self> {
        let name = lower_name(path);
        match name.rsplit_once('.') {
            Some((_, "in")) => Some(Self::DotIn),
            Some((stem, "txt")) if output_name(stem).is_some() => Some(Self::InputTxt),
            Some((stem, "txt")) if !is_output_stem(stem) => Some(Self::OtherTxt),
            None if name.bytes().all(|byte| byte.is_ascii_digit()) => Some(Self::Number),
            _ => None,
        }
    }
}

pub fn is_named_like_an_input(path: &Path) -> bool {
    NameStyle::from_path(path).is_some()
}

/// Whether `stem` is like `output1` or `out1`.
fn is_output_stem(stem: &str) -> bool {
    stem.contains("output") || stem.trim_end_matches(char::is_numeric) == "out"
}

/// `output1.txt` for `input1.txt`, and `out1.txt` for `in1.txt`. It works for a
/// folder's name too.
pub fn output_name(name: &str) -> Option<String> {
    if let Some(rest) = name.strip_prefix("in")
        && !rest.starts_with(char::is_alphabetic)
    {
        return Some(format!("out{rest}"));
    }
    name.contains("input")
        .then(|| name.replace("input", "output"))
}

/// The names that an answer file for the input `name` can have.
pub fn answer_names(name: &str) -> Vec<String> {
    let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
    let mut names = Vec::new();
    for extension in ANSWER_EXTENSIONS {
        names.push(format!("{stem}.{extension}"));
    }
    names.extend(output_name(name));
    names
}

pub fn has_extension(name: &str, extension: &str) -> bool {
    name.rsplit_once('.')
        .is_some_and(|(_, actual)| actual == extension)
}

/// Whether `name` is that of a backup, or of another copy of a test.
pub fn is_copy(name: &str) -> bool {
    // Polygon repeats the samples beside the statement, as `example.01`.
    name.starts_with("example.") || BACKUP_ENDINGS.iter().any(|ending| name.ends_with(ending))
}
