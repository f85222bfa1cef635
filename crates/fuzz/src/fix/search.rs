//! The search for a patch: a batch of edits on top of one lead at a time.

use std::collections::VecDeque;
use std::time::Duration;

use jailbreak_harness::Result;
use jailbreak_repair::{Edit, Patch, propose_edits};

use super::attempt::{Attempts, BatchResult, PartialFix, Progress};
use super::conclusion::{self, Cure};
use super::context::Context;
use super::fixable::Fixable;
use super::outcome::{FixOutcome, Passed};
use super::priority::Clues;
use super::schedule::{LeadId, Schedule};
use super::screen::Screen;
use super::stage::{Stage, quickest_first};
use crate::diagnose::{Cause, Diagnosis};
use crate::stress::Explanation;

/// The most edits that a patch may join.
const MOST_STEPS: usize = 3;

/// Once an edit has mended the answers, the search for one that is also fast enough
/// gets so many more turns. A small edit seldom makes a slow algorithm fast, and each
/// run that shows this is a long one.
const TURNS_AFTER_TOO_SLOW: usize = 2;

struct PatchSearch<'a, P: Fixable> {
    context: &'a Context<'a, P>,
    attempts: Attempts<'a, P>,
    schedule: Schedule<Lead<'a, P>>,
    /// The lead that aims at the counterexample, and has no edit.
    original: LeadId,
    /// The first edit that made every answer right but not in time, and the lead that
    /// it adds to.
    too_slow: Option<(LeadId, Edit)>,
}

struct Lead<'a, P: Fixable> {
    /// All its steps, as one edit of the original.
    edit: Edit,
    /// What was diagnosed before its first step, and after each.
    causes: Vec<Vec<Cause<P::Cause>>>,
    /// Whether the last of those name mistakes that account for all its failures.
    is_explained: bool,
    work: Work<'a, P>,
}

enum Work<'a, P: Fixable> {
    /// It fails this test, and has not been looked into.
    Waiting(P::Test),
    Started(Box<Agenda<'a, P>>),
    Abandoned,
}

/// The edits of one source that are still to be tried, and their screen.
struct Agenda<'a, P: Fixable> {
    screen: Screen<'a, P>,
    batches: VecDeque<Vec<Edit>>,
}

/// An edit that has passed the full test, and the lead that it adds to.
struct Found {
    lead: LeadId,
    edit: Edit,
    passed: Passed,
}

pub(super) fn run<'a, P: Fixable>(
    context: &'a Context<'a, P>,
    explanation: &mut Explanation<P>,
    time: Duration,
) -> Result<FixOutcome> {
    let mut schedule = Schedule::new();
    let causes = vec![explanation.diagnosis.causes.clone()];
    let work = work_on_original(context, explanation)?;
    let original = schedule.add_root(Lead::new(Edit::none(), causes, work));
    let mut search = PatchSearch {
        context,
        attempts: Attempts::new(context, &explanation.counterexample.failure, time),
        schedule,
        original,
        too_slow: None,
    };
    let found = search.take_turns()?;
    Ok(search.conclude(found, &mut explanation.diagnosis))
}

fn work_on_original<'a, P: Fixable>(
    context: &'a Context<'a, P>,
    explanation: &Explanation<P>,
) -> Result<Work<'a, P>> {
    let failure = &explanation.counterexample.failure;
    let diagnosis = &explanation.diagnosis;
    let screen = if diagnosis.is_slow {
        Screen::for_slowness(context, &context.original, &failure.test)?
    } else {
        screen_for_failure(context, explanation)?
    };
    Ok(screen.map_or(Work::Abandoned, |screen| {
        let clues = Clues::new(diagnosis, &failure.run, &context.original);
        Work::start(screen, &Edit::none(), &clues)
    }))
}

/// Undefined behaviour could pass by luck in a build that does not report it. So where
/// there is some, the screen must have a build that does.
fn screen_for_failure<'a, P: Fixable>(
    context: &'a Context<'a, P>,
    explanation: &Explanation<P>,
) -> Result<Option<Screen<'a, P>>> {
    let target = &explanation.counterexample.failure.test;
    let mut instrumentations = quickest_first(context);
    if let Some(report) = explanation.undefined_behaviour() {
        instrumentations.insert(0, context.least_that_reports(report));
    }
    let screen = Screen::for_failure(context, &context.original, target, &instrumentations)?;
    Ok(screen.map(|(screen, _)| screen))
}

impl<'a, P: Fixable> Work<'a, P> {
    /// The source of `screen` is the original with the edit `base`.
    fn start(screen: Screen<'a, P>, base: &Edit, clues: &Clues) -> Self {
        let source = &screen.source;
        let mut edits = propose_edits(source, P::HINTS);
        edits.retain(|edit| base.then(edit).is_some());
        let batches = clues.batches(source, edits).into();
        Self::Started(Box::new(Agenda { screen, batches }))
    }
}

impl<'a, P: Fixable> Lead<'a, P> {
    fn new(edit: Edit, causes: Vec<Vec<Cause<P::Cause>>>, work: Work<'a, P>) -> Self {
        Self {
            edit,
            causes,
            is_explained: false,
            work,
        }
    }

    fn work_on_failure(&mut self, context: &Context<'_, P>, stage: Stage<'a, P>) -> Work<'a, P> {
        self.causes
            .push(stage.causes_in_original(context, &self.edit));
        self.is_explained = stage.is_explained();
        let clues = Clues::new(&stage.diagnosis, &stage.failure.run, &stage.screen.source);
        Work::start(stage.screen, &self.edit, &clues)
    }

    /// Each run on `slow_test` is a long one, so the slowness is not diagnosed.
    fn work_on_speed(
        &mut self,
        context: &'a Context<'a, P>,
        slow_test: &P::Test,
    ) -> Result<Work<'a, P>> {
        self.causes.push(Vec::new());
        let Some(source) = context.edited(&self.edit) else {
            return Ok(Work::Abandoned);
        };
        let screen = Screen::for_slowness(context, &source, slow_test)?;
        Ok(screen.map_or(Work::Abandoned, |screen| {
            Work::start(screen, &self.edit, &Clues::SLOW)
        }))
    }
}

impl<'a, P: Fixable> PatchSearch<'a, P> {
    fn take_turns(&mut self) -> Result<Option<Found>> {
        let mut turns_left = TURNS_AFTER_TOO_SLOW;
        let mut is_first_turn = true;
        while !self.attempts.is_over()
            && turns_left > 0
            && let Some(lead) = self.schedule.take_turn()
        {
            turns_left -= usize::from(self.too_slow.is_some());
            self.start_if_waiting(lead)?;
            if let Some(found) = self.try_next_batch(lead)? {
                return Ok(Some(found));
            }
            if std::mem::take(&mut is_first_turn) {
                self.add_second_root()?;
            }
        }
        Ok(None)
    }

    /// Starts from the original a second time, if another failure may hide what edits
    /// for the first achieve.
    fn add_second_root(&mut self) -> Result<()> {
        if let Work::Started(agenda) = &self.schedule[self.original].work
            && let Some(test) = agenda.screen.masking_failure()?
        {
            let work = Work::Waiting(test.clone());
            self.schedule
                .add_root(Lead::new(Edit::none(), Vec::new(), work));
        }
        Ok(())
    }

    fn start_if_waiting(&mut self, id: LeadId) -> Result<()> {
        let lead = &mut self.schedule[id];
        let Work::Waiting(test) = &lead.work else {
            return Ok(());
        };
        let test = test.clone();
        lead.work = if self.attempts.is_slow_test(&test) {
            lead.work_on_speed(self.context, &test)?
        } else if let Some(stage) = Stage::reach(self.context, &lead.edit, &test)? {
            self.attempts.remember(&stage.failure.test);
            lead.work_on_failure(self.context, stage)
        } else {
            Work::Abandoned
        };
        Ok(())
    }

    fn try_next_batch(&mut self, id: LeadId) -> Result<Option<Found>> {
        let lead = &mut self.schedule[id];
        let Work::Started(agenda) = &mut lead.work else {
            self.schedule.finish(id);
            return Ok(None);
        };
        let Some(batch) = agenda.batches.pop_front() else {
            self.schedule.finish(id);
            return Ok(None);
        };
        match self
            .attempts
            .try_batch(&agenda.screen, &lead.edit, &batch)?
        {
            BatchResult::Fixed(edit, passed) => Ok(Some(Found {
                lead: id,
                edit,
                passed,
            })),
            BatchResult::NotFixed(Progress { best, too_slow, .. }) => {
                if let Some(edit) = too_slow {
                    self.too_slow.get_or_insert((id, edit));
                }
                if let Some(mut partial) = best {
                    partial.score = agenda.screen.complete(partial.score)?;
                    self.add_lead(id, partial);
                }
                Ok(None)
            }
        }
    }

    fn add_lead(&mut self, parent: LeadId, partial: PartialFix<P::Test>) {
        let causes = self.schedule[parent].causes.clone();
        let steps = causes.len();
        if steps < MOST_STEPS {
            let lead = Lead::new(partial.edit, causes, Work::Waiting(partial.failed_test));
            self.schedule.offer(lead, parent, partial.score);
        }
    }

    /// The outcome. An edit that makes the answers right also replaces the causes in
    /// `diagnosis`.
    fn conclude(self, found: Option<Found>, diagnosis: &mut Diagnosis<P>) -> FixOutcome {
        let context = self.context;
        if let Some(Found { lead, edit, passed }) = found {
            let diagnosed = &self.schedule[lead].causes;
            conclusion::from_patch(context, &edit, diagnosed, Cure::Complete, diagnosis);
            return FixOutcome::Fixed(patch(context, &edit), passed);
        }
        if let Some((lead, edit)) = &self.too_slow {
            if !diagnosis.is_slow {
                let diagnosed = &self.schedule[*lead].causes;
                conclusion::from_patch(context, edit, diagnosed, Cure::TooSlow, diagnosis);
            }
            return FixOutcome::TooSlow(patch(context, edit));
        }
        if !diagnosis.names_a_mistake()
            && let Some(lead) = self.most_telling()
        {
            conclusion::from_partial_fix(context, &lead.edit, &lead.causes, diagnosis);
        }
        FixOutcome::NotFound {
            tried: self.attempts.tried,
            is_cut_short: self.attempts.is_out_of_time(),
            line: self.nearest().map(|edit| context.original.line_of(edit)),
        }
    }

    /// The lead that best shows the mistakes. An edit can make up for a mistake on
    /// nearly every input without correcting it, so whatever it leaves must be explained.
    fn most_telling(&self) -> Option<&Lead<'a, P>> {
        let telling = self.schedule.descendants().filter(|(lead, scores)| {
            // An edit of several pieces may have needless ones, and so no sure line.
            let is_minimal = lead.edit.piece_count() == scores.len();
            is_minimal && lead.is_explained && scores.iter().all(|score| score.corrects_most())
        });
        telling
            .min_by_key(|(_, scores)| (scores.len(), scores[0].wrong))
            .map(|(lead, _)| lead)
    }

    /// The single edit that came nearest, if that is nearly right.
    fn nearest(&self) -> Option<&Edit> {
        let single_edits = self.schedule.children(self.original);
        single_edits
            .filter(|(_, score)| score.is_nearly_right())
            .min_by_key(|(_, score)| score.wrong)
            .map(|(lead, _)| &lead.edit)
    }
}

fn patch<P: Fixable>(context: &Context<'_, P>, edit: &Edit) -> Patch {
    let name = context.file.path.file_name().unwrap_or_default();
    let name = name.to_string_lossy().replace(char::is_control, "_");
    Patch::new(&name, &context.original, edit)
}
