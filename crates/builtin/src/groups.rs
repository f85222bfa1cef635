//! Subtasks, and the TOML file that lists them.

use std::ops::Range;

use jailbreak_gen::Size;
use serde::{Deserialize, Serialize};
use toml::{Spanned, Value};

use crate::constraints::Constraints;
use crate::points::Points;

const MOST_GROUPS: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Group {
    /// Letters, digits, `-` and `_`, so that it is safe as a folder's name and
    /// in any markup.
    pub name: String,
    pub points: Points,
    #[serde(flatten)]
    pub constraints: Constraints,
}

/// A mistake in a groups file.
#[derive(Debug, PartialEq, Eq)]
pub struct GroupsError {
    /// From 1.
    pub line: usize,
    pub cause: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GroupsFile {
    #[serde(default)]
    group: Vec<Spanned<Entry>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: Spanned<String>,
    points: Spanned<f64>,
    size: Option<Spanned<Value>>,
    cases: Option<Spanned<i64>>,
    pockets: Option<Spanned<bool>>,
}

/// The bytes at fault, and the cause.
type Located = (Range<usize>, String);

/// What a group leaves out is as in `whole`, and no group may allow more than
/// that does.
pub fn parse(text: &str, whole: &Constraints) -> Result<Vec<Group>, GroupsError> {
    let read = || -> Result<Vec<Group>, Located> {
        let file: GroupsFile = toml::from_str(text)
            .map_err(|error| (error.span().unwrap_or(0..0), error.message().into()))?;
        let mut groups: Vec<Group> = Vec::new();
        for entry in &file.group {
            let name = &entry.get_ref().name;
            let is_new = groups
                .iter()
                .all(|group| !group.name.eq_ignore_ascii_case(name.get_ref()));
            require(name, is_new, "an earlier group has this name")?;
            require(
                entry,
                groups.len() < MOST_GROUPS,
                format!("there can be at most {MOST_GROUPS} groups"),
            )?;
            groups.push(entry.get_ref().group(whole)?);
        }
        if groups.is_empty() {
            Err((0..0, "there is no [[group]]".into()))
        } else {
            Ok(groups)
        }
    };
    read().map_err(|(span, cause)| GroupsError {
        line: 1 + text
            .bytes()
            .take(span.start)
            .filter(|&byte| byte == b'\n')
            .count(),
        cause,
    })
}

fn require<T>(place: &Spanned<T>, holds: bool, cause: impl Into<String>) -> Result<(), Located> {
    if holds {
        Ok(())
    } else {
        Err((place.span(), cause.into()))
    }
}

impl Entry {
    fn group(&self, whole: &Constraints) -> Result<Group, Located> {
        let (name, points, mut constraints) =
            (self.name.get_ref(), *self.points.get_ref(), whole.clone());
        let is_safe = name.starts_with(|first: char| first.is_ascii_alphanumeric())
            && name
                .chars()
                .all(|each| each.is_ascii_alphanumeric() || "-_".contains(each))
            && name.len() <= 40
            && !name.starts_with("invalid_")
            && name != "manifest";
        let rule = "a name is up to 40 ASCII letters, digits, `-` and `_`; it starts with a letter or a digit, \
            not with `invalid_`, and is not `manifest`";
        require(&self.name, is_safe, rule)?;
        let Some(points) = Points::exactly(points).filter(|_| points <= 1e6) else {
            return Err((
                self.points.span(),
                "points must be 0 to 1000000, with at most six decimals".into(),
            ));
        };
        if let Some(place) = &self.size {
            let text = place
                .get_ref()
                .as_str()
                .map_or_else(|| place.get_ref().to_string(), String::from);
            let size: Size = text
                .parse()
                .map_err(|error| (place.span(), format!("size is {text}, but {error}")))?;
            let is_within = [size.smallest(), size.largest()]
                .into_iter()
                .all(|sides| whole.clamp(sides) == sides);
            require(
                place,
                is_within,
                format!(
                    "size {size} is outside the problem's, {}; --size sets that",
                    whole.size
                ),
            )?;
            constraints.size = size;
        }
        if let Some(cases) = &self.cases {
            let rule = format!(
                "cases must be from 1 to the problem's {}; --cases sets that",
                whole.cases
            );
            require(
                cases,
                (1..=whole.cases as i64).contains(cases.get_ref()),
                rule,
            )?;
            constraints.cases = *cases.get_ref() as usize;
        }
        if let Some(pockets) = &self.pockets {
            constraints.pockets = *pockets.get_ref();
            require(
                pockets,
                whole.pockets || !constraints.pockets,
                "this allows pockets, and --no-pockets does not",
            )?;
        }
        Ok(Group {
            name: name.clone(),
            points,
            constraints,
        })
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
            ("size = 2-9", 4, ""),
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
