//! What a cause is, and the kinds that any problem can have.

use std::fmt::Debug;

use jailbreak_harness::SourceLine;
use jailbreak_repair::EditKind;
use strum::{EnumIter, IntoStaticStr};

/// One thing that a program does wrong. `K` is a [`CauseKind`].
#[derive(Clone, Debug)]
pub struct Cause<K> {
    pub kind: K,
    /// What the program does wrong, as it completes "it ...".
    pub summary: String,
    /// What shows that, as a phrase.
    pub evidence: String,
    pub remedy: String,
    /// What the runtime or a sanitizer reported.
    pub error: Option<String>,
    pub line: Option<SourceLine>,
    /// The known faults that print the same output.
    pub faults: Vec<FaultSummary>,
}

impl<K> Cause<K> {
    pub fn new(
        kind: impl Into<K>,
        summary: impl Into<String>,
        evidence: impl Into<String>,
        remedy: impl Into<String>,
    ) -> Self {
        Self {
            kind: kind.into(),
            summary: summary.into(),
            evidence: evidence.into(),
            remedy: remedy.into(),
            error: None,
            line: None,
            faults: Vec::new(),
        }
    }

    #[must_use]
    pub fn at(self, line: Option<SourceLine>) -> Self {
        Self { line, ..self }
    }
}

/// What a report says of one of a problem's known faults.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FaultSummary {
    pub name: &'static str,
    /// What it does wrong, as it completes "it ...".
    pub description: &'static str,
    pub fix: &'static str,
}

/// The kinds of cause of one problem: the general ones, and any of its own.
pub trait CauseKind: Copy + Debug + Eq + From<GeneralCause> {
    /// Its name in JSON.
    fn name(self) -> &'static str;

    /// Whether it lies in how the input is read or the answers are printed.
    fn is_in_input_or_output(self) -> bool;

    /// The kinds of edit that most often correct it, the likeliest first.
    fn likely_edits(self) -> &'static [EditKind];

    /// Whether it says why a program would need an `edit` of this kind, and not
    /// only how the program fails without that.
    fn explains(self, edit: EditKind) -> bool;

    /// Whether it says only how the program fails, and nothing of the mistake.
    fn is_symptom(self) -> bool;

    /// Whether all that is known is that an earlier case affects a later one.
    fn is_unexplained_stale_state(self) -> bool {
        false
    }
}

/// The mistakes that look like no one cause, and that have few edits.
pub(crate) const UNKNOWN_CAUSE_EDITS: &[EditKind] = &[
    EditKind::Table,
    EditKind::Initializer,
    EditKind::Sentinel,
    EditKind::Precision,
    EditKind::Width,
];

/// A cause that does not depend on the problem.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum GeneralCause {
    InputNotRead,
    LocalFile,
    NoOutput,
    AnswersOnStandardError,
    OutputToAFile,
    ExitStatus,
    /// Such as debug output or a prompt.
    ExtraOutput,
    /// Writing to standard error takes the time.
    ErrorOutput,
    /// The language's runtime takes most of a limit.
    CostlyRuntime,
    /// Its time was seen to grow faster than the input.
    Superlinear,
    /// Large inputs take too long, but the rate of growth is not known.
    SlowOnLargeInputs,
    EndlessLoop,
    /// The stack overflows on a small input.
    #[strum(serialize = "stack-overflow")]
    EndlessRecursion,
    /// The stack overflows on a large input.
    #[strum(serialize = "stack-overflow")]
    DeepRecursion,
    UndefinedBehaviour,
    UncaughtError,
    ReadsPastEnd,
    /// It fails only at a boundary, or only on equal values.
    SpecialCase,
    /// An earlier case changes the result of a later one.
    StaleState,
    IntegerOverflow,
    LostPrecision,
    ArrayTooSmall,
    InfinityTooSmall,
    UninitialisedVariable,
    /// Any other mistake that a patch corrects.
    Slip,
}

impl CauseKind for GeneralCause {
    fn name(self) -> &'static str {
        self.into()
    }

    fn is_in_input_or_output(self) -> bool {
        self.likely_edits() == [EditKind::InputOutput]
    }

    fn likely_edits(self) -> &'static [EditKind] {
        match self {
            Self::InputNotRead
            | Self::LocalFile
            | Self::NoOutput
            | Self::AnswersOnStandardError
            | Self::OutputToAFile
            | Self::ExitStatus
            | Self::ExtraOutput
            | Self::ErrorOutput => &[EditKind::InputOutput],
            Self::CostlyRuntime | Self::Superlinear | Self::SlowOnLargeInputs => {
                &[EditKind::Table, EditKind::Queue]
            }
            Self::EndlessLoop | Self::EndlessRecursion => &[EditKind::Revisit, EditKind::Table],
            Self::DeepRecursion => &[EditKind::Recursion, EditKind::Size],
            Self::UndefinedBehaviour | Self::UncaughtError => &[EditKind::Bound, EditKind::Size],
            Self::ReadsPastEnd => &[EditKind::Bound],
            Self::SpecialCase | Self::Slip => UNKNOWN_CAUSE_EDITS,
            Self::StaleState => &[EditKind::Reset],
            Self::IntegerOverflow => &[
                EditKind::Width,
                EditKind::Headroom,
                EditKind::Sentinel,
                EditKind::Modulus,
            ],
            Self::LostPrecision => &[EditKind::Precision],
            Self::ArrayTooSmall => &[EditKind::Size],
            Self::InfinityTooSmall => &[EditKind::Sentinel, EditKind::StartingValue],
            Self::UninitialisedVariable => &[EditKind::Initializer],
        }
    }

    fn is_symptom(self) -> bool {
        matches!(
            self,
            Self::UndefinedBehaviour
                | Self::UncaughtError
                | Self::EndlessLoop
                | Self::EndlessRecursion
        )
    }

    fn explains(self, edit: EditKind) -> bool {
        match self {
            Self::DeepRecursion => edit == EditKind::Recursion,
            Self::ReadsPastEnd | Self::StaleState => self.likely_edits().contains(&edit),
            // Extra output may be printed by a statement of any kind.
            _ => {
                self.is_in_input_or_output()
                    && matches!(edit, EditKind::InputOutput | EditKind::Statement)
            }
        }
    }
}
