//! Whether a file within some constraints can expose a fault. This is a search,
//! so it can miss a file that exists. It depends on no seed.

use jailbreak_core::{Cell, Map, Position, contest};
use jailbreak_gen::{Dice, edit};
use jailbreak_harness::{Cancel, Lock, Result, Test, parallel};
use jailbreak_textbook::{STEP_BUDGET, Textbook};

use super::fault::{Fault, Symptom};
use crate::constraints::Constraints;
use crate::test_file::TestFile;
use crate::themes::{self, Scope, Theme};

// Each theme gives files until it has given so many maps, or so many cells.
const MAPS_OF_A_THEME: usize = 400;
const MAPS_OF_A_FAMILY: usize = 40;
const CELLS: usize = 100_000;

/// The cases in a file of one family's largest maps.
const CASES_OF_A_FAMILY: usize = 4;

/// The search for a slow map tries at most so many changes, and so many steps
/// of the simulated solver.
const MUTATIONS: usize = 400;
const MUTATION_STEPS: u64 = STEP_BUDGET / 4;

/// The results of the searches so far. Groups often have the same constraints.
#[derive(Default)]
pub(crate) struct Exposures(Lock<Vec<Exposure>>);

struct Exposure {
    fault: &'static Fault,
    constraints: Constraints,
    test: Option<TestFile>,
}

impl Exposures {
    /// For each of `faults`, a file within `constraints` that exposes it, if
    /// one is found.
    pub fn find(
        &self,
        faults: &[&'static Fault],
        constraints: &Constraints,
        cancel: Cancel<'_>,
    ) -> Result<Vec<Option<TestFile>>> {
        let mut new = faults.to_vec();
        new.retain(|fault| look_up(&self.0.lock(), fault, constraints).is_none());
        let found = search(&new, constraints, cancel)?;

        let mut known = self.0.lock();
        for (fault, test) in new.into_iter().zip(found) {
            let constraints = constraints.clone();
            known.push(Exposure {
                fault,
                constraints,
                test,
            });
        }
        let tests = faults
            .iter()
            .map(|fault| look_up(&known, fault, constraints)?.test.clone());
        Ok(tests.collect())
    }
}

fn look_up<'a>(
    known: &'a [Exposure],
    fault: &Fault,
    constraints: &Constraints,
) -> Option<&'a Exposure> {
    known
        .iter()
        .find(|each| each.fault.flaw == fault.flaw && each.constraints == *constraints)
}

/// Tries a file made for each fault, and then general files for the rest.
fn search(
    faults: &[&Fault],
    constraints: &Constraints,
    cancel: Cancel<'_>,
) -> Result<Vec<Option<TestFile>>> {
    // The faults are simulated only up to the contest's size.
    let Some(size) = constraints.contest_sizes() else {
        return Ok(vec![None; faults.len()]);
    };
    let scope = Scope::from(Constraints {
        size,
        ..constraints.clone()
    });
    let mut found: Vec<Option<TestFile>> = parallel::try_map(faults, |fault| {
        cancel.check().map(|()| own_file(fault, &scope))
    })?;

    let open: Vec<(&&Fault, &mut Option<TestFile>)> = faults
        .iter()
        .zip(&mut found)
        .filter(|(fault, test)| test.is_none() && may_fail_general_files(fault, constraints))
        .collect();
    if !open.is_empty() {
        let files = general_files(&scope);
        parallel::try_for_each(open, |(fault, test)| {
            *test = files.iter().find(|file| exposes(file, fault)).cloned();
            cancel.check()
        })?;
    }
    Ok(found)
}

fn exposes(test: &TestFile, fault: &Fault) -> bool {
    !fault.run_on(test).passed()
}

fn may_fail_general_files(fault: &Fault, constraints: &Constraints) -> bool {
    match fault.symptom {
        Symptom::Slow => false,
        Symptom::Pocket => constraints.pockets,
        Symptom::ManyCases => constraints.cases >= contest::MAX_CASES,
        _ => true,
    }
}

/// The fault's example, fitted to the scope, or else a file that is made to be
/// slow for it. `None` unless that exposes it.
fn own_file(fault: &Fault, scope: &Scope) -> Option<TestFile> {
    let constraints = &scope.constraints;
    let example = fault.example();
    let fitted: Option<Vec<Map>> = example
        .iter()
        .take(constraints.cases)
        .map(|map| constraints.fit(map))
        .collect();
    if let Some(test) = fitted.map(TestFile::new)
        && exposes(&test, fault)
    {
        return Some(test);
    }
    if fault.symptom != Symptom::Slow {
        return None;
    }
    let test = TestFile::new(vec![slowest_map(fault, scope)?; constraints.cases]);
    exposes(&test, fault).then_some(test)
}

/// The slowest of some large maps, made slower still by hill climbing.
fn slowest_map(fault: &Fault, scope: &Scope) -> Option<Map> {
    let any_number = Scope::from(scope.constraints.with_cases(usize::MAX));
    let starts = [
        themes::every_family().maps(&any_number, 0),
        themes::every_family().maps(&any_number, 1),
        themes::halls().maps(&any_number, 2),
    ];
    let (mut most_steps, mut slowest) = starts
        .into_iter()
        .flatten()
        .map(|map| (steps_taken(fault, &map), map))
        .max_by_key(|&(steps, _)| steps)?;

    // A file of copies of a map that takes more is over the time limit.
    let enough = STEP_BUDGET / scope.constraints.cases as u64;
    let mut dice = Dice::new(0, "slowest");
    let mut spent = 0;
    for _ in 0..MUTATIONS {
        if spent > MUTATION_STEPS || most_steps > enough {
            break;
        }
        let mutant = mutate(&slowest, &mut dice);
        let Some(mutant) = mutant.filter(|map| scope.constraints.allows(map)) else {
            continue;
        };
        let steps = steps_taken(fault, &mutant);
        spent += steps.min(STEP_BUDGET);
        if steps >= most_steps {
            most_steps = steps;
            slowest = mutant;
        }
    }
    Some(slowest)
}

/// A run that aborts counts as the slowest possible.
fn steps_taken(fault: &Fault, map: &Map) -> u64 {
    let mut solver = Textbook::new(Some(fault.flaw));
    solver.solve(map).map_or(u64::MAX, |_| solver.steps)
}

/// Moves a prisoner, or changes one cell.
fn mutate(map: &Map, dice: &mut Dice) -> Option<Map> {
    let at = Position::new(dice.below(map.height()), dice.below(map.width()));
    if dice.chance(50) {
        edit::move_prisoner(map, dice.pick(map.prisoners()), at)
    } else {
        let cell = dice.pick(&[Cell::Floor, Cell::Door, Cell::Wall]);
        edit::paint(map, [(at, cell)])
    }
}

/// Small maps of every kind, and then the largest of each family.
fn general_files(scope: &Scope) -> Vec<TestFile> {
    let general = [
        themes::small(),
        themes::tiny(),
        themes::damaged(),
        themes::junctions(),
        themes::large_then_small(),
        themes::thin(),
        themes::limits(),
        themes::halls(),
    ];
    let mut quotas = Vec::from(general.map(|theme| (theme, MAPS_OF_A_THEME)));
    for family in themes::standard_mix().families() {
        quotas.push((largest_of(family.name()), MAPS_OF_A_FAMILY));
    }
    let files = parallel::map(&quotas, |(theme, most_maps)| {
        files_of(theme, scope, *most_maps)
    });
    files.into_iter().flatten().collect()
}

fn largest_of(family: &'static str) -> Theme {
    Theme::new(family, move |generator, _| {
        generator.one_of(&[family], generator.largest)
    })
    .cases(CASES_OF_A_FAMILY)
}

fn files_of(theme: &Theme, scope: &Scope, most_maps: usize) -> Vec<TestFile> {
    let mut files = Vec::new();
    let mut maps = 0;
    let mut cells = 0;
    while maps < most_maps && cells < CELLS {
        let seed = files.len() as u64;
        let file = TestFile::new(theme.maps_up_to(scope, seed, CELLS));
        maps += file.cases();
        cells += file.size();
        files.push(file);
    }
    files
}
