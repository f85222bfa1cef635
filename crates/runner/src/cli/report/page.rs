//! Building the page of one saved run again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use jailbreak_files::{Destination, Record, Writer, file};
use jailbreak_harness::text::one_line;
use jailbreak_pages::html;
use jailbreak_report::RunResults;
use jailbreak_report::saved::{MANIFEST, REPORT, RunFolder, SavedRun};
use jailbreak_report::summary::Summary;
use same_file::is_same_file;

use crate::cli::terminal::{self, progress};

/// A `threshold` replaces the run's own.
pub fn write(folder: &Path, threshold: Option<f64>, destination: &Destination) -> Result<()> {
    let mut run = SavedRun::open(folder)?;
    let spinner = progress::spinner("reading the timings");
    let summary = Summary::read(&mut run)?;
    drop(spinner);
    run.manifest.threshold = threshold.or(run.manifest.threshold);
    let results = RunResults::new(run.manifest, summary);

    let page = html::page(&results, RunFolder::at(folder));
    let path = if is_own_page(destination, folder) {
        replace_own_page(folder, page.as_bytes())?
    } else {
        destination.write_one(Writer::Report, &[REPORT], page.as_bytes(), &[])?
    };

    for sentence in results.verdict() {
        terminal::say(one_line(&sentence) + "\n")?;
    }
    Ok(terminal::say(format!("Wrote {}.\n", path.display()))?)
}

/// Whether `destination` means the page in the run's own `folder`.
fn is_own_page(destination: &Destination, folder: &Path) -> bool {
    let Some(out) = &destination.path else {
        return true;
    };
    is_same_file(out, folder).unwrap_or(false)
        || is_same_file(out, folder.join(REPORT)).unwrap_or(false)
}

/// Writes the page into the run's `folder`, and returns its path. The page is
/// recorded as a file of the command that wrote the run, if that is known.
fn replace_own_page(folder: &Path, page: &[u8]) -> Result<PathBuf> {
    let path = folder.join(REPORT);
    let record = Record::load(folder);
    match record.writer_of(MANIFEST.as_ref()) {
        Some(writer) => record.write(writer, folder, REPORT.as_ref(), page)?,
        None => file::write(&path, page)?,
    }
    Ok(path)
}
