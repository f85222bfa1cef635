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
pub mod statement;
mod submission;
mod template;
mod tool;

pub use self::file::PackageFile;
pub use self::package::{OutputCheck, Package, ProblemFiles, ScoredGroup, Validator};
pub use self::places::{Place, Save};
pub use self::submission::Submission;
pub use self::template::{fill, seconds_text};
pub use self::tool::{Tool, is_script};
use crate::format::Format;

pub(crate) const ACCEPTED_FOLDER: &str = "submissions/accepted";
pub(crate) const CHECKER_FOLDER: &str = "output_validator";
const LEGACY_CHECKER_FOLDER: &str = "output_validators/checker";
pub(crate) const INPUT_VALIDATOR: &str = "input_validators/validate.py";

impl Package<'_> {
    /// Everything but the tests and the manifest.
    pub fn files(&self) -> Vec<PackageFile> {
        let mut files = self.problem_files();
        files.extend(self.further_validators());
        files.extend(self.checker_files());
        files.extend(settings::files(self));
        files.extend(scoring::files(self));
        files.extend(filing::files(self));
        files
    }

    /// The statement and the validators in Python, where the format has them.
    fn problem_files(&self) -> Vec<PackageFile> {
        let problem = &self.problem;
        let statement = problem.statement.as_str();
        let answer_validator = self.answer_validator();
        let mut files = match self.format {
            Format::Flat | Format::Oj => Vec::new(),
            Format::Icpc => vec![
                ("statement/problem.en.tex", statement),
                ("solution/solution.en.tex", problem.solution_slides),
                ("answer_validators/validate.py", &answer_validator),
            ],
            Format::Kattis if self.is_legacy() => {
                vec![("problem_statement/problem.en.tex", statement)]
            }
            Format::Kattis => vec![("statement/problem.en.tex", statement)],
            Format::Domjudge => vec![("problem.txt", statement)],
            Format::Dmoj => vec![("problem.md", statement)],
        };
        files.extend(
            problem
                .input_validator
                .as_deref()
                .map(|script| (INPUT_VALIDATOR, script)),
        );
        files
            .into_iter()
            .map(|(path, text)| PackageFile::new(path, text))
            .collect()
    }

    /// BAPCtools requires one, and that it rejects any change to an answer.
    fn answer_validator(&self) -> String {
        if let Some(own) = self.problem.answer_validator {
            return own.into();
        }
        let tests = self.tests.iter();
        let lines: Vec<String> = tests
            .map(|test| format!("{} {}", test.sha256, test.answer_sha256))
            .collect();
        fill(
            include_str!("validate_answer.py"),
            &[("DIGESTS_VALUE", lines.join("\n"))],
        )
    }

    fn further_validators(&self) -> Vec<PackageFile> {
        let mut files = Vec::new();
        for (number, validator) in (1..).zip(&self.problem.validators) {
            let path = format!("input_validators/validator{number}");
            match validator {
                Validator::Program(tool) => files.extend(tool.files_in(&path)),
                Validator::Script(script) => {
                    files.push(PackageFile::new(format!("{path}.ctd"), script.clone()));
                }
            }
        }
        files
    }

    fn checker_files(&self) -> Vec<PackageFile> {
        let (mut files, for_dmoj) = match &self.problem.output_check {
            OutputCheck::Tokens(flags) => {
                let values = [("FLAGS_VALUE", flags.join(" "))];
                (Vec::new(), fill(include_str!("dmoj_checker.py"), &values))
            }
            OutputCheck::Checker(tool) => {
                let folder = if self.is_legacy() {
                    LEGACY_CHECKER_FOLDER
                } else {
                    CHECKER_FOLDER
                };
                (
                    tool.files_in(folder),
                    include_str!("dmoj_adapter.py").into(),
                )
            }
        };
        if self.format == Format::Dmoj {
            files.push(PackageFile::new("checker.py", for_dmoj));
        }
        files
    }
}
