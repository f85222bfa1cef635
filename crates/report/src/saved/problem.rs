//! Which problem a run is of.

use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::settings::FileDigest;

/// A problem other than Jailbreak.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProblemSettings {
    /// Its folder, spec or generator. The digest is of all the files that decide
    /// its inputs.
    #[serde(flatten)]
    pub inputs: FileDigest,
    /// The digest of its references and checkers.
    pub answers_sha256: String,
    /// The name of the program that gave the answers.
    pub reference: String,
    pub size_unit: SizeUnit,
    /// The words that give it to another command.
    pub flags: Vec<String>,
}

/// What the `cells` column counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SizeUnit {
    /// The cells of Jailbreak's maps.
    #[default]
    Cells,
    /// The numbers, words and letters that a spec reads.
    Values,
    /// The problem has no spec.
    Bytes,
}

/// What a run's cases are, which decides the words for them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Subject {
    #[default]
    Maps,
    /// Inputs of another problem, one to a file.
    Inputs(SizeUnit),
}

impl Subject {
    /// One case, in the singular.
    pub fn case_noun(self) -> &'static str {
        match self {
            Self::Maps => "map",
            Self::Inputs(_) => "input",
        }
    }

    /// What a size counts, in the plural.
    pub fn size_noun(self) -> &'static str {
        match self {
            Self::Maps => SizeUnit::Cells.into(),
            Self::Inputs(unit) => unit.into(),
        }
    }
}
