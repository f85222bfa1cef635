//! What a run's cases are: maps, or the inputs of another problem.

use std::path::PathBuf;

use anyhow::Result;
use jailbreak_builtin::TestFile;
use jailbreak_harness::{Test, Verdict};
use jailbreak_report::saved::{Name, Settings};

use crate::input::source::CaseSource;

/// A map that takes a program next to no time.
const TRIVIAL_MAP: &str = "$$ ..";

pub enum Workload {
    Maps(CaseSource),
    /// Only programs can solve these, and each is a file of its own.
    Inputs(Box<dyn InputSource>),
}

/// Numbered inputs of a problem other than Jailbreak.
pub trait InputSource: Send + Sync {
    /// The settings of a run of these inputs with no programs.
    fn settings(&self) -> Settings;

    /// Cases are counted from 1. The same number always gives the same input.
    fn input(&self, case: u64) -> Result<GeneratedInput>;

    /// What the reference did on the first input that it could not answer, as a clause.
    fn why_unanswered(&self) -> Option<&str>;

    /// An input that takes a program next to no time, if one can be made.
    fn least_input(&self) -> Result<Option<Box<dyn Test + Send>>>;
}

pub struct GeneratedInput {
    pub test: Box<dyn Test + Send>,
    pub confirm: Box<Confirm<'static>>,
    pub family: Name,
    pub seed: Option<u64>,
    /// In the unit that the source's settings give.
    pub size: u64,
}

/// Fails unless a program can fairly get this verdict on some test, whose answer or
/// limits may be at fault instead.
pub type Confirm<'a> = dyn Fn(Verdict) -> Result<()> + 'a;

impl Workload {
    pub fn settings(&self) -> Settings {
        match self {
            Self::Maps(source) => source.settings(),
            Self::Inputs(source) => source.settings(),
        }
    }

    /// The files that it has yet to read.
    pub(super) fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::Maps(source) => source.paths(),
            Self::Inputs(_) => Vec::new(),
        }
    }

    /// An input on which a program does little but start.
    pub(super) fn least_input(&self) -> Result<Option<Box<dyn Test + Send>>> {
        match self {
            Self::Maps(_) => Ok(Some(Box::new(TestFile::new(vec![TRIVIAL_MAP.parse()?])))),
            Self::Inputs(source) => source.least_input(),
        }
    }
}
