//! Finding the tests in a folder, in the layouts that setters use. `docs/datasets.md` lists them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use walkdir::{DirEntry, WalkDir};

use super::files::name;

/// An input, and the answer files that belong to it.
pub struct TestPaths {
    pub input: PathBuf,
    pub answers: Vec<PathBuf>,
}

/// `paths`, with each folder replaced by the inputs anywhere under it, in order of name. Links are followed.
///
/// `note` is told of any files that look like inputs and are left out on purpose.
pub fn tests(paths: &[PathBuf], mut note: impl FnMut(String)) -> Result<Vec<TestPaths>> {
    let (mut tests, mut listings) = (Vec::new(), Listings::default());
    for path in paths {
        if path.is_dir() {
            tests.extend(tests_in(path, &mut listings, &mut note)?);
        } else {
            tests.push(listings.pair(path.clone()));
        }
    }
    Ok(tests)
}

/// The same without the answers.
pub fn inputs(paths: &[PathBuf], note: impl FnMut(String)) -> Result<Vec<PathBuf>> {
    Ok(tests(paths, note)?.into_iter().map(|test| test.input).collect())
}

/// Every file under `folder`, in order of name, less those in or under anything that is hidden or marked as invalid.
pub fn files_in(folder: &Path, note: &mut impl FnMut(String)) -> Result<Vec<PathBuf>> {
    let is_kept = |entry: &DirEntry| {
        // A problem package keeps inputs that are broken on purpose under `invalid_input` and the like.
        let mut reasons = [(".", "it is hidden"), ("invalid_", "its name marks it as invalid")].into_iter();
        let Some((_, reason)) = reasons.find(|(start, _)| lower_name(entry.path()).starts_with(start)) else {
            return true;
        };
        if WalkDir::new(entry.path())
            .into_iter()
            .flatten()
            .any(|inner| Kind::of(inner.path()) == Some(Kind::In))
        {
            note(format!("skipped {}, because {reason}", name(entry.path())));
        }
        false
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_kept)
    {
        match entry {
            // Editors mark a file as open with a hidden link to nowhere.
            Err(error) if error.path().is_some_and(|path| lower_name(path).starts_with(".#")) => {}
            Err(error) => {
                return Err(anyhow::anyhow!("{error}"))
                    .with_context(|| format!("cannot list {}", name(folder)));
            }
            Ok(entry) => files.extend((!entry.file_type().is_dir()).then(|| entry.into_path())),
        }
    }
    Ok(files)
}

/// The names that an input can have.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// `NAME.in`.
    In,
    /// `input1.txt`, as CMS has.
    Input,
    /// `01`, as Polygon has.
    Number,
    /// Any other `NAME.txt` that is not named as an output.
    Text,
}

impl Kind {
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

/// `output1.txt` for `input1.txt`, and `out1.txt` for `in1.txt`. It does for a folder's name too.
fn output_name(name: &str) -> Option<String> {
    let short = name.strip_prefix("in").filter(|rest| !rest.starts_with(char::is_alphabetic));
    short
        .map(|rest| format!("out{rest}"))
        .or_else(|| name.contains("input").then(|| name.replace("input", "output")))
}

fn lower_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn tests_in(folder: &Path, listings: &mut Listings, note: &mut impl FnMut(String)) -> Result<Vec<TestPaths>> {
    let files = files_in(folder, note)?.into_iter();
    let found: Vec<(Kind, TestPaths)> =
        files.filter_map(|path| Some((Kind::of(&path)?, listings.pair(path)))).collect();
    // A number could be a compiled program, and text could be notes, so these count only if nothing else does.
    let has_in = found.iter().any(|(kind, _)| *kind == Kind::In);
    let is_sure = has_in || found.iter().any(|(kind, test)| *kind != Kind::Text && !test.answers.is_empty());
    let mut tests = Vec::new();
    for (kind, test) in found {
        let mut is_beside_answers =
            || listings.of(parent(&test.input)).keys().any(|name| name.strip_suffix(".a").is_some());
        if matches!(kind, Kind::In | Kind::Input)
            || !is_sure
            || (kind == Kind::Number && (!test.answers.is_empty() || is_beside_answers()))
        {
            tests.push(test);
        } else if !has_in || !test.answers.is_empty() {
            note(format!("skipped {}, because it is not named like the other inputs", name(&test.input)));
        }
    }
    if tests.is_empty() {
        bail!("{} holds no inputs such as 1.in, input1.txt or 01; name them one by one", name(folder));
    }
    Ok(tests)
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
            for entry in fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten() {
                names.entry(lower_name(&entry.path())).or_default().push(folder.join(entry.file_name()));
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
        let mut names = Vec::from(["ans", "out", "a", "sol"].map(|ending| format!("{stem}.{ending}")));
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
        // Where two inputs differ only in letter case, each keeps the answers that are spelled like it.
        if self.find(folder, &own).len() > 1 {
            answers.retain(|path| path.file_stem() == input.file_stem());
        }
        TestPaths { input, answers }
    }
}
