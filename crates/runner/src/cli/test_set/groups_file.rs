//! The file that `--groups` names.

use std::path::Path;

use anyhow::{Context, Result};
use jailbreak_builtin::{Constraints, groups};
use jailbreak_custom::setting::parse_subtasks;
use jailbreak_files::input;
use jailbreak_package::{Group, Subtask};

const MOST_MEGABYTES: u64 = 1;

/// It is read once, and parsed for each set that it applies to.
pub struct GroupsFile {
    name: String,
    text: String,
}

impl GroupsFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self {
            name: input::name(path),
            text: input::read_text(path, MOST_MEGABYTES)?,
        })
    }

    /// A group inherits from `whole` whatever it does not constrain itself.
    pub fn parse(&self, whole: &Constraints) -> Result<Vec<Group<Constraints>>> {
        groups::parse(&self.text, whole).context(self.name.clone())
    }

    /// For a problem other than Jailbreak. `check` says what is wrong with a
    /// group's constraints, if anything.
    pub fn parse_subtasks(
        &self,
        check: impl Fn(&Subtask) -> Result<(), String>,
    ) -> Result<Vec<Group<Subtask>>> {
        parse_subtasks(&self.text, check).context(self.name.clone())
    }
}
