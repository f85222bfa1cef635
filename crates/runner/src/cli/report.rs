//! `jailbreak report`: the page of a saved run.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use jailbreak_files::{Destination, Record, Writer, file};
use jailbreak_harness::text::one_line;
use jailbreak_report::html;
use jailbreak_report::saved::{MANIFEST, REPORT, RunFolder, SavedRun};
use jailbreak_report::summary::Summary;
use same_file::is_same_file;

use crate::cli::exit::Exit;
use crate::cli::flags::{OutArgs, named_path};
use crate::cli::terminal::{self, progress};

const AFTER_HELP: &str = "\
The page goes into the run's own folder, unless --out names another folder or \
a file that ends in .html.

Examples:
  jailbreak report jailbreak-run-1
  jailbreak report jailbreak-run-1 --out site/index.html";

/// Build a saved run's report.html again from its files
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// The run's folder
    #[arg(value_name = "DIR", value_parser = named_path())]
    folder: PathBuf,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
}

pub fn execute(flags: &Flags) -> Result<Exit> {
    let folder = &flags.folder;
    jailbreak_files::recover(folder)?;
    let mut run = SavedRun::open(folder)?;
    let spinner = progress::spinner("reading the timings");
    let summary = Summary::read(&mut run)?;
    drop(spinner);

    let page = html::page(&summary, &run.manifest, RunFolder::at(folder));
    let destination = flags.out.destination();
    let path = if is_own_page(&destination, folder) {
        replace_own_page(folder, page.as_bytes())?
    } else {
        destination.write_one(Writer::Report, &[REPORT], page.as_bytes(), &[])?
    };

    let verdict = one_line(&summary.verdict(&run.manifest));
    terminal::say(format!("{verdict}\nWrote {}.\n", path.display()))?;
    Ok(Exit::Success)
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
