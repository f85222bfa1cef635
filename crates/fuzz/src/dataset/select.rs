//! Choosing a dataset's tests: the recipe's, and whatever else it takes to
//! catch the faults and the programs.

use jailbreak_gen::Dice;
use jailbreak_harness::{Budget, Cancel, Result, Solution};
use rayon::prelude::*;

use super::draft::{Draft, SAMPLE};
use super::minimize::{Catch, Minimizer};
use super::{Dataset, extra, recipe};
use crate::constraints::Constraints;
use crate::faults::{CATALOGUE, Exposures, Fault};
use crate::grade::{Grade, Miss, Target};
use crate::groups::Group;
use crate::themes::{sample, small};

/// The tests of one group, or of a whole set that has none.
pub(super) struct Selection<'a> {
    pub group: Option<&'a Group>,
    pub drafts: Vec<Draft>,
    /// The faults that no file within the constraints was found to expose.
    pub unexposed: Vec<&'static Fault>,
    seed: u64,
    /// Of the drafts, each of which it names by its index.
    grade: Grade<'a>,
}

impl Selection<'_> {
    fn push(&mut self, draft: Draft, cancel: Cancel<'_>) -> Result<()> {
        self.drafts.push(draft);
        self.try_on(self.drafts.len() - 1, |_| true, cancel)
    }

    /// Runs the chosen targets that are not yet caught on one of the drafts.
    fn try_on(
        &mut self,
        draft: usize,
        is_chosen: fn(&Target<'_>) -> bool,
        cancel: Cancel<'_>,
    ) -> Result<()> {
        if self.grade.uncaught().any(is_chosen) {
            self.grade.run_some(
                is_chosen,
                &draft.to_string(),
                &self.drafts[draft].input().into(),
                cancel,
            )?;
        }
        Ok(())
    }

    /// Runs every target on the drafts until it is caught. A slow fault is
    /// costly to run, so it gets only the full files.
    fn try_all(&mut self, cancel: Cancel<'_>) -> Result<()> {
        for draft in 0..self.drafts.len() {
            if self.drafts[draft].is_full {
                self.try_on(draft, |_| true, cancel)?;
            } else {
                self.try_on(
                    draft,
                    |target| !target.fault.is_some_and(Fault::is_slow),
                    cancel,
                )?;
            }
        }
        Ok(())
    }

    fn fails(&self, program: &dyn Solution) -> bool {
        self.grade
            .uncaught()
            .all(|target| !std::ptr::addr_eq(target.solution, program))
    }

    fn minimize(&mut self, most: usize, cancel: Cancel<'_>) -> Result<()> {
        let catches = self.grade.targets.iter().filter_map(|target| {
            let caught = target.caught.as_ref()?;
            Some(Catch {
                solution: target.solution,
                draft: &self.drafts[caught.file.parse::<usize>().ok()?],
                run: &caught.run,
            })
        });
        let constraints = &self.grade.constraints;
        let mut packed = recipe::packed(constraints, self.seed);
        packed.truncate(most);
        self.drafts = Minimizer {
            catches: catches.collect(),
            constraints,
            cancel,
        }
        .choose(packed, &self.drafts)?;
        Ok(())
    }
}

impl Dataset<'_> {
    /// The most files that `--minimize` leaves in a set or a group.
    pub const MINIMIZED_FILES: usize = 8;

    /// A package's sample, which comes before all groups.
    pub(super) fn sample(&self) -> Option<Draft> {
        let scope = || {
            Constraints {
                cases: self.constraints.cases.min(3),
                ..self.constraints.clone()
            }
            .into()
        };
        let draft = |theme| {
            Draft::of_theme(
                SAMPLE.into(),
                theme,
                scope(),
                Dice::new(self.seed, SAMPLE).bits(),
            )
        };
        let mut drafts = [sample::theme(), small::theme()].map(draft).into_iter();
        drafts.find(|draft| self.format.has_statement() && !(draft.maps)().is_empty())
    }

    pub(super) fn select(&self, cancel: Cancel<'_>) -> Result<Vec<Selection<'_>>> {
        let groups = if self.groups.is_empty() {
            vec![None]
        } else {
            self.groups.iter().map(Some).collect()
        };
        let exposures = Exposures::default();
        let selections = groups
            .into_par_iter()
            .map(|group| self.select_for(group, &exposures, cancel));
        let mut selections = selections.collect::<Result<Vec<_>>>()?;
        for &program in &self.wrong {
            // The last group is usually the least constrained.
            for index in (0..selections.len()).rev() {
                if selections.iter().all(|selection| !selection.fails(program)) {
                    (self.status)(format!("looking for a test that fails {}", program.name()));
                    let (selection, budget) =
                        (&mut selections[index], Budget::new(self.search_time));
                    let found = extra::against(
                        program,
                        &selection.grade.constraints,
                        selection.seed,
                        budget,
                        cancel,
                    )?;
                    found
                        .into_iter()
                        .try_for_each(|draft| selection.push(draft, cancel))?;
                }
            }
        }
        if self.minimize {
            (self.status)("choosing the files to keep".into());
            let has_sample = self.format.has_statement() && self.groups.is_empty();
            let most = Self::MINIMIZED_FILES - usize::from(has_sample);
            selections
                .par_iter_mut()
                .try_for_each(|selection| selection.minimize(most, cancel))?;
        }
        Ok(selections)
    }

    fn select_for<'a>(
        &'a self,
        group: Option<&'a Group>,
        exposures: &Exposures,
        cancel: Cancel<'_>,
    ) -> Result<Selection<'a>> {
        (self.status)(group.map_or("choosing the tests".into(), |group| {
            format!("choosing the tests of {}", group.name)
        }));
        let constraints = group.map_or(&self.constraints, |group| &group.constraints);
        let seed = group.map_or(self.seed, |group| Dice::new(self.seed, &group.name).bits());
        let grade = Grade::new(CATALOGUE, self.wrong.iter().copied(), constraints.clone());
        let mut drafts = recipe::drafts(constraints, seed, self.rounds);
        drafts.retain(|draft| draft.name != SAMPLE || !self.format.has_statement());
        let mut selection = Selection {
            group,
            drafts,
            unexposed: Vec::new(),
            seed,
            grade,
        };
        selection.try_all(cancel)?;
        for Miss { fault, remedy } in selection.grade.misses(exposures, cancel)? {
            match remedy {
                None => selection.unexposed.push(fault),
                Some(input) if !selection.fails(fault) => {
                    let purpose = format!("exposes the known fault {}", fault.name());
                    selection.push(
                        Draft::of_maps(fault.name().into(), purpose, 0, input.maps),
                        cancel,
                    )?;
                }
                Some(_) => {}
            }
        }
        // A file that was added for one fault may have exposed another.
        let unexposed = std::mem::take(&mut selection.unexposed).into_iter();
        selection.unexposed = unexposed.filter(|fault| !selection.fails(*fault)).collect();
        Ok(selection)
    }
}
