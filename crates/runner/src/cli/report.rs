//! `jailbreak report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jailbreak_report::html;
use jailbreak_report::saved::{MANIFEST, REPORT, RunFolder, SavedRun};
use jailbreak_report::summary::Summary;
use same_file::is_same_file;

use super::Exit;
use super::flags::{OutArgs, named_path};
use crate::cli::terminal::{self, progress};
use jailbreak_files::{Record, Writer, file};

/// Build a saved run's report.html again from its files
#[derive(Args)]
#[command(
    after_help = "The page goes into the run's own folder, unless --out names another folder or a file that ends in .html.

Examples:
  jailbreak report jailbreak-run-1
  jailbreak report jailbreak-run-1 --out site/index.html"
)]
pub struct Flags {
    /// The run's folder
    #[arg(value_name = "DIR", value_parser = named_path())]
    folder: PathBuf,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        jailbreak_files::recover(&self.folder)?;
        let mut run = SavedRun::open(&self.folder)?;
        let spinner = progress::spinner("reading the timings");
        let summary = Summary::of(&mut run)?;
        drop(spinner);
        let page = html::page(&summary, &run.manifest, RunFolder::at(&self.folder));
        let (destination, own) = (self.out.destination(), self.folder.join(REPORT));
        let is_own = |out: &PathBuf| {
            [&self.folder, &own]
                .iter()
                .any(|path| is_same_file(out, path).unwrap_or(false))
        };
        let path = if destination.path.as_ref().is_none_or(is_own) {
            let record = Record::load(&self.folder);
            match record.writer_of(MANIFEST.as_ref()) {
                Some(writer) => {
                    record.write(writer, &self.folder, REPORT.as_ref(), page.as_bytes())?
                }
                None => file::write(&own, page.as_bytes())?,
            }
            own
        } else {
            destination.write_one(Writer::Report, &[REPORT], page.as_bytes(), &[])?
        };
        terminal::say(format!(
            "{}\nWrote {}.\n",
            jailbreak_harness::text::one_line(&summary.verdict(&run.manifest)),
            path.display()
        ))?;
        Ok(Exit::Success)
    }
}
