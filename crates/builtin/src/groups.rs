//! What a group in a groups file can say about Jailbreak.

use jailbreak_gen::Size;
use jailbreak_package::Group;
use jailbreak_package::groups_file::{self, GroupTable, GroupsError, Refusal, Spanned};
use serde::Deserialize;
use toml::Value;

use crate::constraints::Constraints;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct MapGroup {
    name: Spanned<String>,
    points: Spanned<f64>,
    size: Option<Spanned<Value>>,
    cases: Option<Spanned<i64>>,
    pockets: Option<Spanned<bool>>,
}

/// What a group leaves out is as in `whole`, and no group may allow more than
/// that does.
pub fn parse(text: &str, whole: &Constraints) -> Result<Vec<Group<Constraints>>, GroupsError> {
    groups_file::parse(text, |table: &MapGroup| {
        Ok(Constraints {
            size: table.size(whole)?,
            cases: table.cases(whole)?,
            pockets: table.pockets(whole)?,
        })
    })
}

impl GroupTable for MapGroup {
    fn name(&self) -> &Spanned<String> {
        &self.name
    }

    fn points(&self) -> &Spanned<f64> {
        &self.points
    }

    /// TOML takes a bare range, such as 2-9, for the start of a date.
    fn advice(line: &str) -> Option<String> {
        let setting = line.split('#').next()?;
        let (key, value) = setting.split_once('=')?;
        let value = value.trim();
        if key.trim() != "size" || value.parse::<Value>().is_ok() {
            return None;
        }
        let size: Size = value.parse().ok()?;
        Some(format!("a size needs quotes: size = '{size}'"))
    }
}

impl MapGroup {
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
