//! The default dataset: legal, small, strong and the same for good.

use std::collections::BTreeMap;
use std::sync::Mutex;

use jailbreak_core::{Reader, contest};
use jailbreak_fuzz::dataset::{Dataset, DatasetManifest, Format, sha256};
use jailbreak_fuzz::grade::Grade;
use jailbreak_harness::{Cancel, TestFile};

fn files(seed: u64, format: Format) -> BTreeMap<String, Vec<u8>> {
    let files = Mutex::new(BTreeMap::new());
    let save = |path: &str, bytes: &[u8]| {
        assert!(
            files.lock().unwrap().insert(path.to_owned(), bytes.to_vec()).is_none(),
            "{path} is written twice"
        );
        Ok(())
    };
    Dataset { seed, rounds: 1, longest: 100, format, extra: Vec::new() }.write(&save).unwrap();
    files.into_inner().unwrap()
}

#[test]
fn a_dataset_is_legal_small_and_catches_the_whole_catalogue() {
    let files = files(7, Format::Flat);
    assert!(files.values().map(Vec::len).sum::<usize>() < 10_000_000);
    let mut grade = Grade::new(Vec::new());
    for (name, bytes) in files.iter().filter(|(name, _)| name.rsplit('.').next() == Some("in")) {
        contest::validate(&bytes[..], |violation| panic!("{name}: {violation:?}")).unwrap();
        let input = TestFile::new(Reader::new(&bytes[..]).map(Result::unwrap).collect());
        assert_eq!(files[&name.replace(".in", ".ans")], input.answer_text().as_bytes());
        assert_eq!(grade.add(name, &input, Cancel::NEVER).unwrap(), 0);
    }
    assert!(grade.coverage.files <= 40);
    let uncaught: Vec<_> = grade.uncaught().map(|target| target.solution.name()).collect();
    assert!(uncaught.is_empty(), "{uncaught:?}");
}

/// If this fails, undo the change: a recipe that has been released gives the same bytes for good.
#[test]
fn recipe1_gives_the_tests_that_it_always_has() {
    let tests: Vec<u8> = files(0, Format::Flat)
        .into_iter()
        .filter(|(name, _)| name != "manifest.json")
        .flat_map(|(name, bytes)| [name.into_bytes(), bytes].concat())
        .collect();
    assert_eq!(sha256(&tests), "6e29da81207a515cba5ca05f6318d8701161c6c7d78d524e2b68641bc0e38d4e");
}

#[test]
fn the_manifest_lists_every_other_file_of_a_package() {
    let mut files = files(0, Format::Icpc);
    let manifest: DatasetManifest = serde_json::from_slice(&files.remove("manifest.json").unwrap()).unwrap();
    let tests = manifest.tests.into_iter().flat_map(|test| [test.input, test.answer]);
    let mut listed: Vec<_> = tests.chain(manifest.other_files.into_keys()).collect();
    listed.sort();
    assert_eq!(listed, files.keys().cloned().collect::<Vec<_>>());
    assert!(files.values().all(|bytes| !String::from_utf8_lossy(bytes).contains("_VALUE")));
}
