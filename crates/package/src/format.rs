//! The layouts of a dataset's folder.

use clap::ValueEnum;
use serde::Serialize;

use crate::dataset::manifest::MANIFESTS;
use crate::groups::Group;

/// The comments on the variants are those of `--help`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// NAME.in and NAME.ans
    Flat,
    /// A problem package in the ICPC format 2025-09
    Icpc,
    /// A problem package for Kattis and its problemtools
    Kattis,
    /// NAME.in and NAME.out, for online-judge-tools
    Oj,
    /// A zip for DOMjudge to import
    Domjudge,
    /// A problem folder for DMOJ, with init.yml
    Dmoj,
}

impl Format {
    /// Whether it has a statement, a sample and limits as well as tests.
    pub fn has_statement(self) -> bool {
        !matches!(self, Self::Flat | Self::Oj)
    }

    /// Whether its tools have standards of their own. On DOMjudge and DMOJ,
    /// each site chooses its compilers.
    pub(super) fn fixes_compilers(self) -> bool {
        matches!(self, Self::Icpc | Self::Kattis)
    }

    /// The manifest's file. `oj` refuses a folder in which any name with a dot
    /// is not that of a test.
    pub fn manifest(self) -> &'static str {
        MANIFESTS[usize::from(self == Self::Oj)]
    }

    /// Where the input and the answers of a test go.
    pub(in crate::dataset) fn paths(
        self,
        group: Option<&Group>,
        name: &str,
        is_sample: bool,
    ) -> [String; 2] {
        let folder = match self {
            Self::Flat | Self::Oj | Self::Dmoj => "",
            _ if is_sample => "data/sample/",
            _ => "data/secret/",
        };
        // DOMjudge lists its tests by file name alone.
        let separator = if self == Self::Domjudge { '-' } else { '/' };
        let group = group
            .map(|group| format!("{}{separator}", group.name))
            .unwrap_or_default();
        let answer = if matches!(self, Self::Oj | Self::Dmoj) {
            "out"
        } else {
            "ans"
        };
        ["in", answer].map(|ending| format!("{folder}{group}{name}.{ending}"))
    }
}
