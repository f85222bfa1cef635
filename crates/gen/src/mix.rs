//! Lists of families.

use std::fmt;
use std::str::FromStr;

use crate::{Family, ParseError};

/// The named mixes. A released one never changes, or seeds would give other
/// maps: new families join a new mix.
const NAMED: &[(&str, &[&str])] = &[(
    "mix1",
    &[
        "noise",
        "walled",
        "maze",
        "loops",
        "rooms",
        "caves",
        "rings",
        "snake",
        "spiral",
        "staircase",
        "detours",
        "doors",
        "open",
        "pockets",
        "pocket-doors",
        "separate-exits",
        "shared-exit",
        "door-junction",
        "long-way",
    ],
)];

/// Families that take turns. It parses from names of families or of mixes, with
/// commas between them.
///
/// The default is `mix1`.
///
/// ```
/// let mix: jailbreak_gen::Mix = "maze,rooms".parse()?;
/// assert_eq!(mix.families().len(), 2);
/// # Ok::<(), jailbreak_gen::ParseError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mix {
    names: String,
    families: Vec<&'static Family>,
}

impl Mix {
    /// The names of the built-in mixes.
    pub fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|&(name, _)| name)
    }

    /// The families in turn order. There is at least one.
    pub fn families(&self) -> &[&'static Family] {
        &self.families
    }
}

impl Default for Mix {
    fn default() -> Self {
        "mix1"
            .parse()
            .expect("the default mix names only families that exist")
    }
}

impl FromStr for Mix {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let names: Vec<&str> = text.split(',').map(str::trim).collect();
        let mut families = Vec::new();
        for name in &names {
            let mix = NAMED.iter().find(|(mix, _)| mix == name);
            for name in mix.map_or(std::slice::from_ref(name), |&(_, members)| members) {
                families.push(Family::by_name(name).ok_or_else(|| unknown(name))?);
            }
        }
        Ok(Self {
            names: names.join(","),
            families,
        })
    }
}

fn unknown(name: &str) -> ParseError {
    let known: Vec<&str> = Mix::names()
        .chain(Family::all().iter().map(Family::name))
        .collect();
    ParseError(format!(
        "there is no family `{name}`; choose from {}",
        known.join(", ")
    ))
}

impl fmt::Display for Mix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.names)
    }
}
