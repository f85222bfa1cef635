//! Writing a set of tests, and the files that make it a problem package.

mod file;
mod filing;
mod includes;
mod names;
mod package;
mod places;
mod scoring;
mod settings;
mod sources;
mod submission;
mod template;

pub use self::file::PackageFile;
pub use self::package::{Package, ProblemFiles, ScoredGroup};
pub use self::places::{Place, Save};
pub use self::submission::Submission;
pub use self::template::{fill, seconds_text};
use crate::format::Format;

const INPUT_VALIDATOR: &str = "input_validators/validate.py";

impl Package<'_> {
    /// Everything but the tests and the manifest.
    pub fn files(&self) -> Vec<PackageFile> {
        let mut files = self.problem_files();
        files.extend(settings::files(self));
        files.extend(scoring::files(self));
        files.extend(filing::files(self));
        files
    }

    /// The statement and the programs that check, where the format has them.
    fn problem_files(&self) -> Vec<PackageFile> {
        let problem = &self.problem;
        let statement = problem.statement.as_str();
        let mut files = match self.format {
            Format::Flat | Format::Oj => Vec::new(),
            Format::Icpc => vec![
                ("statement/problem.en.tex", statement),
                ("solution/solution.en.tex", problem.solution_slides),
                ("answer_validators/validate.py", problem.answer_validator),
            ],
            Format::Kattis if self.is_legacy() => {
                vec![("problem_statement/problem.en.tex", statement)]
            }
            Format::Kattis => vec![("statement/problem.en.tex", statement)],
            Format::Domjudge => vec![("problem.txt", statement)],
            Format::Dmoj => vec![
                ("problem.md", statement),
                ("checker.py", problem.dmoj_checker),
            ],
        };
        files.push((INPUT_VALIDATOR, &problem.input_validator));
        files
            .into_iter()
            .map(|(path, text)| PackageFile::new(path, text))
            .collect()
    }
}
