//! Matching the program's answers with those of the known faults.

use jailbreak_core::{Map, contest};
use jailbreak_gen::edit;
use jailbreak_harness::text::grouped;
use jailbreak_harness::{Result, Solution, TestFile};
use rayon::prelude::*;

use super::Cause;
use super::experiments::Experiments;
use super::survey::Survey;
use crate::faults::{Answers, Fault, Model};

/// Fewer equal wrong answers than this could be chance.
const LEAST_WRONG: usize = 8;

/// Files of small maps among which to look for those that expose a fault.
const FILES_SEARCHED: u64 = 30;

fn wrong_answers(evidence: &[Answers]) -> usize {
    evidence
        .iter()
        .flat_map(Answers::cases)
        .filter(|(_, right, printed)| right != printed)
        .count()
}

fn faults_of(models: &[Model]) -> Vec<&'static Fault> {
    let mut faults: Vec<&Fault> = models.iter().map(|model| model.fault).collect();
    faults.dedup_by_key(|fault| fault.name());
    faults
}

/// The known fault that prints all of `evidence`, and also predicts what the
/// program prints on maps chosen to expose it.
///
/// Those maps go through `prepare` first.
pub(super) fn cause(
    experiments: &mut Experiments<'_>,
    mut evidence: Vec<Answers>,
    prepare: fn(&Map) -> Option<Map>,
) -> Result<Option<Cause>> {
    let mut models: Vec<Model> = Model::all(&evidence)
        .into_par_iter()
        .filter(|model| model.prints(&evidence))
        .collect();
    if models.is_empty() {
        return Ok(None);
    }
    let maps = exposing_maps(&models, &evidence, prepare);
    let Some(answers) = experiments
        .run(maps)?
        .and_then(|(input, run)| Answers::of(&input, &run))
    else {
        return Ok(None);
    };
    models.retain(|model| model.prints(std::slice::from_ref(&answers)));
    evidence.push(answers);
    // A fault that leaves ties free fits more programs, so one that does not is
    // the better explanation.
    if models.iter().any(|model| !model.depends_on_ties()) {
        models.retain(|model| !model.depends_on_ties());
    }
    let (faults, wrong) = (faults_of(&models), wrong_answers(&evidence));
    let Some(first) = faults.first().filter(|_| wrong >= LEAST_WRONG) else {
        return Ok(None);
    };
    let joined = |part: fn(&Fault) -> &str, separator: &str| {
        let mut parts: Vec<&str> = faults.iter().map(|fault| part(fault)).collect();
        parts.dedup();
        parts.join(separator)
    };
    let maps = grouped(
        evidence
            .iter()
            .map(|file| file.printed.len())
            .sum::<usize>(),
    );
    let names = joined(Fault::name, " and ");
    let shown = format!(
        "the same output as the known fault {names} on all {maps} test maps, {wrong} of them wrong"
    );
    let cause = Cause::new(
        first.name(),
        first.symptom,
        joined(|fault| fault.description, "; or it "),
        shown,
        joined(|fault| fault.fix, "; or "),
    );
    Ok(Some(Cause { faults, ..cause }))
}

/// Maps on which `models` differ from each other, and then maps on which they
/// are wrong.
fn exposing_maps(
    models: &[Model],
    evidence: &[Answers],
    prepare: fn(&Map) -> Option<Map>,
) -> Vec<Map> {
    // A fault that needs a large map shows only on relatives of the
    // counterexample.
    let wrong = evidence
        .iter()
        .flat_map(Answers::cases)
        .find(|(_, right, printed)| right != printed);
    let turned = std::iter::successors(wrong.map(|(map, ..)| map.clone()), |map| {
        Some(edit::rotate(map))
    })
    .take(4);
    let mut relatives: Vec<Map> = turned.flat_map(|map| [edit::mirror(&map), map]).collect();
    relatives.extend(
        faults_of(models)
            .iter()
            .flat_map(|fault| fault.example())
            .take(20),
    );
    let files = (0..FILES_SEARCHED)
        .into_par_iter()
        .map(Survey::file_for_matching)
        .chain([relatives]);
    let ranked = files.flat_map_iter(|maps| {
        let input = TestFile::new(
            maps.iter()
                .filter_map(prepare)
                .filter(contest::is_legal)
                .collect(),
        );
        let answers: Vec<_> = models
            .iter()
            .map(|model| model.answers(&input.maps))
            .collect();
        (0..).zip(input.maps).zip(input.answers).map(
            move |((case, map), right): ((usize, Map), i64)| {
                let agree = answers
                    .iter()
                    .all(|theirs| theirs[case] == answers[0][case]);
                ((agree, answers[0][case] == Some(right)), map)
            },
        )
    });
    let mut ranked: Vec<((bool, bool), Map)> = ranked.collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    // Half the file at most goes to telling the models apart.
    let disputed = ranked.partition_point(|((agree, _), _)| !agree);
    ranked.drain(disputed.min(contest::MAX_CASES / 2)..disputed);
    ranked
        .into_iter()
        .take(contest::MAX_CASES)
        .map(|(_, map)| map)
        .collect()
}

/// The faults that are wrong on exactly the maps of `evidence` that the program
/// is wrong on.
pub(super) fn similar(evidence: &[Answers]) -> Vec<&'static Fault> {
    let cases: usize = evidence.iter().map(|file| file.printed.len()).sum();
    if !(LEAST_WRONG..cases.saturating_sub(LEAST_WRONG)).contains(&wrong_answers(evidence)) {
        return Vec::new();
    }
    let models = Model::all(evidence)
        .into_par_iter()
        .filter(|model| !model.depends_on_ties() && model.fails_alike(evidence));
    faults_of(&models.collect::<Vec<_>>())
}
