//! The verdicts that a jury expects one of its submissions to get.

use std::fmt;
use std::path::Path;

use globset::GlobMatcher;
use jailbreak_harness::Verdict;

/// The verdicts of the ICPC format, which are coarser than ours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Accepted,
    WrongAnswer,
    TimeLimit,
    RunTimeError,
}

impl Outcome {
    pub const ALL: [Self; 4] = [
        Self::Accepted,
        Self::WrongAnswer,
        Self::TimeLimit,
        Self::RunTimeError,
    ];

    pub fn abbreviation(self) -> &'static str {
        match self {
            Self::Accepted => "AC",
            Self::WrongAnswer => "WA",
            Self::TimeLimit => "TLE",
            Self::RunTimeError => "RTE",
        }
    }
}

impl From<Verdict> for Outcome {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Accepted,
            Verdict::WrongAnswer | Verdict::OutputLimit => Self::WrongAnswer,
            Verdict::TimeLimit => Self::TimeLimit,
            _ => Self::RunTimeError,
        }
    }
}

/// A rule for some of the tests.
#[derive(Clone, Debug)]
pub(super) struct Requirement {
    /// It is matched against the name of a test, and of each folder above that.
    /// `None` stands for all tests.
    pub tests: Option<GlobMatcher>,
    /// Every test has one of these.
    pub permitted: Vec<Outcome>,
    /// Some test has one of these.
    pub required: Vec<Outcome>,
}

impl Requirement {
    /// The rule that the submission ends with one of `outcomes`.
    pub fn one_of(outcomes: &[Outcome]) -> Self {
        Self {
            tests: None,
            permitted: [outcomes, &[Outcome::Accepted]].concat(),
            required: outcomes.into(),
        }
    }

    fn is_met_by(&self, results: &[(&Path, Verdict)]) -> bool {
        let outcomes: Vec<Outcome> = results
            .iter()
            .filter(|(test, _)| self.covers(test))
            .map(|&(_, verdict)| verdict.into())
            .collect();
        let has_required = outcomes.iter().any(|each| self.required.contains(each));
        let are_permitted = outcomes.iter().all(|each| self.permitted.contains(each));
        outcomes.is_empty() || (has_required && are_permitted)
    }

    fn covers(&self, test: &Path) -> bool {
        let name = test.with_extension("");
        self.tests.as_ref().is_none_or(|glob| covers(glob, &name))
    }
}

/// Whether `glob` matches `path` or a folder above it.
pub(super) fn covers(glob: &GlobMatcher, path: &Path) -> bool {
    path.ancestors().any(|name| glob.is_match(name))
}

/// With no requirement, any verdict will do.
#[derive(Clone, Debug, Default)]
pub struct Expectation {
    pub(super) requirements: Vec<Requirement>,
    /// The tools of the legacy format do not run the tests after a failure.
    pub(super) ends_at_first_failure: bool,
}

impl Expectation {
    /// The part of it that is not met, if any.
    ///
    /// `results` has the verdict on each test, in order, after the path of its
    /// input within the package's `data`.
    pub fn unmet_by(&self, mut results: &[(&Path, Verdict)]) -> Option<Self> {
        let first_failure = results
            .iter()
            .position(|&(_, verdict)| verdict != Verdict::Pass);
        if let Some(index) = first_failure.filter(|_| self.ends_at_first_failure) {
            results = &results[..=index];
        }
        let mut unmet = self.clone();
        unmet.requirements.retain(|each| !each.is_met_by(results));
        (!unmet.requirements.is_empty()).then_some(unmet)
    }
}

impl fmt::Display for Expectation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules: Vec<String> = self.requirements.iter().map(ToString::to_string).collect();
        if rules.is_empty() {
            return f.write_str("any");
        }
        f.write_str(&rules.join(", "))
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let possible: Vec<&str> = Outcome::ALL
            .into_iter()
            .filter(|each| self.required.contains(each) && self.permitted.contains(each))
            .map(Outcome::abbreviation)
            .collect();
        f.write_str(&possible.join(" or "))?;
        match &self.tests {
            Some(glob) => write!(f, " on {}", glob.glob()),
            None => Ok(()),
        }
    }
}
