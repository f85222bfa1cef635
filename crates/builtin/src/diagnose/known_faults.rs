//! Matching the program's answers with those of the known faults.

use std::slice;
use std::sync::OnceLock;

use jailbreak_core::{Map, contest};
use jailbreak_fuzz::diagnose::{Cause, FaultSummary};
use jailbreak_harness::text::grouped;
use jailbreak_harness::{Result, parallel};

use super::cause::{JailbreakCause, MapCause, MapExperiments};
use super::combinations;
use super::survey::Survey;
use crate::faults::{Fault, Model, Printout, Probe};
use crate::symmetry::orientations;
use crate::test_file::TestFile;

/// Fewer equal wrong answers than this could be chance.
const LEAST_WRONG: usize = 8;

/// The same, for the answers that one fault of several accounts for.
const LEAST_FOR_EACH: usize = 4;

/// Files of small maps among which to look for those that expose a fault.
const FILES_SEARCHED: usize = 30;

/// The most maps that are taken from the faults' own examples.
const EXAMPLE_MAPS: usize = 20;

/// Changes a map before it is used. `None` leaves it out.
type Prepare = fn(&Map) -> Option<Map>;

/// How much a map shows about some models. The most useful comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Usefulness {
    models_agree: bool,
    first_model_is_right: bool,
}

fn probes(evidence: &[Printout]) -> impl Iterator<Item = Probe<'_>> {
    evidence.iter().flat_map(Printout::probes)
}

fn count_wrong(evidence: &[Printout]) -> usize {
    probes(evidence).filter(Probe::is_wrong).count()
}

fn faults_of(models: &[Model]) -> Vec<&'static Fault> {
    let mut faults = Vec::new();
    for fault in models.iter().flat_map(Model::faults) {
        if !faults.contains(&fault) {
            faults.push(fault);
        }
    }
    faults
}

/// The fewest known faults that together print all of `evidence`, and also predict
/// what the program prints on maps that are chosen to expose them.
pub(super) fn causes(
    experiments: &mut MapExperiments<'_>,
    mut evidence: Vec<Printout>,
    prepare: Prepare,
) -> Result<Vec<MapCause>> {
    let mut models = combinations::simplest_that_print(&evidence);
    if models.is_empty() {
        return Ok(Vec::new());
    }

    let trial = experiments.run(exposing_maps(&models, &evidence, prepare))?;
    let Some(printout) = trial.as_ref().and_then(Printout::from_trial) else {
        return Ok(Vec::new());
    };
    models.retain(|model| model.prints(slice::from_ref(&printout)));
    evidence.push(printout);
    models.retain(|model| needs_each_fault(model, &evidence));

    // A fault that leaves ties free fits more programs, so one that does not is
    // the better explanation.
    if models.iter().any(|model| !model.depends_on_ties()) {
        models.retain(|model| !model.depends_on_ties());
    }
    if models.is_empty() || count_wrong(&evidence) < LEAST_WRONG {
        return Ok(Vec::new());
    }

    let Findings { certain, open } = Findings::new(&models, &evidence[0]);
    let mut groups: Vec<&[&Fault]> = certain.iter().map(slice::from_ref).collect();
    match &open {
        Open::Nothing => {}
        Open::OneOf(faults) => groups.push(faults),
        Open::Several if certain.is_empty() => {}
        Open::Several => {
            let reason =
                "several sets of known faults print the same output, and they agree on no more";
            experiments.notes.further_fault = Some(reason.into());
        }
    }
    let is_combined = models[0].faults().count() > 1;
    Ok(groups
        .into_iter()
        .map(|faults| cause_from(faults, &evidence, is_combined))
        .collect())
}

/// Whether each fault of a combination accounts for enough answers to rule out
/// chance.
fn needs_each_fault(model: &Model, evidence: &[Printout]) -> bool {
    model
        .faults()
        .all(|fault| model.without(fault).disagreements(evidence) >= LEAST_FOR_EACH)
}

/// What some models that print the same output have in common.
struct Findings {
    /// The faults that every model has. Those that the counterexample shows come
    /// first.
    certain: Vec<&'static Fault>,
    open: Open,
}

/// The faults in which those models differ.
enum Open {
    Nothing,
    /// Each model has just one of these.
    OneOf(Vec<&'static Fault>),
    Several,
}

impl Findings {
    fn new(models: &[Model], counterexample: &Printout) -> Self {
        let (mut certain, others): (Vec<_>, Vec<_>) =
            faults_of(models).into_iter().partition(|&fault| {
                models
                    .iter()
                    .all(|model| model.faults().any(|each| each == fault))
            });
        certain.sort_by_key(|fault| {
            models[0]
                .without(fault)
                .prints(slice::from_ref(counterexample))
        });
        let open = match models[0].faults().count() - certain.len() {
            0 => Open::Nothing,
            1 => Open::OneOf(others),
            _ => Open::Several,
        };
        Self { certain, open }
    }
}

/// The cause that is one of `faults`, of which there is at least one.
fn cause_from(faults: &[&'static Fault], evidence: &[Printout], is_combined: bool) -> MapCause {
    let wrong = count_wrong(evidence);
    let names = joined(faults, Fault::name, " and ");
    let company = if is_combined {
        ", together with the other mistakes,"
    } else {
        ""
    };
    let maps = grouped(probes(evidence).count());
    let cause = Cause::new(
        JailbreakCause::Fault(faults[0]),
        joined(faults, |fault| fault.description, "; or it "),
        format!(
            "the same output as the known fault {names}{company} on all {maps} test \
             maps, {wrong} of them wrong"
        ),
        joined(faults, |fault| fault.fix, "; or "),
    );
    Cause {
        faults: faults.iter().map(|fault| fault.summary()).collect(),
        ..cause
    }
}

fn joined(faults: &[&Fault], part: fn(&Fault) -> &'static str, separator: &str) -> String {
    let mut parts: Vec<&str> = faults.iter().map(|fault| part(fault)).collect();
    parts.dedup();
    parts.join(separator)
}

/// A file of maps on which `models` differ from each other, and then of maps on
/// which they are wrong.
fn exposing_maps(models: &[Model], evidence: &[Printout], prepare: Prepare) -> Vec<Map> {
    let mut files = parallel::map(0..FILES_SEARCHED, searched_file);
    files.push(related_maps(models, evidence));
    let by_file = parallel::map(files, |maps| rank(models, &maps, prepare));
    let mut ranked: Vec<(Usefulness, Map)> = by_file.into_iter().flatten().collect();
    ranked.sort_by_key(|&(usefulness, _)| usefulness);

    // Half the file at most goes to telling the models apart.
    let (disputed, agreed): (Vec<_>, Vec<_>) = ranked
        .into_iter()
        .partition(|(usefulness, _)| !usefulness.models_agree);
    let disputed = disputed.into_iter().take(contest::MAX_CASES / 2);
    let chosen = disputed.chain(agreed).take(contest::MAX_CASES);
    chosen.map(|(_, map)| map).collect()
}

/// One command may make several diagnoses, so each file is generated once.
fn searched_file(number: usize) -> Vec<Map> {
    static FILES: [OnceLock<Vec<Map>>; FILES_SEARCHED] =
        [const { OnceLock::new() }; FILES_SEARCHED];
    FILES[number]
        .get_or_init(|| Survey::further_file(number))
        .clone()
}

/// A fault that needs a large map shows only on maps like the counterexample,
/// or like its own example.
fn related_maps(models: &[Model], evidence: &[Printout]) -> Vec<Map> {
    let first_wrong = probes(evidence).find(Probe::is_wrong);
    let mut maps = first_wrong.map_or(Vec::new(), |probe| orientations(probe.map));
    let examples = faults_of(models).into_iter().flat_map(Fault::example);
    maps.extend(examples.take(EXAMPLE_MAPS));
    maps
}

/// Runs `models` on `maps` as one file.
fn rank(models: &[Model], maps: &[Map], prepare: Prepare) -> Vec<(Usefulness, Map)> {
    let prepared = maps.iter().filter_map(prepare).filter(contest::is_legal);
    let TestFile { maps, answers } = TestFile::new(prepared.collect());
    let printed: Vec<_> = models.iter().map(|model| model.answers(&maps)).collect();

    let mut ranked = Vec::new();
    for (case, map) in maps.into_iter().enumerate() {
        let first = printed[0][case];
        let usefulness = Usefulness {
            models_agree: printed.iter().all(|theirs| theirs[case] == first),
            first_model_is_right: first == Some(answers[case]),
        };
        ranked.push((usefulness, map));
    }
    ranked
}

/// The faults that are wrong on exactly the maps of `evidence` that the program
/// is wrong on.
pub(super) fn similar(evidence: &[Printout]) -> Vec<FaultSummary> {
    let wrong = count_wrong(evidence);
    let right = probes(evidence).count() - wrong;
    if wrong < LEAST_WRONG || right <= LEAST_WRONG {
        return Vec::new();
    }
    let alike = parallel::map(Model::singles(evidence), |model| {
        (!model.depends_on_ties() && model.fails_alike(evidence)).then_some(model)
    });
    let models: Vec<Model> = alike.into_iter().flatten().collect();
    faults_of(&models).into_iter().map(Fault::summary).collect()
}

/// The faults that each print all of `evidence`.
pub(super) fn that_print(evidence: &[Printout]) -> Vec<FaultSummary> {
    let mut models = Model::singles(evidence);
    models.retain(|model| model.prints(evidence));
    faults_of(&models).into_iter().map(Fault::summary).collect()
}
