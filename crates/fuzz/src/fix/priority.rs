//! Which edits to try first, given the diagnosis.

use jailbreak_harness::Run;
use jailbreak_repair::{Edit, Kind, Schema, Source};

use crate::faults::Symptom;
use crate::stress::diagnose::Diagnosis;

/// The edits that share a build. The first batch is small, since it is the
/// likeliest to hold the fix.
const FIRST_BATCH: usize = 60;
const BATCH: usize = 160;

/// How many edits that need a build each are tried together.
const SEPARATE_BUILDS: usize = 2;

/// From the commonest slips, and the kinds with the fewest edits, to the rest.
const USUAL_ORDER: [Kind; 14] = {
    use Kind::{
        Bound, Constant, Guard, InputOutput, Offset, Operator, Queue, Recursion, Reset, Sentinel,
        Size, Statement, Table, Variable,
    };
    [
        Table,
        Queue,
        Bound,
        Operator,
        Constant,
        Variable,
        Offset,
        Guard,
        Statement,
        Reset,
        InputOutput,
        Size,
        Sentinel,
        Recursion,
    ]
};

pub(super) struct Clues {
    likely: &'static [Kind],
    line: Option<usize>,
    pub is_slow: bool,
    pub has_second_fault: bool,
}

impl Clues {
    pub fn of(diagnosis: &Diagnosis, run: &Run, source: &Source) -> Self {
        let (cause, is_slow) = (diagnosis.causes.first(), diagnosis.is_slow);
        let likely: &[Kind] = match cause.map(|cause| cause.symptom) {
            Some(Symptom::Input | Symptom::Output) => &[Kind::InputOutput],
            _ if is_slow => &[Kind::Queue, Kind::Bound],
            Some(Symptom::Pocket) => &[Kind::Guard, Kind::Sentinel],
            Some(Symptom::Size | Symptom::ManyCases) => &[Kind::Recursion, Kind::Size],
            Some(Symptom::LargeAnswer) => &[Kind::Sentinel, Kind::Size],
            Some(Symptom::EarlierCases) => &[Kind::Reset, Kind::Bound],
            Some(Symptom::Route | Symptom::Slow) => &[Kind::Table, Kind::Queue],
            Some(Symptom::Orientation) => &[Kind::Table, Kind::Bound, Kind::Variable],
            Some(Symptom::Border) => &[Kind::Table, Kind::Bound, Kind::Offset],
            Some(Symptom::Error) => &[Kind::Bound, Kind::Size],
            _ => &[Kind::Table],
        };
        let sum = source.line_of_sum().filter(|_| {
            cause.is_some_and(|cause| matches!(cause.symptom, Symptom::Junction | Symptom::Pocket))
        });
        let reported = cause
            .and_then(|cause| cause.line.as_ref())
            .or(run.report.as_ref().and_then(|report| report.line.as_ref()));
        let has_second_fault = diagnosis.causes.len() > 1 || diagnosis.further_fault.is_some();
        Self {
            likely,
            line: reported.map(|line| line.number).or(sum),
            is_slow,
            has_second_fault,
        }
    }

    /// `edits`, the likeliest first. In a batch, either all share a build or
    /// none does.
    pub fn batches(&self, source: &Source, edits: Vec<Edit>) -> Vec<Vec<Edit>> {
        let rank = |edit: &Edit| {
            let (is_shared, place) = (Schema::takes(source, edit), |kinds: &[Kind]| {
                kinds.iter().position(|&kind| kind == edit.kind)
            });
            let is_near = self
                .line
                .is_some_and(|line| line.abs_diff(source.line_of(edit)) <= 3);
            match place(self.likely) {
                Some(place) => (0, place, !is_shared),
                None if !is_shared => (3, place(&USUAL_ORDER).unwrap_or_default(), true),
                None => (
                    if is_near { 1 } else { 2 },
                    place(&USUAL_ORDER).unwrap_or_default(),
                    false,
                ),
            }
        };
        let mut ranked: Vec<_> = edits.into_iter().map(|edit| (rank(&edit), edit)).collect();
        ranked.sort_by_key(|(rank, edit)| (*rank, edit.count));
        let mut batches: Vec<(bool, Vec<Edit>)> = Vec::new();
        for ((.., is_separate), edit) in ranked {
            let most = if is_separate {
                SEPARATE_BUILDS
            } else if batches.len() == 1 {
                FIRST_BATCH
            } else {
                BATCH
            };
            match batches.last_mut() {
                Some((are_separate, batch))
                    if *are_separate == is_separate && batch.len() < most =>
                {
                    batch.push(edit);
                }
                _ => batches.push((is_separate, vec![edit])),
            }
        }
        batches.into_iter().map(|(_, batch)| batch).collect()
    }
}
