//! What a theme is.

use jailbreak_core::Map;
use jailbreak_gen::Dice;

use super::generator::{MapGenerator, Scope};

/// Past the contest's limits, files of large maps have fewer cases so that they
/// stay near this many cells.
const MOST_CELLS: usize = 4_000_000;

/// Given the earlier cases of a file, the next one.
type NextCase = dyn Fn(&mut MapGenerator<'_>, &[Map]) -> Option<Map> + Send + Sync;

pub struct Theme {
    /// What the file holds, as a phrase. A program may fail it for any reason,
    /// so this suggests none.
    pub contents: String,
    /// What it is meant to expose, as the rest of that phrase. Only a dataset's
    /// manifest shows it.
    pub aim: &'static str,
    /// Whether it has as many of the largest maps as a file can.
    pub is_full: bool,
    cases: usize,
    next: Box<NextCase>,
}

impl Theme {
    /// As many cases as the scope allows. `next` is given the cases so far, and
    /// may end the file by returning `None`.
    pub(crate) fn new<M: Into<Option<Map>>>(
        contents: impl Into<String>,
        next: impl Fn(&mut MapGenerator<'_>, &[Map]) -> M + Send + Sync + 'static,
    ) -> Self {
        let next: Box<NextCase> =
            Box::new(move |generator, earlier| next(generator, earlier).into());
        Self {
            contents: contents.into(),
            aim: "",
            is_full: false,
            cases: usize::MAX,
            next,
        }
    }

    /// Those of `maps` that are in the scope, whatever the seed.
    pub(crate) fn fixed(contents: &str, maps: Vec<Map>) -> Self {
        Self::new(contents, move |generator, earlier| {
            maps.iter()
                .filter(|map| {
                    generator.scope.families.is_none()
                        && generator.scope.constraints.has_size_of(map)
                })
                .nth(earlier.len())
                .cloned()
        })
    }

    /// Takes its cases from each of `parts` in turn, each for its percentage of
    /// the file.
    pub(crate) fn packed(contents: &str, parts: Vec<(Self, usize)>) -> Self {
        Self::new(contents, move |generator, earlier| {
            let (cases, mut percent) = (generator.scope.constraints.cases, 0);
            parts.iter().find_map(|(theme, share)| {
                let start = (percent * cases).div_ceil(100);
                percent += share;
                // A part that has run out leaves its places to the next.
                let own = earlier.get(start..).unwrap_or_default();
                (earlier.len() < (percent * cases).div_ceil(100))
                    .then(|| (theme.next)(generator, own))?
            })
        })
    }

    pub(crate) fn cases(self, cases: usize) -> Self {
        Self { cases, ..self }
    }

    pub(crate) fn full(self) -> Self {
        Self {
            is_full: true,
            ..self
        }
    }

    pub(crate) fn aim(self, aim: &'static str) -> Self {
        Self { aim, ..self }
    }

    /// The cases of one file, which gets no more once it has `cells` cells.
    /// Only a fixed theme can give none.
    pub(crate) fn maps(&self, scope: &Scope, seed: u64, cells: usize) -> Vec<Map> {
        let (mut generator, mut maps) = (
            MapGenerator::new(scope, Dice::new(seed, "theme")),
            Vec::new(),
        );
        let mut area = 0;
        while maps.len() < self.cases.min(scope.constraints.cases)
            && area < cells.min(MOST_CELLS)
            && let Some(map) = (self.next)(&mut generator, &maps)
        {
            area += map.area();
            maps.push(scope.constraints.without_banned_pockets(map));
        }
        maps
    }
}

/// Maps from their rows, with spaces between the rows.
pub fn parsed(maps: &[&str]) -> Vec<Map> {
    maps.iter()
        .map(|rows| {
            rows.parse()
                .expect("the maps in the source are well formed")
        })
        .collect()
}
