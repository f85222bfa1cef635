//! `jailbreak report`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use jailbreak_report::html;
use jailbreak_report::saved::{REPORT, SavedRun};
use jailbreak_report::summary::Summary;

use super::Exit;
use super::flags::OutArgs;
use crate::cli::terminal::{self, progress};
use crate::output::file;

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
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten, next_help_heading = "Output")]
    out: OutArgs,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let mut run = SavedRun::open(&self.folder)?;
        let spinner = progress::spinner("reading the timings");
        let summary = Summary::of(&mut run)?;
        drop(spinner);
        let page = html::page(&summary, &run.manifest, &self.folder);
        let (destination, own) = (self.out.destination(), self.folder.join(REPORT));
        let path = match destination.path {
            Some(_) => destination.write_one(&[REPORT], page.as_bytes(), &[])?,
            None => file::write(&own, page.as_bytes()).map(|()| own)?,
        };
        terminal::say(format!(
            "{}\nWrote {}.\n",
            jailbreak_harness::text::one_line(&summary.verdict(&run.manifest)),
            path.display()
        ))?;
        Ok(Exit::Success)
    }
}
