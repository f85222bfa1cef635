//! The TOML file that lists a problem's subtasks.

use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
pub use toml::Spanned;

use crate::group::{Group, GroupName};
use crate::points::Points;

const MOST_GROUPS: usize = 100;
const MOST_POINTS: f64 = 1e6;

/// One `[[group]]`. Its other keys depend on the problem.
pub trait GroupTable: DeserializeOwned {
    fn name(&self) -> &Spanned<String>;

    fn points(&self) -> &Spanned<f64>;

    /// A better message than TOML's own for a `line` that it cannot read.
    fn advice(_line: &str) -> Option<String> {
        None
    }
}

/// A mistake in a groups file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct GroupsError {
    /// From 1.
    pub line: usize,
    pub cause: String,
}

/// A mistake, with the bytes at fault.
pub struct Refusal {
    span: Range<usize>,
    cause: String,
}

impl Refusal {
    pub fn at<T>(place: &Spanned<T>, cause: impl Into<String>) -> Self {
        Self {
            span: place.span(),
            cause: cause.into(),
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document<T> {
    #[serde(default = "Vec::new")]
    group: Vec<Spanned<T>>,
}

/// `constraints_of` reads the problem's own keys.
pub fn parse<T: GroupTable, C>(
    text: &str,
    constraints_of: impl Fn(&T) -> Result<C, Refusal>,
) -> Result<Vec<Group<C>>, GroupsError> {
    read_groups(text, constraints_of).map_err(|Refusal { span, cause }| GroupsError {
        line: line_index(text, span.start) + 1,
        cause,
    })
}

fn read_groups<T: GroupTable, C>(
    text: &str,
    constraints_of: impl Fn(&T) -> Result<C, Refusal>,
) -> Result<Vec<Group<C>>, Refusal> {
    let document: Document<T> =
        toml::from_str(text).map_err(|error| toml_refusal::<T>(text, &error))?;
    if document.group.is_empty() {
        return Err(Refusal {
            span: Range::default(),
            cause: "there is no [[group]]".into(),
        });
    }
    if let Some(extra) = document.group.get(MOST_GROUPS) {
        let cause = format!("there can be at most {MOST_GROUPS} groups");
        return Err(Refusal::at(extra, cause));
    }

    let mut groups = Vec::new();
    for table in document.group.iter().map(Spanned::get_ref) {
        groups.push(Group {
            name: new_name(table.name(), &groups)?,
            points: exact_points(table.points())?,
            constraints: constraints_of(table)?,
        });
    }
    Ok(groups)
}

fn new_name<C>(place: &Spanned<String>, earlier: &[Group<C>]) -> Result<String, Refusal> {
    let name = place.get_ref();
    // Some file systems ignore letter case.
    if earlier
        .iter()
        .any(|group| group.name.eq_ignore_ascii_case(name))
    {
        return Err(Refusal::at(place, "an earlier group has this name"));
    }
    if !GroupName::is_allowed(name) {
        return Err(Refusal::at(place, GroupName::RULE));
    }
    Ok(name.clone())
}

fn exact_points(place: &Spanned<f64>) -> Result<Points, Refusal> {
    let value = *place.get_ref();
    let points = Points::exactly(value).filter(|_| value <= MOST_POINTS);
    points.ok_or_else(|| {
        let rule = format!("points must be 0 to {MOST_POINTS}, with at most six decimals");
        Refusal::at(place, rule)
    })
}

fn toml_refusal<T: GroupTable>(text: &str, error: &toml::de::Error) -> Refusal {
    let span = error.span().unwrap_or_default();
    let line = text.lines().nth(line_index(text, span.start));
    let cause = line
        .and_then(T::advice)
        .unwrap_or_else(|| error.message().into());
    Refusal { span, cause }
}

/// The line, from 0, that has the byte at `offset`.
fn line_index(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    before.filter(|&byte| byte == b'\n').count()
}
