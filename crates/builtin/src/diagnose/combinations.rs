//! Searching the combinations of up to three known faults for those that print
//! what a program did.

use jailbreak_harness::parallel;

use crate::faults::{Model, Printout};

/// There are too many triples to try. One is tried only if it has one of the so
/// many faults that come nearest alone.
const NEAREST: usize = 6;

/// Each match is later run on thousands of maps. More matches than this mean that
/// the evidence decides nothing.
const MOST_MATCHES: usize = 40;

/// All that print `evidence` with the fewest faults.
pub(super) fn simplest_that_print(evidence: &[Printout]) -> Vec<Model> {
    let singles = Model::singles(evidence);
    let matches = those_that_print(singles.clone(), evidence);
    if !matches.is_empty() {
        return matches;
    }

    let pairs = pairs(&singles);
    let mut matches = those_that_print(pairs.clone(), evidence);
    if matches.is_empty() {
        matches = those_that_print(triples(singles, &pairs, evidence), evidence);
    }
    if matches.len() > MOST_MATCHES {
        matches.clear();
    }
    matches
}

fn those_that_print(models: Vec<Model>, evidence: &[Printout]) -> Vec<Model> {
    let printing = parallel::map(models, |model| model.prints(evidence).then_some(model));
    printing.into_iter().flatten().collect()
}

fn pairs(singles: &[Model]) -> Vec<Model> {
    let mut pairs = Vec::new();
    for (index, first) in singles.iter().enumerate() {
        pairs.extend(
            singles[index + 1..]
                .iter()
                .filter_map(|second| first.and(second)),
        );
    }
    pairs
}

fn triples(singles: Vec<Model>, pairs: &[Model], evidence: &[Printout]) -> Vec<Model> {
    let mut ranked: Vec<(usize, Model)> =
        parallel::map(singles, |model| (model.disagreements(evidence), model));
    ranked.sort_by_key(|&(disagreements, _)| disagreements);
    let nearest = ranked.iter().take(NEAREST);
    nearest
        .flat_map(|(_, third)| pairs.iter().filter_map(|pair| pair.and(third)))
        .collect()
}

#[cfg(test)]
mod tests {
    use jailbreak_fuzz::Subject;
    use jailbreak_fuzz::diagnose::{CauseKind, diagnose};
    use jailbreak_harness::{Budget, Run, Simulated};

    use super::*;
    use crate::diagnose::survey::Survey;
    use crate::{Jailbreak, TestFile};

    /// The names of the causes for a program that has the usual forms of these faults.
    fn causes_for(names: &[&str]) -> Vec<&'static str> {
        let singles = Model::singles(&[]);
        let chosen = names.iter().map(|&name| {
            let mut models = singles.iter();
            models
                .find(|model| model.faults().any(|fault| fault.name() == name))
                .unwrap()
                .clone()
        });
        let model = chosen.reduce(|all, next| all.and(&next).unwrap()).unwrap();
        let solution = Simulated::new(|test: &TestFile, _| {
            let answers = model.answers(&test.maps).into_iter().flatten();
            Run::printing(
                answers
                    .map(|answer| answer.to_string() + "\n")
                    .collect::<String>(),
            )
        });

        let problem = Jailbreak::default();
        let subject = Subject::new(&problem, &solution);
        let failure = subject
            .try_on(TestFile::new(Survey::further_file(1)))
            .unwrap();
        let diagnosis = diagnose(subject, None, &failure, Budget::unlimited()).unwrap();
        let mut found: Vec<&str> = diagnosis
            .causes
            .iter()
            .map(|cause| cause.kind.name())
            .collect();
        found.sort_unstable();
        found
    }

    #[test]
    fn two_or_three_known_faults_are_each_named() {
        for names in [
            &["plain-queue", "unreached-minus-one"][..],
            &["prisoners-transposed", "separate-routes"],
            &["diagonal-moves", "door-counted-twice", "unreached-zero"],
        ] {
            assert_eq!(causes_for(names), names);
        }
    }

    #[test]
    fn every_pair_of_faults_can_be_simulated() {
        let maps = &Survey::file(1)[..12];
        let pairs = pairs(&Model::singles(&[]));
        assert!(pairs.len() > 1000);
        let counts = parallel::map(&pairs, |pair| pair.answers(maps).len());
        assert!(counts.iter().all(|&count| count == maps.len()));
    }
}
