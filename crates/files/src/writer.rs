//! The commands that can own a file.

use serde::{Deserialize, Serialize};

/// A command whose results have no manifest of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Writer {
    Run,
    Merge,
    Stress,
    Hunt,
    Judge,
    Dataset,
    Report,
    Compare,
}

impl Writer {
    /// Text that is in every file that this command writes under a name of the
    /// user's choice. It identifies such a file when no digest of it is known.
    ///
    /// Each marker is part of its file format. If the format lost the marker,
    /// `--force` would refuse to replace the command's own files.
    pub(crate) fn marker(self) -> Option<&'static str> {
        match self {
            // A zip archive stores the names of its entries uncompressed, and
            // every DOMjudge package has this entry.
            Self::Dataset => Some("domjudge-problem.ini"),
            // The header of the CSV table starts with these columns.
            Self::Compare => Some("solver,unit,family,pairs,ratio"),
            // Every HTML report names the command that made the run.
            Self::Report => Some("<strong>jailbreak run</strong>"),
            // These write only into a folder, whose record has the digests.
            Self::Run | Self::Merge | Self::Stress | Self::Hunt | Self::Judge => None,
        }
    }
}
