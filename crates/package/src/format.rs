//! The layouts of a dataset's folder.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    Flat,
    Icpc,
    Kattis,
    Oj,
    Domjudge,
    Dmoj,
}

/// The language that a statement is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Markup {
    Latex,
    Markdown,
}

impl Format {
    pub const ALL: [Self; 6] = [
        Self::Flat,
        Self::Icpc,
        Self::Kattis,
        Self::Oj,
        Self::Domjudge,
        Self::Dmoj,
    ];

    /// A problem folder of any layout may have this.
    pub const SPEC_FILE: &str = "input.spec";

    pub const JSON_MANIFEST: &str = "manifest.json";

    /// `oj` refuses a folder in which any name with a dot is not a test's.
    pub const BARE_MANIFEST: &str = "manifest";

    /// Every name that [`Self::manifest`] can give.
    pub const MANIFESTS: [&str; 2] = [Self::JSON_MANIFEST, Self::BARE_MANIFEST];

    /// The name that a user gives it by.
    pub fn name(self) -> &'static str {
        match self {
            Self::Flat => "flat",
            Self::Icpc => "icpc",
            Self::Kattis => "kattis",
            Self::Oj => "oj",
            Self::Domjudge => "domjudge",
            Self::Dmoj => "dmoj",
        }
    }

    pub fn by_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.name() == name)
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::Flat => "NAME.in and NAME.ans",
            Self::Icpc => "A problem package in the ICPC format 2025-09",
            Self::Kattis => "A problem package for Kattis and its problemtools",
            Self::Oj => "NAME.in and NAME.out, for online-judge-tools",
            Self::Domjudge => "A zip for DOMjudge to import",
            Self::Dmoj => "A problem folder for DMOJ, with init.yml",
        }
    }

    /// That of its statement, if it has one.
    pub fn markup(self) -> Option<Markup> {
        match self {
            Self::Flat | Self::Oj => None,
            Self::Icpc | Self::Kattis => Some(Markup::Latex),
            Self::Domjudge | Self::Dmoj => Some(Markup::Markdown),
        }
    }

    /// Whether it has a statement, a sample and limits as well as tests.
    pub fn has_statement(self) -> bool {
        self.markup().is_some()
    }

    /// Whether a test that several groups need is written only in one. BAPCtools
    /// refuses a repeated test, and gives no points by group.
    pub fn shares_tests(self) -> bool {
        self == Self::Icpc
    }

    /// Whether its tools have standards of their own. On DOMjudge and DMOJ,
    /// each site chooses its compilers.
    pub(crate) fn fixes_compilers(self) -> bool {
        matches!(self, Self::Icpc | Self::Kattis)
    }

    /// The name of the file that holds the problem's spec, if it has one.
    pub fn spec_file(self) -> &'static str {
        match self {
            Self::Oj => "spec",
            _ => Self::SPEC_FILE,
        }
    }

    /// The name of the file that lists the others.
    pub fn manifest(self) -> &'static str {
        match self {
            Self::Oj => Self::BARE_MANIFEST,
            _ => Self::JSON_MANIFEST,
        }
    }
}
