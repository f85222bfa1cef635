//! The result of a diagnosis.

use super::cause::{Cause, CauseKind};
use super::diagnosable::Diagnosable;
use super::experiments::Notes;
use super::sanitizer::SanitizerFinding;

pub struct Diagnosis<P: Diagnosable> {
    /// The first accounts for the counterexample, and any other for different
    /// inputs. Empty if the cause is unknown.
    pub causes: Vec<Cause<P::Cause>>,
    pub notes: Notes,
    /// Only a failure of the ordinary build has one.
    pub finding: Option<SanitizerFinding>,
    /// Whether the failure is a time limit on a large input, as opposed to a
    /// hang on a small one.
    pub is_slow: bool,
    /// Tests that passed, starting with those most like the counterexample.
    pub passing: Vec<P::Test>,
}

impl<P: Diagnosable> Diagnosis<P> {
    /// The kind of cause that accounts for the counterexample.
    pub fn first_kind(&self) -> Option<P::Cause> {
        self.causes.first().map(|cause| cause.kind)
    }

    /// Whether some cause is more than a symptom.
    pub fn names_a_mistake(&self) -> bool {
        self.causes.iter().any(|cause| !cause.kind.is_symptom())
    }

    /// What experiments have shown besides the causes, as phrases.
    pub fn observations(&self) -> Vec<String> {
        let mut observations = self.notes.observations.clone();
        observations.extend(
            self.finding
                .as_ref()
                .and_then(SanitizerFinding::observation),
        );
        observations
    }
}

impl<P: Diagnosable> Default for Diagnosis<P> {
    fn default() -> Self {
        Self {
            causes: Vec::new(),
            notes: Notes::default(),
            finding: None,
            is_slow: false,
            passing: Vec::new(),
        }
    }
}
