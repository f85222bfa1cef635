//! The files that make a set of tests into a problem package.

mod format;
mod includes;
mod names;
mod scoring;
mod statement;
mod submission;
mod submissions;

use std::time::Duration;

use jailbreak_harness::table::Runs;
use jailbreak_harness::{Limits, TestFile};

pub use self::format::Format;
pub use self::submission::Submission;
use super::manifest::ListedTest;
use super::{Dataset, sha256};
use crate::constraints::Constraints;

/// The legacy format has no key for a time limit. Its tools take the slowest
/// accepted time, times a multiplier, and round that up to whole seconds. With
/// a multiplier of 1, that is this limit on any machine, and no other can be
/// set.
const LEGACY_TIME_LIMIT: Duration = Duration::from_secs(1);

/// The contest's limits, or enough for the textbook solution on larger maps.
pub fn default_limits(constraints: &Constraints) -> Limits {
    let (height, width) = constraints.size.largest();
    let (area, is_large) = (
        (height * width) as u64,
        height * width * constraints.cases > 1_000_000,
    );
    Limits {
        time: Duration::from_secs(if is_large { 2 + area / 1_000_000 } else { 1 }),
        megabytes: 256 + if is_large { area / 50_000 } else { 0 },
    }
}

pub(super) struct Package<'a> {
    pub dataset: &'a Dataset<'a>,
    pub tests: &'a [ListedTest],
    pub sample: &'a TestFile,
    /// Of each program, on those tests.
    pub runs: &'a [Runs],
}

impl Package<'_> {
    /// The path and bytes of everything but the tests.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let validator = (
            "input_validators/validate.py",
            include_str!("validate_input.py"),
        );
        let (legacy, time_limit) = (
            ("problem.yaml", include_str!("kattis.yaml")),
            (".timelimit", "SECONDS_VALUE\n"),
        );
        let templates = match self.dataset.format {
            Format::Flat | Format::Oj => return Vec::new(),
            Format::Icpc => vec![
                ("problem.yaml", include_str!("icpc.yaml")),
                ("statement/problem.en.tex", include_str!("statement.tex")),
                ("solution/solution.en.tex", include_str!("solution.tex")),
                (
                    "answer_validators/validate.py",
                    include_str!("validate_answer.py"),
                ),
                validator,
            ],
            Format::Kattis if self.dataset.limits.time == LEGACY_TIME_LIMIT => vec![
                legacy,
                (
                    "problem_statement/problem.en.tex",
                    include_str!("statement.tex"),
                ),
                time_limit,
                validator,
            ],
            Format::Kattis => vec![
                ("problem.yaml", include_str!("icpc.yaml")),
                ("statement/problem.en.tex", include_str!("statement.tex")),
                time_limit,
                validator,
            ],
            Format::Domjudge => vec![
                legacy,
                (
                    "domjudge-problem.ini",
                    "name = \"Jailbreak\"\ntimelimit = \"SECONDS_VALUE\"\n",
                ),
                ("problem.txt", include_str!("statement.md")),
                time_limit,
                validator,
            ],
            Format::Dmoj => vec![
                ("problem.md", include_str!("statement.md")),
                ("checker.py", include_str!("checker.py")),
                validator,
            ],
        };
        let filled = templates
            .into_iter()
            .map(|(path, text)| (path.into(), self.fill(text)));
        let texts = filled
            .chain(self.scoring())
            .map(|(path, text)| (path, text.into_bytes()));
        texts.chain(self.submissions()).collect()
    }

    /// Whether it is a package of Kattis's type `scoring`.
    fn is_scored(&self) -> bool {
        self.dataset.format == Format::Kattis && !self.dataset.groups.is_empty()
    }

    fn fill(&self, template: &str) -> String {
        let Dataset {
            constraints,
            limits,
            ..
        } = self.dataset;
        let ((least_height, least_width), (height, width)) =
            (constraints.size.smallest(), constraints.size.largest());
        let seconds = limits.time.as_nanos() as f64 / 1e9;
        // The limit must be a whole multiple of the resolution.
        let resolution = if limits.time.subsec_nanos() == 0 {
            1.0
        } else {
            seconds
        };
        let version = if self.dataset.format == Format::Icpc {
            "2025-09"
        } else {
            "2023-07-draft"
        };
        let (kind, scoring_keys) = if self.is_scored() {
            (
                "scoring",
                "type: scoring\ngrading:\n  show_test_data_groups: true\n",
            )
        } else {
            ("pass-fail", "")
        };
        let values = [
            ("UUID_VALUE", uuid(constraints)),
            ("VERSION_VALUE", version.into()),
            ("TYPE_VALUE", kind.into()),
            ("SCORING_KEYS_VALUE\n", scoring_keys.into()),
            ("SECONDS_VALUE", format!("{seconds:?}")),
            ("RESOLUTION_VALUE", format!("{resolution:?}")),
            ("MEGABYTES_VALUE", limits.megabytes.to_string()),
            ("CASES_VALUE", constraints.cases.to_string()),
            ("HEIGHTS_VALUE", format!("{least_height}-{height}")),
            ("WIDTHS_VALUE", format!("{least_width}-{width}")),
            (
                "POCKETS_ALLOWED_VALUE",
                if constraints.pockets { "True" } else { "False" }.into(),
            ),
        ];
        let values = values.into_iter().chain(self.statement_values());
        values.fold(template.into(), |text, (name, value)| {
            text.replace(name, &value)
        })
    }
}

/// It names the problem, so it depends on the constraints and on nothing else.
/// Version 8 is for such identifiers.
fn uuid(constraints: &Constraints) -> String {
    let digest = sha256(format!("jailbreak{}", constraints.flags()).as_bytes());
    format!(
        "{}-{}-8{}-8{}-{}",
        &digest[..8],
        &digest[8..12],
        &digest[12..15],
        &digest[15..18],
        &digest[18..30]
    )
}
