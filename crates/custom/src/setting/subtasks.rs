//! What a group in a groups file can say about a user's problem.

use jailbreak_harness::text::excerpt;
use jailbreak_package::groups_file::{self, GroupTable, GroupsError, Refusal, Spanned};
use jailbreak_package::{Group, Subtask};
use serde::Deserialize;

use crate::input_spec::{InputSpec, SpecSource};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpecGroup {
    name: Spanned<String>,
    points: Spanned<f64>,
    constraints: Option<Spanned<Lines>>,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "constraints must be a string, or a list of strings"
)]
enum Lines {
    Text(String),
    List(Vec<String>),
}

impl GroupTable for SpecGroup {
    fn name(&self) -> &Spanned<String> {
        &self.name
    }

    fn points(&self) -> &Spanned<f64> {
        &self.points
    }
}

/// `check` says what is wrong with a group's constraints, if anything.
pub fn parse_subtasks(
    text: &str,
    check: impl Fn(&Subtask) -> Result<(), String>,
) -> Result<Vec<Group<Subtask>>, GroupsError> {
    groups_file::parse(text, |table: &SpecGroup| {
        let Some(place) = &table.constraints else {
            return Ok(Subtask::default());
        };
        let text = match place.get_ref() {
            Lines::Text(text) => text.clone(),
            Lines::List(lines) => lines.join("\n"),
        };
        let lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
        let subtask = Subtask {
            constraints: lines.map(String::from).collect(),
        };
        check(&subtask).map_err(|cause| Refusal::at(place, cause))?;
        Ok(subtask)
    })
}

/// The `written` spec with the constraints of `subtask`, if that has any. An
/// error is a sentence.
pub fn narrowed(
    written: Option<&InputSpec>,
    subtask: &Subtask,
) -> Result<Option<InputSpec>, String> {
    if subtask.constraints.is_empty() {
        return Ok(written.cloned());
    }
    let written = written.ok_or("constraints need a spec; give one with --spec")?;
    match written.spec.narrowed(&subtask.constraints.join("\n")) {
        Ok(spec) => Ok(Some(InputSpec {
            spec: spec.into(),
            source: SpecSource::Written(format!("{} with the group's constraints", written.name())),
        })),
        Err(error) if subtask.constraints.contains(&error.line_text) => Err(format!(
            "in `{}`: {}",
            excerpt(&error.line_text),
            error.message
        )),
        Err(error) => Err(error.message),
    }
}
