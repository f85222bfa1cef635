//! Names for the files and folders of submissions.

use std::collections::HashSet;

/// The package tools take only these characters.
pub(super) fn safe(name: &str) -> String {
    let name = name.replace(
        |each: char| !each.is_ascii_alphanumeric() && each != '-',
        "_",
    );
    let name = name.trim_matches(['_', '-']);
    if name.is_empty() { "solution" } else { name }.into()
}

/// The names in use. Case does not tell two apart, since some file systems
/// ignore it.
#[derive(Default)]
pub(super) struct TakenNames(HashSet<String>);

impl TakenNames {
    /// Returns whether `name` was free.
    pub fn take(&mut self, name: &str) -> bool {
        self.0.insert(name.to_lowercase())
    }

    /// Takes `stem` followed by `ending`, with `_2`, `_3` and so on between
    /// them if that is not free.
    pub fn take_numbered(&mut self, stem: &str, ending: &str) -> String {
        let mut name = format!("{stem}{ending}");
        let mut copies = 1;
        while !self.take(&name) {
            copies += 1;
            name = format!("{stem}_{copies}{ending}");
        }
        name
    }
}
