//! The kinds of cause that a solution to Jailbreak can have.

use jailbreak_fuzz::diagnose::{Cause, CauseKind, Experiments, GeneralCause};
use jailbreak_repair::EditKind;
use strum::{EnumIter, IntoStaticStr};

use crate::faults::{Fault, Symptom};
use crate::problem::Jailbreak;

pub(super) type MapCause = Cause<JailbreakCause>;
pub(super) type MapExperiments<'a> = Experiments<'a, Jailbreak>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JailbreakCause {
    General(GeneralCause),
    /// The program prints what this entry of the catalogue does.
    Fault(&'static Fault),
    Mistake(Mistake),
}

/// A cause that an experiment shows, where no known fault matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Mistake {
    // In reading.
    CountNotRead,
    WidthReadFirst,
    // In printing.
    NoSeparator,
    FirstCaseOnly,
    LastCaseOnly,
    LastCaseMissing,
    NotAnInteger,
    // In speed.
    Superlinear,
    RepeatedWork,
    CostPerCase,
    ConstantFactor,
    // On one map.
    Pocket,
    NotSquare,
    Border,
    RouteChoice,
    MeetingPlace,
    SpecialCase,
    SizeLimit,
    LargeAnswer,
    PrintsInfinity,
    SameAnswer,
    // Over several.
    ManyCases,
    SecondCase,
    StaleState,
}

impl Mistake {
    /// `None` if it lies in the format of the input or the output.
    fn symptom(self) -> Option<Symptom> {
        Some(match self {
            Self::CountNotRead
            | Self::NoSeparator
            | Self::FirstCaseOnly
            | Self::LastCaseOnly
            | Self::LastCaseMissing
            | Self::NotAnInteger => return None,
            Self::Superlinear | Self::RepeatedWork | Self::CostPerCase | Self::ConstantFactor => {
                Symptom::Slow
            }
            Self::Pocket => Symptom::Pocket,
            Self::WidthReadFirst | Self::NotSquare => Symptom::Orientation,
            Self::Border | Self::PrintsInfinity => Symptom::Border,
            Self::RouteChoice => Symptom::Route,
            Self::MeetingPlace | Self::SpecialCase => Symptom::Junction,
            Self::SizeLimit => Symptom::Size,
            Self::LargeAnswer => Symptom::LargeAnswer,
            Self::ManyCases => Symptom::ManyCases,
            Self::SecondCase | Self::StaleState | Self::SameAnswer => Symptom::EarlierCases,
        })
    }
}

impl JailbreakCause {
    /// Whether it lies on the line that adds up the three distances.
    pub(super) fn is_in_the_sum(self) -> bool {
        match self {
            Self::General(_) => false,
            Self::Fault(fault) => fault.is_in_the_sum(),
            Self::Mistake(mistake) => mistake == Mistake::Pocket,
        }
    }

    /// Whether it is likely to lie within a few lines of that sum.
    pub(crate) fn is_near_the_sum(self) -> bool {
        matches!(self.symptom(), Some(Symptom::Junction | Symptom::Pocket))
    }

    /// Whether it shows only on a map with a sealed pocket.
    pub fn is_about_a_pocket(self) -> bool {
        self.symptom() == Some(Symptom::Pocket)
    }

    fn symptom(self) -> Option<Symptom> {
        match self {
            Self::General(_) => None,
            Self::Fault(fault) => Some(fault.symptom),
            Self::Mistake(mistake) => mistake.symptom(),
        }
    }
}

impl CauseKind for JailbreakCause {
    fn name(self) -> &'static str {
        match self {
            Self::General(general) => general.name(),
            Self::Fault(fault) => fault.name(),
            Self::Mistake(mistake) => mistake.into(),
        }
    }

    fn is_in_input_or_output(self) -> bool {
        match self {
            Self::General(general) => general.is_in_input_or_output(),
            Self::Fault(_) | Self::Mistake(_) => self.symptom().is_none(),
        }
    }

    fn likely_edits(self) -> &'static [EditKind] {
        use EditKind::{
            Bound, Guard, Headroom, InputOutput, Offset, Queue, Radix, Recursion, Reset, Rounds,
            Sentinel, Size, StartingValue, Table, Variable, Width,
        };
        if let Self::General(general) = self {
            return general.likely_edits();
        }
        match self.symptom() {
            None => &[InputOutput],
            Some(Symptom::Pocket) => &[Guard, Headroom],
            Some(Symptom::Size | Symptom::ManyCases) => &[Recursion, Radix, Size],
            Some(Symptom::LargeAnswer) => &[Sentinel, StartingValue, Width, Size, Rounds],
            Some(Symptom::EarlierCases) => &[Reset, Bound],
            Some(Symptom::Route | Symptom::Slow) => &[Table, Queue],
            Some(Symptom::Orientation) => &[Table, Bound, Variable],
            Some(Symptom::Border) => &[Table, Bound, Offset],
            Some(Symptom::Junction) => &[Table],
        }
    }

    fn explains(self, edit: EditKind) -> bool {
        match self {
            Self::General(general) => general.explains(edit),
            Self::Fault(_) => true,
            Self::Mistake(Mistake::Pocket) if edit == EditKind::Width => true,
            Self::Mistake(Mistake::PrintsInfinity | Mistake::SameAnswer | Mistake::SpecialCase) => {
                false
            }
            // These edits correct something that the summary does not list.
            Self::Mistake(_) if matches!(edit, EditKind::Radix | EditKind::Rounds) => false,
            Self::Mistake(Mistake::LargeAnswer) if edit == EditKind::Size => false,
            Self::Mistake(_) => self.likely_edits().contains(&edit),
        }
    }

    fn is_symptom(self) -> bool {
        match self {
            Self::General(general) => general.is_symptom(),
            Self::Fault(_) => false,
            Self::Mistake(mistake) => {
                matches!(mistake, Mistake::PrintsInfinity | Mistake::SameAnswer)
            }
        }
    }

    fn is_unexplained_stale_state(self) -> bool {
        matches!(
            self,
            Self::Mistake(Mistake::SecondCase | Mistake::StaleState)
        )
    }
}

impl From<GeneralCause> for JailbreakCause {
    fn from(general: GeneralCause) -> Self {
        Self::General(general)
    }
}

impl From<Mistake> for JailbreakCause {
    fn from(mistake: Mistake) -> Self {
        Self::Mistake(mistake)
    }
}
