//! All that is known of a run, and the verdict on it.

use crate::compare::{Comparison, Conclusion};
use crate::saved::{Manifest, State, Subject, Unit};
use crate::summary::Summary;

/// The run may be unfinished.
pub struct RunResults {
    pub manifest: Manifest,
    pub summary: Summary,
    /// The later programs against the first, if there are several.
    pub speed: Option<Comparison>,
}

/// How serious a verdict is, which decides its colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Tone {
    Good,
    Unsure,
    Bad,
}

impl From<Conclusion> for Tone {
    fn from(conclusion: Conclusion) -> Self {
        match conclusion {
            Conclusion::Pass => Self::Good,
            Conclusion::Inconclusive => Self::Unsure,
            Conclusion::Regression | Conclusion::ChangedAnswer => Self::Bad,
        }
    }
}

impl RunResults {
    pub fn new(manifest: Manifest, summary: Summary) -> Self {
        Self {
            speed: Comparison::within(&summary, &manifest),
            manifest,
            summary,
        }
    }

    pub fn subject(&self) -> Subject {
        self.manifest.settings.subject()
    }

    pub fn has_programs(&self) -> bool {
        self.summary.timed_in(Unit::File).next().is_some()
    }

    /// The comparison, if it decides whether the run passes.
    fn gate(&self) -> Option<&Comparison> {
        self.speed.as_ref().filter(|_| self.manifest.is_gate())
    }

    /// Whether an answer was wrong, or the gate found a regression.
    pub fn has_finding(&self) -> bool {
        self.summary.findings > 0
            || self
                .gate()
                .is_some_and(|gate| gate.conclusion().is_finding())
    }

    /// Whether timing the programs again could change the outcome.
    pub fn needs_more_samples(&self) -> bool {
        self.summary.findings == 0 && self.gate().is_some_and(Comparison::is_undecided)
    }

    /// Why the absence of a finding is not a pass.
    pub fn doubts(&self) -> Vec<String> {
        let mut doubts = Vec::from_iter(self.summary.doubt(&self.manifest));
        doubts.extend(
            self.gate()
                .into_iter()
                .flat_map(Comparison::reasons_for_doubt),
        );
        doubts
    }

    /// The sentences on the answers and on speed, the more serious first.
    pub fn verdict(&self) -> Vec<String> {
        let mut sentences = self
            .speed
            .as_ref()
            .map(Comparison::verdict)
            .unwrap_or_default();
        let on_answers = self.summary.verdict(&self.manifest);
        if self.summary.findings > 0 || self.answers_tone() > self.speed_tone() {
            sentences.insert(0, on_answers);
        } else {
            sentences.push(on_answers);
        }
        sentences
    }

    /// A slower program counts even in a run that is no gate.
    pub fn tone(&self) -> Tone {
        self.answers_tone().max(self.speed_tone())
    }

    fn speed_tone(&self) -> Tone {
        self.speed
            .as_ref()
            .map_or(Tone::Good, |speed| speed.conclusion().into())
    }

    fn answers_tone(&self) -> Tone {
        if self.summary.findings > 0 {
            Tone::Bad
        } else if self.manifest.state != State::Finished
            || self.summary.doubt(&self.manifest).is_some()
        {
            Tone::Unsure
        } else {
            Tone::Good
        }
    }
}
