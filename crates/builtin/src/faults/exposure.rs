//! Whether a file within some constraints can expose a fault. This is a search,
//! so it can miss a file that exists.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use jailbreak_core::{Cell, Map, Position, contest};
use jailbreak_gen::{Dice, Mix, Size, edit};
use jailbreak_harness::{Cancel, Result, Solution, TestFile};
use rayon::prelude::*;

use super::textbook::{STEP_BUDGET, Textbook};
use super::{Fault, Symptom};
use crate::constraints::Constraints;
use crate::themes::{self, Scope, Theme};

/// Each theme gives files until it has given so many maps, or [`CELLS`] cells.
const MAPS_OF_A_THEME: usize = 400;
const MAPS_OF_A_FAMILY: usize = 40;
const CELLS: usize = 100_000;

const MUTATIONS: usize = 400;

/// The results of searches so far, by fault and constraints. Groups often have
/// the same constraints.
#[derive(Default)]
pub struct Exposures(Mutex<HashMap<(&'static str, String), Option<TestFile>>>);

impl Exposures {
    /// For each of `faults`, a file within `constraints` that exposes it, if
    /// one is found. It depends on no seed.
    pub fn find(
        &self,
        faults: &[&'static Fault],
        constraints: &Constraints,
        cancel: Cancel<'_>,
    ) -> Result<Vec<Option<TestFile>>> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let key = |fault: &&'static Fault| (Solution::name(*fault), constraints.flags());
        let new: Vec<&Fault> = faults
            .iter()
            .filter(|fault| !known().contains_key(&key(fault)))
            .copied()
            .collect();
        let found = search(&new, constraints, cancel)?;
        let mut known = known();
        known.extend(new.iter().map(key).zip(found));
        Ok(faults
            .iter()
            .map(|fault| known[&key(fault)].clone())
            .collect())
    }
}

fn search(
    faults: &[&Fault],
    constraints: &Constraints,
    cancel: Cancel<'_>,
) -> Result<Vec<Option<TestFile>>> {
    // The faults are simulated only up to the contest's size.
    let ((least_height, least_width), (height, width)) =
        (constraints.size.smallest(), constraints.size.largest());
    let most = *contest::SIDES.end();
    let Some(size) = Size::new(
        least_height..=height.min(most),
        least_width..=width.min(most),
    ) else {
        return Ok(vec![None; faults.len()]);
    };
    let scope = Scope::from(Constraints {
        size,
        ..constraints.clone()
    });
    let first_try = |fault: &&Fault| cancel.check().map(|()| fault.own_exposing_file(&scope));
    let mut found: Vec<Option<TestFile>> = faults
        .par_iter()
        .with_max_len(1)
        .map(first_try)
        .collect::<Result<_>>()?;
    let is_open = |fault: &Fault, found: &Option<TestFile>| {
        found.is_none() && fault.symptom != Symptom::Slow && !fault.is_ruled_out(constraints)
    };
    if faults
        .iter()
        .zip(&found)
        .any(|(fault, found)| is_open(fault, found))
    {
        let candidates = candidates(&scope);
        let open = faults
            .par_iter()
            .zip(&mut found)
            .with_max_len(1)
            .filter(|(fault, found)| is_open(fault, found));
        open.try_for_each(|(fault, found)| {
            *found = candidates
                .iter()
                .find(|input| !fault.run_on(input).passed())
                .cloned();
            cancel.check()
        })?;
    }
    Ok(found)
}

impl Fault {
    fn is_ruled_out(&self, constraints: &Constraints) -> bool {
        match self.symptom {
            Symptom::Pocket => !constraints.pockets,
            Symptom::ManyCases => constraints.cases < contest::MAX_CASES,
            _ => false,
        }
    }

    /// Its example, fitted to the scope, or else a file that is made to be slow
    /// for it.
    fn own_exposing_file(&self, scope: &Scope) -> Option<TestFile> {
        let constraints = &scope.constraints;
        let if_exposing =
            |maps: Vec<Map>| Some(TestFile::new(maps)).filter(|input| !self.run_on(input).passed());
        let example = self
            .example()
            .iter()
            .take(constraints.cases)
            .map(|map| constraints.fit(map))
            .collect::<Option<_>>();
        let slowest = || (self.symptom == Symptom::Slow).then(|| self.copies_of_the_slowest(scope));
        example
            .and_then(if_exposing)
            .or_else(|| slowest().and_then(if_exposing))
    }

    fn copies_of_the_slowest(&self, scope: &Scope) -> Vec<Map> {
        let steps = |map: &Map| {
            let mut solver = Textbook::new(Some(self.id));
            solver.solve(map).map_or(u64::MAX, |_| solver.steps)
        };
        let any_number = Scope::from(Constraints {
            cases: usize::MAX,
            ..scope.constraints.clone()
        });
        let themes = [
            themes::every_family::theme(),
            themes::every_family::theme(),
            themes::halls::theme(),
        ];
        let maps = (0..)
            .zip(themes)
            .flat_map(|(seed, theme)| theme.maps(&any_number, seed, usize::MAX));
        let Some((mut most, mut slowest)) = maps
            .map(|map| (steps(&map), map))
            .max_by_key(|(steps, _)| *steps)
        else {
            return Vec::new();
        };
        // Hill climbing, for as long as that takes no more than a quarter of
        // the time limit.
        let (mut dice, mut spent) = (Dice::new(0, "slowest"), 0);
        for _ in 0..MUTATIONS {
            if spent > STEP_BUDGET || most > STEP_BUDGET / scope.constraints.cases as u64 {
                break;
            }
            let at = Position::new(dice.below(slowest.height()), dice.below(slowest.width()));
            let mutant = if dice.chance(50) {
                edit::move_prisoner(&slowest, dice.pick(slowest.prisoners()), at)
            } else {
                edit::paint(
                    &slowest,
                    [(at, dice.pick(&[Cell::Floor, Cell::Door, Cell::Wall]))],
                )
            };
            if let Some(mutant) = mutant.filter(|map| scope.constraints.allows(map)) {
                let steps = steps(&mutant);
                spent += 4 * steps.min(STEP_BUDGET);
                if steps >= most {
                    (most, slowest) = (steps, mutant);
                }
            }
        }
        vec![slowest; scope.constraints.cases]
    }
}

/// Small maps of every kind, and then the largest of each family.
fn candidates(scope: &Scope) -> Vec<TestFile> {
    let mix: Mix = "mix1".parse().expect("a released mix stays");
    let largest = mix.families().to_vec().into_iter().map(|family| {
        Theme::new("", move |generator, _| {
            generator.one_of(&[family.name()], generator.largest)
        })
        .cases(4)
    });
    let small = [
        themes::small::theme(),
        themes::tiny::theme(),
        themes::damaged::theme(),
        themes::junctions::theme(),
        themes::large_then_small::theme(),
        themes::thin::theme(),
        themes::limits::theme(),
        themes::halls::theme(),
    ];
    let themes: Vec<_> = small
        .map(|theme| (theme, MAPS_OF_A_THEME))
        .into_iter()
        .chain(largest.map(|theme| (theme, MAPS_OF_A_FAMILY)))
        .collect();
    let files = themes
        .par_iter()
        .with_max_len(1)
        .flat_map_iter(|(theme, most)| {
            let (mut maps, mut cells) = (0, 0);
            (0..).map_while(move |seed| {
                let file = TestFile::new(
                    (maps < *most && cells < CELLS).then(|| theme.maps(scope, seed, CELLS))?,
                );
                (maps, cells) = (maps + file.maps.len(), cells + file.area());
                Some(file)
            })
        });
    files.collect()
}
