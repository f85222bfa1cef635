//! Finding the tests in a folder, in the layouts that setters use.
//! `docs/datasets.md` lists them.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail};
use jailbreak_files::input;
use jailbreak_harness::ChosenLimits;

use super::set::{self, Membership, Set, Sets};
use super::walk::{self, lower_name};
use jailbreak_files::input::name;

/// An input, and the answer files that belong to it.
pub struct TestPaths {
    pub input: PathBuf,
    pub answers: Vec<PathBuf>,
    pub membership: Option<Membership>,
    /// What the input held, if it is a pipe and has been read.
    pub(super) piped: OnceLock<Vec<u8>>,
}

#[derive(Default)]
pub struct Found {
    pub tests: Vec<TestPaths>,
    /// What looks like a test and was left out. A command that has any does not
    /// exit 0.
    pub doubts: Vec<String>,
}

impl Found {
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.tests.iter().map(|test| test.input.clone()).collect()
    }

    /// The package whose limits hold for all the tests, if any of them is in
    /// one.
    pub fn package(&self) -> Result<Option<&Set>> {
        let members = self.tests.iter().flat_map(|test| &test.membership);
        Set::common(members.filter(|member| member.set.limits != Ok(ChosenLimits::default())))
    }

    /// The set whose rules hold for all the tests, if any of them is in one.
    pub fn set(&self) -> Result<Option<&Set>> {
        Set::common(self.tests.iter().flat_map(|test| &test.membership))
    }
}

/// `paths`, with each folder replaced by the inputs anywhere under it, in order
/// of name. Links are followed.
///
/// `note` is told of any files that look like inputs and are left out on
/// purpose, and of tests that a set has lost.
pub fn tests(paths: &[PathBuf], mut note: impl FnMut(String)) -> Result<Found> {
    let mut found = Found::default();
    let mut listings = Listings::default();
    let mut sets = Sets::default();
    for path in paths {
        set::absolute(path)
            .ancestors()
            .try_for_each(jailbreak_files::recover)?;
        if path.is_dir() && !input::is_standard_input(path) {
            found.add_folder(path, &mut listings, &mut note)?;
        } else {
            found.tests.push(listings.pair(path.clone()));
        }
    }
    for test in &mut found.tests {
        test.membership = sets.find(&test.input)?;
    }
    for folder in paths.iter().filter(|path| path.is_dir()) {
        sets.all()
            .filter_map(|set| set.missing_under(folder))
            .for_each(&mut note);
    }
    Ok(found)
}

/// The names that an input can have.
#[derive(Clone, Copy, PartialEq, Eq)]
enum NameStyle {
    /// `NAME.in`.
    In,
    /// `input1.txt`, as CMS has.
    Input,
    /// `01`, as Polygon has.
    Number,
    /// Any other `NAME.txt` that is not named as an output.
    Text,
}

impl NameStyle {
    fn of(path: &Path) -> Option<Self> {
        let name = lower_name(path);
        match name.rsplit_once('.') {
            Some((_, "in")) => Some(Self::In),
            Some((stem, "txt")) if output_name(stem).is_some() => Some(Self::Input),
            Some((stem, "txt"))
                if !stem.contains("output") && stem.trim_end_matches(char::is_numeric) != "out" =>
            {
                Some(Self::Text)
            }
            None if name.bytes().all(|byte| byte.is_ascii_digit()) => Some(Self::Number),
            _ => None,
        }
    }
}

/// `output1.txt` for `input1.txt`, and `out1.txt` for `in1.txt`. It does for a
/// folder's name too.
fn output_name(name: &str) -> Option<String> {
    let short = name
        .strip_prefix("in")
        .filter(|rest| !rest.starts_with(char::is_alphabetic));
    short.map(|rest| format!("out{rest}")).or_else(|| {
        name.contains("input")
            .then(|| name.replace("input", "output"))
    })
}

/// Whether a file starts as an input does: with two or three numbers, and then
/// a row of a map.
fn starts_like_an_input(path: &Path) -> bool {
    let mut start = Vec::new();
    if !path.is_file()
        || File::open(path)
            .and_then(|file| file.take(128).read_to_end(&mut start))
            .is_err()
    {
        return false;
    }
    let text = encoding_rs::UTF_8.decode(&start).0;
    let words: Vec<&str> = text.split_whitespace().collect();
    let numbers = words
        .iter()
        .take_while(|word| word.parse::<u64>().is_ok())
        .count();
    (2..=3).contains(&numbers)
        && words
            .get(numbers)
            .is_some_and(|row| row.chars().all(|cell| ".*#$".contains(cell)))
}

impl Found {
    fn add_folder(
        &mut self,
        folder: &Path,
        listings: &mut Listings,
        note: &mut impl FnMut(String),
    ) -> Result<()> {
        let walk = walk::files_in(folder, |path| {
            NameStyle::of(path) == Some(NameStyle::In) && starts_like_an_input(path)
        })?;
        walk.notes.into_iter().for_each(note);
        self.doubts.extend(walk.doubts);
        let tests = tests_among(&walk.files, listings);
        if tests.is_empty() {
            bail!(
                "{} holds no inputs such as 1.in, input1.txt or 01; name them one by one",
                name(folder)
            );
        }
        self.doubts.extend(left_over(&walk.files, &tests));
        self.tests.extend(tests);
        Ok(())
    }
}

/// Those of `files` that are inputs, each with its answers.
fn tests_among(files: &[PathBuf], listings: &mut Listings) -> Vec<TestPaths> {
    let named: Vec<(NameStyle, TestPaths)> = files
        .iter()
        .filter_map(|path| Some((NameStyle::of(path)?, listings.pair(path.clone()))))
        .collect();
    // A number could be a compiled program, and text could be notes, so these
    // need some further sign.
    let has_clear_names = named.iter().any(|(kind, test)| match kind {
        NameStyle::In => true,
        NameStyle::Input | NameStyle::Number => !test.answers.is_empty(),
        NameStyle::Text => false,
    });
    let mut tests = Vec::new();
    for (kind, test) in named {
        let is_test = match kind {
            NameStyle::In | NameStyle::Input => true,
            _ if !has_clear_names || starts_like_an_input(&test.input) => true,
            NameStyle::Number => {
                !test.answers.is_empty() || has_polygon_answers(parent(&test.input), listings)
            }
            NameStyle::Text => false,
        };
        if is_test {
            tests.push(test);
        }
    }
    tests
}

/// Whether `folder` has an answer file such as `01.a`.
fn has_polygon_answers(folder: &Path, listings: &mut Listings) -> bool {
    listings
        .of(folder)
        .keys()
        .any(|name| name.strip_suffix(".a").is_some())
}

const BACKUP_ENDINGS: [&str; 4] = ["~", "#", ".bak", ".orig"];

/// A reason for doubt for each of `files` that seems to be part of a test, but
/// is part of none of `tests`.
fn left_over(files: &[PathBuf], tests: &[TestPaths]) -> Vec<String> {
    let used: HashSet<&PathBuf> = tests
        .iter()
        .flat_map(|test| test.answers.iter().chain([&test.input]))
        .collect();
    let doubt = |path: &PathBuf| {
        let own_name = lower_name(path);
        // Polygon repeats the samples beside the statement, as `example.01`.
        let is_copy = own_name.starts_with("example.")
            || BACKUP_ENDINGS
                .iter()
                .any(|ending| own_name.ends_with(ending));
        if own_name.strip_suffix(".ans").is_some() {
            Some(format!("skipped {}, because it has no input", name(path)))
        } else {
            (!is_copy && starts_like_an_input(path)).then(|| {
                format!(
                    "skipped {}, because it is not named like an input",
                    name(path)
                )
            })
        }
    };
    files
        .iter()
        .filter(|path| !used.contains(path))
        .filter_map(doubt)
        .collect()
}

fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// The names in each folder that has been read, by their lower-case form.
#[derive(Default)]
struct Listings(HashMap<PathBuf, HashMap<String, Vec<PathBuf>>>);

impl Listings {
    fn of(&mut self, folder: &Path) -> &HashMap<String, Vec<PathBuf>> {
        self.0.entry(folder.into()).or_insert_with(|| {
            let mut names: HashMap<String, Vec<PathBuf>> = HashMap::new();
            for entry in fs::read_dir(Path::new(".").join(folder))
                .into_iter()
                .flatten()
                .flatten()
            {
                names
                    .entry(lower_name(&entry.path()))
                    .or_default()
                    .push(folder.join(entry.file_name()));
            }
            names
        })
    }

    /// What is called `name` in `folder`, in any letter case.
    fn find(&mut self, folder: &Path, name: &str) -> Vec<PathBuf> {
        self.of(folder).get(name).cloned().unwrap_or_default()
    }

    fn pair(&mut self, input: PathBuf) -> TestPaths {
        let (own, folder) = (lower_name(&input), parent(&input));
        let stem = own.rsplit_once('.').map_or(&own[..], |(stem, _)| stem);
        let mut names =
            Vec::from(["ans", "out", "a", "sol"].map(|ending| format!("{stem}.{ending}")));
        names.extend(output_name(&own));
        let mut folders = vec![folder.to_owned()];
        if let Some(name) = output_name(&lower_name(folder)) {
            folders.extend(self.find(parent(folder), &name));
        }
        let mut answers: Vec<PathBuf> = folders
            .iter()
            .flat_map(|folder| names.iter().map(move |name| (folder, name)))
            .flat_map(|(folder, name)| self.find(folder, name))
            .collect();
        answers.retain(|path| lower_name(path) != own);
        // Where two inputs differ only in letter case, each keeps the answers
        // that are spelled like it.
        if self.find(folder, &own).len() > 1 {
            answers.retain(|path| path.file_stem() == input.file_stem());
        }
        TestPaths {
            input,
            answers,
            membership: None,
            piped: OnceLock::new(),
        }
    }
}
