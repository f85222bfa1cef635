//! Datasets: within their constraints, strong, and the same within a version.

use std::collections::BTreeMap;
use std::sync::Mutex;
use std::time::Duration;

use jailbreak_builtin::dataset::default_limits;
use jailbreak_builtin::faults::Fault;
use jailbreak_builtin::{Constraints, Jailbreak, TestFile};
use jailbreak_core::{Map, Reader};
use jailbreak_files::digest::sha256;
use jailbreak_fuzz::dataset::Dataset;
use jailbreak_fuzz::grade::Grade;
use jailbreak_gen::edit;
use jailbreak_harness::{Cancel, Simulated, Solution, Test, Verdict};
use jailbreak_package::manifest::ListedFiles;
use jailbreak_package::{Format, Rules};

use crate::solutions::right;

fn rules(constraints: &Constraints) -> Rules<Jailbreak> {
    Rules {
        constraints: Jailbreak::default().constrained(constraints.clone()),
        groups: Vec::new(),
    }
}

fn dataset(seed: u64, rules: &Rules<Jailbreak>) -> Dataset<'_, Jailbreak> {
    Dataset {
        rules,
        seed,
        rounds: 1,
        limits: default_limits(rules.constraints.constraints()),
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

/// What writing a dataset gave.
struct Saved {
    files: BTreeMap<String, Vec<u8>>,
    /// The names of the faults that it says cannot be exposed.
    unexposed: Vec<&'static str>,
}

fn write(dataset: &Dataset<'_, Jailbreak>) -> Saved {
    let files = Mutex::new(BTreeMap::new());
    let written = dataset.write(
        &|path, bytes| {
            let earlier = files
                .lock()
                .unwrap()
                .insert(path.to_owned(), bytes.to_vec());
            assert!(earlier.is_none(), "{path} is written twice");
            Ok(())
        },
        Cancel::NEVER,
    );
    let unexposed = written.unwrap().unexposed.concat();
    Saved {
        files: files.into_inner().unwrap(),
        unexposed: unexposed.into_iter().map(Fault::name).collect(),
    }
}

impl Saved {
    /// The tests, once each is shown to be legal and to have the right answers.
    fn tests(&self, constraints: &Constraints) -> Vec<TestFile> {
        let mut tests = Vec::new();
        for (name, bytes) in &self.files {
            let Some(stem) = name.strip_suffix(".in") else {
                continue;
            };
            constraints
                .validate(&bytes[..], |violation| panic!("{name}: {violation:?}"))
                .unwrap();
            let test = TestFile::new(Reader::new(&bytes[..]).map(Result::unwrap).collect());
            assert_eq!(
                self.files[&format!("{stem}.ans")],
                test.answer_text().as_bytes()
            );
            tests.push(test);
        }
        tests
    }
}

fn uncaught(tests: &[TestFile], constraints: &Constraints) -> Vec<&'static str> {
    let problem = Jailbreak::default().constrained(constraints.clone());
    let mut grade = Grade::new(problem).with_known_faults();
    for (file, test) in tests.iter().enumerate() {
        let illegal = grade
            .add(file, &test.clone().into(), Cancel::NEVER)
            .unwrap();
        assert_eq!(illegal, 0);
    }
    grade.uncaught_faults().copied().map(Fault::name).collect()
}

#[test]
fn a_dataset_is_legal_small_and_catches_the_whole_catalogue() {
    let contest = Constraints::default();
    let saved = write(&dataset(7, &rules(&contest)));
    assert!(saved.files.values().map(Vec::len).sum::<usize>() < 10_000_000);
    let tests = saved.tests(&contest);
    assert!(tests.len() <= 45);
    assert_eq!(uncaught(&tests, &contest), [""; 0]);
}

#[test]
fn a_constrained_set_reaches_its_limits_and_misses_only_what_it_says_it_cannot_expose() {
    for (constraints, unexposed, caught) in [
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
        let saved = write(&dataset(1, &rules(&constraints)));
        let tests = saved.tests(&constraints);
        assert_eq!(
            uncaught(&tests, &constraints),
            saved.unexposed,
            "{constraints}"
        );
        assert!(saved.unexposed.contains(&unexposed), "{constraints}");
        assert!(!saved.unexposed.contains(&caught), "{constraints}");

        let maps = tests.iter().flat_map(|test| &test.maps);
        let sides: Vec<_> = maps.map(|map| (map.height(), map.width())).collect();
        assert!(sides.contains(&constraints.size.smallest()));
        assert!(sides.contains(&constraints.size.largest()));
        assert!(tests.iter().any(|test| test.cases() == constraints.cases));
        for (index, test) in tests.iter().enumerate() {
            assert!(!tests[..index].contains(test));
        }
    }
}

/// Crashes on a map of just these sides that has a pocket.
fn with_rare_fault(height: usize, width: usize) -> Simulated<'static, TestFile> {
    Simulated::new(move |test: &TestFile, _| {
        let mut run = right(test, Duration::ZERO);
        let mut maps = test.maps.iter();
        if maps.any(|map| has_sides_and_a_pocket(map, height, width)) {
            run.verdict = Verdict::Crash;
        }
        run
    })
}

fn has_sides_and_a_pocket(map: &Map, height: usize, width: usize) -> bool {
    map.height() == height && map.width() == width && !edit::pockets(map).is_empty()
}

#[test]
fn eight_files_catch_the_catalogue_and_a_dozen_programs_with_rare_faults() {
    for (constraints, count) in [
        (Constraints::default(), 0),
        (constraints("2-14", 12, true), 12),
    ] {
        let programs: Vec<_> = (0..count)
            .map(|number| with_rare_fault(14 - number, 3 + number))
            .collect();
        let saved = write(&Dataset {
            minimize: true,
            wrong: programs.iter().map(|program| program as _).collect(),
            ..dataset(3, &rules(&constraints))
        });
        let tests = saved.tests(&constraints);
        assert!(tests.len() <= 8, "{:?}", saved.files.keys());
        assert_eq!(uncaught(&tests, &constraints), saved.unexposed);
        for program in &programs {
            let mut runs = tests
                .iter()
                .map(|test| program.run(test, Cancel::NEVER.into()));
            assert!(runs.any(|run| !run.unwrap().passed()));
        }
    }
}

#[test]
fn a_minimized_set_catches_the_catalogue_when_its_maps_are_too_large_to_simulate() {
    let constraints = constraints("2-120", 3, true);
    let saved = write(&Dataset {
        minimize: true,
        ..dataset(0, &rules(&constraints))
    });
    let tests = saved.tests(&constraints);
    assert_eq!(uncaught(&tests, &constraints), saved.unexposed);
    assert!(saved.unexposed.len() < 5, "{:?}", saved.unexposed);
}

/// The manifest has the version and every file's digest. If a released
/// version's bytes change, raise the version.
#[test]
fn a_version_gives_the_same_bytes_everywhere() {
    for (minimize, digest) in [(false, "72844a1365d0ec7e"), (true, "cedb31272ca647e4")] {
        let saved = write(&Dataset {
            minimize,
            ..dataset(0, &rules(&constraints("3-8", 5, false)))
        });
        assert_eq!(&sha256(&saved.files["manifest.json"])[..16], digest);
    }
}

#[test]
fn the_manifest_lists_every_other_file_of_a_package() {
    let Saved { mut files, .. } = write(&Dataset {
        format: Format::Icpc,
        ..dataset(0, &rules(&constraints("2-12", 5, true)))
    });
    let manifest = files.remove("manifest.json").unwrap();
    let manifest: ListedFiles = serde_json::from_slice(&manifest).unwrap();
    let tests = manifest
        .tests
        .into_iter()
        .flat_map(|test| [test.input, test.answer]);
    let mut listed: Vec<_> = tests.chain(manifest.other_files.into_keys()).collect();
    listed.sort();
    assert_eq!(listed, files.keys().cloned().collect::<Vec<_>>());
    for (name, bytes) in &files {
        // Every placeholder of a template is filled in.
        assert!(!String::from_utf8_lossy(bytes).contains("_VALUE"), "{name}");
    }
}
