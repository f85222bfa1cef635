//! The `unit` column of `timings.csv`.

use jailbreak_builtin::oracle::REFERENCE;
use strum::{EnumString, IntoStaticStr};

/// What was timed. Solvers and programs are never ranked against each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Unit {
    /// One call of a solver inside this process.
    #[default]
    Map,
    /// One process, from start to exit, on a file of consecutive cases.
    File,
    /// One process on a file of one family and size band, whose maps are also
    /// in other files. It appears only in `breakdown.csv`.
    Part,
    /// One process on a usual file again, because a gate was undecided. It too
    /// appears only in `breakdown.csv`.
    Extra,
}

impl Unit {
    /// [`Self::Map`] for a row of a solver, and [`Self::File`] for one of a program.
    pub(crate) fn of_solution(self) -> Self {
        match self {
            Self::Map => Self::Map,
            Self::File | Self::Part | Self::Extra => Self::File,
        }
    }
}

/// Whether this is the reference solver. A program may have any label, so the name
/// alone does not say.
pub fn is_reference(name: &str, unit: Unit) -> bool {
    unit == Unit::Map && name == REFERENCE
}
