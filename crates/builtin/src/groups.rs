//! The TOML file that lists a problem's subtasks.

use std::ops::Range;

use jailbreak_gen::Size;
use jailbreak_package::{Group, GroupName, Points};
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::constraints::Constraints;

const MOST_GROUPS: usize = 100;
const MOST_POINTS: f64 = 1e6;

/// A mistake in a groups file.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct GroupsError {
    /// From 1.
    pub line: usize,
    pub cause: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    #[serde(default)]
    group: Vec<Spanned<GroupTable>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupTable {
    name: Spanned<String>,
    points: Spanned<f64>,
    size: Option<Spanned<Value>>,
    cases: Option<Spanned<i64>>,
    pockets: Option<Spanned<bool>>,
}

/// A mistake, with the bytes at fault.
struct Refusal {
    span: Range<usize>,
    cause: String,
}

impl Refusal {
    fn at<T>(place: &Spanned<T>, cause: impl Into<String>) -> Self {
        Self {
            span: place.span(),
            cause: cause.into(),
        }
    }
}

/// What a group leaves out is as in `whole`, and no group may allow more than
/// that does.
pub fn parse(text: &str, whole: &Constraints) -> Result<Vec<Group<Constraints>>, GroupsError> {
    read_groups(text, whole).map_err(|Refusal { span, cause }| GroupsError {
        line: line_index(text, span.start) + 1,
        cause,
    })
}

fn read_groups(text: &str, whole: &Constraints) -> Result<Vec<Group<Constraints>>, Refusal> {
    let document: Document = toml::from_str(text).map_err(|error| toml_refusal(text, &error))?;
    if document.group.is_empty() {
        return Err(Refusal {
            span: Range::default(),
            cause: "there is no [[group]]".into(),
        });
    }

    let mut groups: Vec<Group<Constraints>> = Vec::new();
    for table in &document.group {
        let name = &table.get_ref().name;
        // Some file systems ignore letter case.
        let is_taken = groups
            .iter()
            .any(|group| group.name.eq_ignore_ascii_case(name.get_ref()));
        if is_taken {
            return Err(Refusal::at(name, "an earlier group has this name"));
        }
        if groups.len() == MOST_GROUPS {
            let cause = format!("there can be at most {MOST_GROUPS} groups");
            return Err(Refusal::at(table, cause));
        }
        groups.push(table.get_ref().group(whole)?);
    }
    Ok(groups)
}

fn toml_refusal(text: &str, error: &toml::de::Error) -> Refusal {
    let span = error.span().unwrap_or_default();
    let line = text.lines().nth(line_index(text, span.start));
    // TOML takes a bare range, such as 2-9, for the start of a date.
    let cause = match line.and_then(unquoted_size) {
        Some(size) => format!("a size needs quotes: size = '{size}'"),
        None => error.message().into(),
    };
    Refusal { span, cause }
}

/// The size that `line` sets, if that is valid but TOML cannot read it.
fn unquoted_size(line: &str) -> Option<Size> {
    let setting = line.split('#').next()?;
    let (key, value) = setting.split_once('=')?;
    let value = value.trim();
    if key.trim() != "size" || value.parse::<Value>().is_ok() {
        return None;
    }
    value.parse().ok()
}

/// The line, from 0, that has the byte at `offset`.
fn line_index(text: &str, offset: usize) -> usize {
    let before = text.bytes().take(offset);
    before.filter(|&byte| byte == b'\n').count()
}

impl GroupTable {
    fn group(&self, whole: &Constraints) -> Result<Group<Constraints>, Refusal> {
        if !GroupName::is_allowed(self.name.get_ref()) {
            return Err(Refusal::at(&self.name, GroupName::RULE));
        }
        Ok(Group {
            name: self.name.get_ref().clone(),
            points: self.points()?,
            constraints: Constraints {
                size: self.size(whole)?,
                cases: self.cases(whole)?,
                pockets: self.pockets(whole)?,
            },
        })
    }

    fn points(&self) -> Result<Points, Refusal> {
        let value = *self.points.get_ref();
        let points = Points::exactly(value).filter(|_| value <= MOST_POINTS);
        points.ok_or_else(|| {
            let rule = format!("points must be 0 to {MOST_POINTS}, with at most six decimals");
            Refusal::at(&self.points, rule)
        })
    }

    fn size(&self, whole: &Constraints) -> Result<Size, Refusal> {
        let Some(place) = &self.size else {
            return Ok(whole.size.clone());
        };
        // A single side may be written as a number.
        let text = match place.get_ref() {
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        let size: Size = text
            .parse()
            .map_err(|error| Refusal::at(place, format!("size is {text}, but {error}")))?;
        let is_within = [size.smallest(), size.largest()]
            .into_iter()
            .all(|sides| whole.clamp(sides) == sides);
        if !is_within {
            let allowed = &whole.size;
            let cause =
                format!("size {size} is outside the problem's, {allowed}; --size sets that");
            return Err(Refusal::at(place, cause));
        }
        Ok(size)
    }

    fn cases(&self, whole: &Constraints) -> Result<usize, Refusal> {
        let most = whole.cases;
        let Some(place) = &self.cases else {
            return Ok(most);
        };
        match usize::try_from(*place.get_ref()) {
            Ok(cases) if (1..=most).contains(&cases) => Ok(cases),
            _ => {
                let rule =
                    format!("cases must be from 1 to the problem's {most}; --cases sets that");
                Err(Refusal::at(place, rule))
            }
        }
    }

    fn pockets(&self, whole: &Constraints) -> Result<bool, Refusal> {
        let Some(place) = &self.pockets else {
            return Ok(whole.pockets);
        };
        let pockets = *place.get_ref();
        if pockets && !whole.pockets {
            let cause = "this allows pockets, and --no-pockets does not";
            return Err(Refusal::at(place, cause));
        }
        Ok(pockets)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FIRST: &str = "[[group]]\nname = 'a'\npoints = 30\n";

    #[test]
    fn a_group_inherits_what_it_leaves_out() {
        let whole = Constraints {
            cases: 7,
            ..Constraints::default()
        };
        let groups = parse(&format!("{FIRST}size = '2-9'\npockets = false"), &whole).unwrap();
        assert_eq!(
            groups[0].constraints.to_string(),
            "at most 7 cases of 2x2 to 9x9, with no sealed pockets"
        );
    }

    #[test]
    fn each_mistake_is_named_with_its_line() {
        let whole = Constraints {
            pockets: false,
            ..Constraints::default()
        };
        for (rest, line, cause) in [
            ("sizes = '2-9'", 4, "unknown field `sizes`"),
            ("size = '9-2'", 4, "low end first"),
            ("size = '2-101'", 4, "outside the problem's"),
            ("size = 2-9", 4, "needs quotes: size = '2-9'"),
            (
                "size = 3x40-50 # narrow",
                4,
                "needs quotes: size = '3x40-50'",
            ),
            ("size = 5\nsize = 6", 5, "duplicate key"),
            ("\ncases = 0", 5, "from 1 to"),
            ("pockets = true", 4, "--no-pockets"),
            ("[[group]]\nname = 'b'", 4, "missing field `points`"),
            ("[[group]]\nname = 'A'\npoints = 1", 5, "earlier group"),
            ("[[group]]\nname = '../b'\npoints = 1", 5, "a name is"),
            ("[[group]]\nname = 'b'\npoints = nan", 6, "points must be"),
            (
                "[[group]]\nname = 'b'\npoints = 33.3333333",
                6,
                "six decimals",
            ),
        ] {
            let error = parse(&format!("{FIRST}{rest}"), &whole).unwrap_err();
            assert!(
                error.line == line && error.cause.contains(cause),
                "{rest}: {error:?}"
            );
        }
        assert_eq!(
            parse("", &whole).unwrap_err().cause,
            "there is no [[group]]"
        );
    }
}
