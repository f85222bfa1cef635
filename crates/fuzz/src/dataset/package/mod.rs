//! The layouts, and the files that make a set of tests into a problem package.

use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// How a dataset's folder is laid out. The comments on the variants are those of `--help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// NAME.in and NAME.ans
    Flat,
    /// A problem package in the ICPC format 2025-09
    Icpc,
    /// A problem package in the legacy format of Kattis
    Kattis,
    /// NAME.in and NAME.out, for online-judge-tools
    Oj,
}

impl Format {
    /// Whether it has a statement, validators and solutions as well as tests.
    pub fn is_package(self) -> bool {
        matches!(self, Self::Icpc | Self::Kattis)
    }

    /// The manifest's file. `oj` refuses a folder in which any name with a dot is not that of a test.
    pub fn manifest(self) -> &'static str {
        super::MANIFESTS[usize::from(self == Self::Oj)]
    }

    /// Where the input and the answers of a test go.
    pub(super) fn paths(self, name: &str, is_sample: bool) -> [String; 2] {
        let folder = match self {
            Self::Flat | Self::Oj => "",
            Self::Icpc | Self::Kattis if is_sample => "data/sample/",
            Self::Icpc | Self::Kattis => "data/secret/",
        };
        [
            format!("{folder}{name}.in"),
            format!("{folder}{name}.{}", if self == Self::Oj { "out" } else { "ans" }),
        ]
    }

    /// The path and text of everything but the tests. `digest` is 64 hexadecimal digits that identify those.
    pub(super) fn other_files(self, longest: usize, digest: &str) -> Vec<(&'static str, String)> {
        let (statement, solution) = (include_str!("statement.tex"), include_str!("accepted.cpp"));
        let validator = ("input_validators/validate.py", include_str!("validate_input.py"));
        let files = match self {
            Self::Flat | Self::Oj => return Vec::new(),
            Self::Icpc => vec![
                ("problem.yaml", include_str!("icpc.yaml")),
                ("statement/problem.en.tex", statement),
                ("solution/solution.en.tex", include_str!("solution.tex")),
                ("answer_validators/validate.py", include_str!("validate_answer.py")),
            ],
            Self::Kattis => vec![
                ("problem.yaml", include_str!("kattis.yaml")),
                ("problem_statement/problem.en.tex", statement),
            ],
        };
        // A UUID of version 8, which is the one for identifiers made in one's own way.
        let uuid = format!(
            "{}-{}-8{}-8{}-{}",
            &digest[..8],
            &digest[8..12],
            &digest[12..15],
            &digest[15..18],
            &digest[18..30]
        );
        let seconds = if longest <= 100 { 1 } else { 2 + longest * longest / 1_000_000 };
        let megabytes = 256 + longest * longest / 50_000 * usize::from(longest > 100);
        let filled = |text: &str| {
            text.replace("MAX_SIDE_VALUE", &longest.to_string())
                .replace("UUID_VALUE", &uuid)
                .replace("SECONDS_VALUE", &seconds.to_string())
                .replace("MEGABYTES_VALUE", &megabytes.to_string())
        };
        let all = files.into_iter().chain([validator, ("submissions/accepted/textbook.cpp", solution)]);
        all.map(|(path, text)| (path, filled(text))).collect()
    }
}
