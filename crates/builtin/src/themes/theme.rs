//! What a theme is.

use jailbreak_core::Map;
use jailbreak_gen::Dice;

use super::generator::MapGenerator;
use super::scope::Scope;

/// Past the contest's limits, files of large maps have fewer cases so that they
/// stay near this many cells.
const MOST_CELLS: usize = 4_000_000;

/// Given the earlier cases of a file, the next one.
type NextCase = dyn Fn(&mut MapGenerator<'_>, &[Map]) -> Option<Map> + Send + Sync;

/// A kind of test file.
pub struct Theme {
    /// What the file holds, as a phrase. A program may fail it for any reason,
    /// so this suggests none.
    pub description: String,
    /// Whether it has as many of the largest maps as a file can.
    pub is_full: bool,
    /// What it is meant to expose. Only a dataset's manifest shows that.
    aim: Option<&'static str>,
    most_cases: usize,
    next: Box<NextCase>,
}

impl Theme {
    /// As many cases as the scope allows. `next` is given the cases so far, and
    /// may end the file by returning `None`.
    pub fn new<M: Into<Option<Map>>>(
        description: impl Into<String>,
        next: impl Fn(&mut MapGenerator<'_>, &[Map]) -> M + Send + Sync + 'static,
    ) -> Self {
        Self {
            description: description.into(),
            is_full: false,
            aim: None,
            most_cases: usize::MAX,
            next: Box::new(move |generator, earlier| next(generator, earlier).into()),
        }
    }

    /// Those of `maps` that are in the scope, whatever the seed.
    pub fn fixed(description: &str, maps: Vec<Map>) -> Self {
        Self::new(description, move |generator, earlier| {
            let scope = generator.scope;
            let mut in_scope = maps
                .iter()
                .filter(|map| scope.allows_any_layout() && scope.constraints.has_size_of(map));
            in_scope.nth(earlier.len()).cloned()
        })
    }

    /// Takes its cases from each of `parts` in turn, each for its percentage of
    /// the file. A part that runs out leaves its places to the next.
    pub fn packed(description: &str, parts: Vec<(Self, usize)>) -> Self {
        Self::new(description, move |generator, earlier| {
            let cases = generator.scope.constraints.cases;
            let mut percent = 0;
            for (theme, share) in &parts {
                let start = (percent * cases).div_ceil(100);
                percent += share;
                let end = (percent * cases).div_ceil(100);
                let own_earlier = earlier.get(start..).unwrap_or_default();
                if earlier.len() < end
                    && let Some(map) = (theme.next)(generator, own_earlier)
                {
                    return Some(map);
                }
            }
            None
        })
    }

    pub fn described(self, description: &str) -> Self {
        Self {
            description: description.into(),
            ..self
        }
    }

    /// Limits the number of cases.
    pub fn cases(self, most_cases: usize) -> Self {
        Self { most_cases, ..self }
    }

    pub fn full(self) -> Self {
        Self {
            is_full: true,
            ..self
        }
    }

    pub fn aim(self, aim: &'static str) -> Self {
        Self {
            aim: Some(aim),
            ..self
        }
    }

    /// What the file holds, and what that is meant to expose.
    pub fn purpose(&self) -> String {
        match self.aim {
            Some(aim) => format!("{}, {aim}", self.description),
            None => self.description.clone(),
        }
    }

    /// The cases of one file. Only a fixed theme can give none.
    pub fn maps(&self, scope: &Scope, seed: u64) -> Vec<Map> {
        self.maps_up_to(scope, seed, MOST_CELLS)
    }

    /// The same, but the file gets no more cases once it has so many `cells`.
    pub fn maps_up_to(&self, scope: &Scope, seed: u64, cells: usize) -> Vec<Map> {
        let most_cases = self.most_cases.min(scope.constraints.cases);
        let most_cells = cells.min(MOST_CELLS);
        let mut generator = MapGenerator::new(scope, Dice::new(seed, "theme"));
        let mut maps = Vec::new();
        let mut area = 0;
        while maps.len() < most_cases
            && area < most_cells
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
        .map(|rows| rows.parse().expect("the maps in the source are valid"))
        .collect()
}
