//! What a run gives back.

use std::path::PathBuf;

use jailbreak_report::saved::Manifest;
use jailbreak_report::summary::Summary;

/// A run whose files are all written. It may have been interrupted.
pub struct CompletedRun {
    pub folder: PathBuf,
    pub manifest: Manifest,
    pub summary: Summary,
}
