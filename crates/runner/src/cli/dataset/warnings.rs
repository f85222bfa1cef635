//! What the user should know about a dataset that has been written.

use std::path::Path;

use jailbreak_fuzz::dataset::{Dataset, MINIMIZED_FILES, Publishable, Written};
use jailbreak_package::Format;
use jailbreak_package::manifest::ListedTest;

use super::programs::Programs;

const BAD_FOLDER_NAME: &str = "\
the package tools accept only a folder whose name is lower-case letters and \
digits; rename it";

const NO_PYPY: &str = "\
there is no pypy3 here, so Python was judged with CPython; the package's \
system uses PyPy";

const POINTS_NOT_AWARDED: &str = "\
this package is judged as pass or fail, and the points are only in its \
statement; kattis and dmoj award them";

const NOT_MINIMAL: &str = "it took more than 8 files to catch everything";

/// `path` is the folder or the zip that was written.
pub fn list<P: Publishable>(
    dataset: &Dataset<'_, P>,
    written: &Written<P>,
    path: &Path,
    programs: &Programs,
) -> Vec<String> {
    let format = dataset.format;
    let mut warnings = Vec::new();
    if matches!(format, Format::Icpc | Format::Kattis) && !has_package_name(path) {
        warnings.push(BAD_FOLDER_NAME.into());
    }
    if programs
        .submissions()
        .flatten()
        .any(|submission| submission.lacks_pypy)
    {
        warnings.push(NO_PYPY.into());
    }
    if matches!(format, Format::Icpc | Format::Domjudge) && !dataset.rules.groups.is_empty() {
        warnings.push(POINTS_NOT_AWARDED.into());
    }
    if dataset.minimize && files_in_largest_group(&written.files.tests) > MINIMIZED_FILES {
        warnings.push(NOT_MINIMAL.into());
    }
    for program in programs.wrong().chain(programs.right()) {
        if format.has_statement() && program.executable.source().is_none() {
            let name = program.name();
            warnings.push(format!("{name} is not source, so it is not in the package"));
        }
    }
    for name in &written.flaky {
        warnings.push(format!("{name} fails its tests only some of the time"));
    }
    warnings
}

/// Whether the package tools accept the name of `folder`. A path such as `.`
/// shows no name, and is taken to be acceptable.
fn has_package_name(folder: &Path) -> bool {
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    name.bytes()
        .all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

fn files_in_largest_group(tests: &[ListedTest]) -> usize {
    let groups = tests.chunk_by(|a, b| a.group == b.group);
    groups.map(<[_]>::len).max().unwrap_or(0)
}
