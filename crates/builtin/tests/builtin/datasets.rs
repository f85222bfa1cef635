//! Datasets: within their constraints, strong, and the same within a version.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use jailbreak_core::{Map, Reader};
use jailbreak_fuzz::constraints::Constraints;
use jailbreak_fuzz::dataset::{Dataset, Files, Format, default_limits, sha256};
use jailbreak_fuzz::faults::CATALOGUE;
use jailbreak_fuzz::grade::Grade;
use jailbreak_gen::edit;
use jailbreak_harness::{Cancel, Run, Solution, TestFile, Verdict};

use crate::{Simulated, right};

type Saved = BTreeMap<String, Vec<u8>>;

fn dataset<'a>(seed: u64, constraints: Constraints) -> Dataset<'a> {
    Dataset {
        seed,
        rounds: 1,
        limits: default_limits(&constraints),
        constraints,
        groups: Vec::new(),
        minimize: false,
        format: Format::Flat,
        wrong: Vec::new(),
        right: Vec::new(),
        submissions: Vec::new(),
        search_time: Duration::MAX,
        status: &|_| {},
    }
}

fn constraints(size: &str, cases: usize, pockets: bool) -> Constraints {
    Constraints {
        size: size.parse().unwrap(),
        cases,
        pockets,
    }
}

/// The files, and the names of the faults that it says cannot be exposed.
fn write(dataset: &Dataset<'_>) -> (Saved, Vec<&'static str>) {
    let files = Mutex::new(BTreeMap::new());
    let save = |path: &str, bytes: &[u8]| {
        assert!(
            files
                .lock()
                .unwrap()
                .insert(path.to_owned(), bytes.to_vec())
                .is_none(),
            "{path} is written twice"
        );
        Ok(())
    };
    let unexposed = dataset
        .write(&save, Cancel::NEVER)
        .unwrap()
        .unexposed
        .concat();
    (
        files.into_inner().unwrap(),
        unexposed.into_iter().map(Solution::name).collect(),
    )
}

fn files(seed: u64, format: Format) -> Saved {
    write(&Dataset {
        format,
        ..dataset(seed, Constraints::default())
    })
    .0
}

/// The inputs, once each is shown to be legal and to have the right answers.
fn inputs(files: &Saved, constraints: &Constraints) -> Vec<TestFile> {
    let read = |(name, bytes): (&String, &Vec<u8>)| {
        constraints
            .validate(&bytes[..], |violation| panic!("{name}: {violation:?}"))
            .unwrap();
        let input = TestFile::new(Reader::new(&bytes[..]).map(Result::unwrap).collect());
        assert_eq!(
            files[&name.replace(".in", ".ans")],
            input.answer_text().as_bytes()
        );
        input
    };
    files
        .iter()
        .filter(|(name, _)| name.rsplit('.').next() == Some("in"))
        .map(read)
        .collect()
}

fn uncaught(inputs: &[TestFile], constraints: &Constraints) -> Vec<&'static str> {
    let mut grade = Grade::new(CATALOGUE, [], constraints.clone());
    for input in inputs {
        assert_eq!(
            grade.add("", &input.clone().into(), Cancel::NEVER).unwrap(),
            0
        );
    }
    grade
        .uncaught()
        .map(|target| target.solution.name())
        .collect()
}

#[test]
fn a_dataset_is_legal_small_and_catches_the_whole_catalogue() {
    let (files, contest) = (files(7, Format::Flat), Constraints::default());
    assert!(files.values().map(Vec::len).sum::<usize>() < 10_000_000);
    let inputs = inputs(&files, &contest);
    assert!(inputs.len() <= 45);
    assert_eq!(uncaught(&inputs, &contest), [""; 0]);
}

#[test]
fn a_constrained_set_reaches_its_limits_and_misses_only_what_it_says_it_cannot_expose() {
    for (constraints, is_unexposed, is_caught) in [
        (
            constraints("2-7", 100, false),
            "unreached-minus-one",
            "hundredth-case",
        ),
        (constraints("9-25", 1, true), "best-kept", "byte-distances"),
        (
            constraints("2-3x90-100", 7, true),
            "small-infinity",
            "no-room-for-the-ring",
        ),
    ] {
        let (files, unexposed) = write(&dataset(1, constraints.clone()));
        let inputs = inputs(&files, &constraints);
        assert_eq!(uncaught(&inputs, &constraints), unexposed, "{constraints}");
        assert!(
            unexposed.contains(&is_unexposed) && !unexposed.contains(&is_caught),
            "{unexposed:?}"
        );
        let has = |sides| {
            inputs
                .iter()
                .flat_map(|input| &input.maps)
                .any(|map| (map.height(), map.width()) == sides)
        };
        assert!(has(constraints.size.smallest()) && has(constraints.size.largest()));
        assert!(
            inputs
                .iter()
                .any(|input| input.maps.len() == constraints.cases)
        );
        assert!(
            inputs
                .iter()
                .enumerate()
                .all(|(number, input)| !inputs[..number].contains(input))
        );
    }
}

#[test]
fn eight_files_catch_the_catalogue_and_a_dozen_programs_with_rare_faults() {
    for (constraints, count) in [
        (Constraints::default(), 0),
        (constraints("2-14", 12, true), 12),
    ] {
        let rare = |number: usize| {
            Simulated::new(move |input: &TestFile, _| {
                let is_fatal = |map: &Map| {
                    map.width() == 3 + number
                        && map.height() == 14 - number
                        && !edit::pockets(map).is_empty()
                };
                let verdict = if input.maps.iter().any(is_fatal) {
                    Verdict::Crash
                } else {
                    Verdict::Pass
                };
                Run {
                    verdict,
                    ..right(input, Duration::ZERO)
                }
            })
        };
        let programs: Vec<_> = (0..count).map(rare).collect();
        let wrong = programs.iter().map(|program| program as _).collect();
        let (files, unexposed) = write(&Dataset {
            minimize: true,
            wrong,
            ..dataset(3, constraints.clone())
        });
        let inputs = inputs(&files, &constraints);
        assert!(inputs.len() <= 8, "{:?}", files.keys());
        assert_eq!(uncaught(&inputs, &constraints), unexposed);
        for program in &programs {
            assert!(
                inputs
                    .iter()
                    .any(|input| !program.run(input, Cancel::NEVER.into()).unwrap().passed())
            );
        }
    }
}

#[test]
fn a_minimized_set_catches_the_catalogue_when_its_maps_are_too_large_to_simulate() {
    let constraints = constraints("2-120", 3, true);
    let (files, unexposed) = write(&Dataset {
        minimize: true,
        ..dataset(0, constraints.clone())
    });
    assert_eq!(
        uncaught(&inputs(&files, &constraints), &constraints),
        unexposed
    );
    assert!(unexposed.len() < 5, "{unexposed:?}");
}

/// The manifest has the version and every file's digest. If a released
/// version's bytes change, raise the version.
#[test]
fn a_version_gives_the_same_bytes_everywhere() {
    let digest = |minimize| {
        let (files, _) = write(&Dataset {
            minimize,
            ..dataset(0, constraints("3-8", 5, false))
        });
        sha256(&files["manifest.json"])[..16].to_owned()
    };
    assert_eq!(
        [digest(false), digest(true)],
        ["72844a1365d0ec7e", "cedb31272ca647e4"]
    );
}

#[test]
fn the_manifest_lists_every_other_file_of_a_package() {
    let mut files = files(0, Format::Icpc);
    let manifest: Files = serde_json::from_slice(&files.remove("manifest.json").unwrap()).unwrap();
    let tests = manifest
        .tests
        .into_iter()
        .flat_map(|test| [test.input, test.answer]);
    let mut listed: Vec<_> = tests.chain(manifest.other_files.into_keys()).collect();
    listed.sort();
    assert_eq!(listed, files.keys().cloned().collect::<Vec<_>>());
    assert!(
        files
            .values()
            .all(|bytes| !String::from_utf8_lossy(bytes).contains("_VALUE"))
    );
}
