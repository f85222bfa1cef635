//! Writing the history of several saved runs.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use jailbreak_batch::run::style_of;
use jailbreak_files::{Contents, Destination, Ownership, Writer};
use jailbreak_harness::text::one_line;
use jailbreak_pages::html;
use jailbreak_pages::trend::{TREND_PAGE, TREND_TABLE, Trend};
use jailbreak_report::saved::REPORT;

use crate::cli::terminal::{self, progress};

const CONTENTS: Contents = Contents::new(
    "jailbreak-trend-",
    &[TREND_TABLE, TREND_PAGE],
    Ownership::Record(Writer::Report),
);

/// `threshold` is in percent.
pub fn write(runs: &[PathBuf], threshold: f64, destination: &Destination) -> Result<()> {
    ensure!(
        !destination.names_file(&[REPORT]),
        "several runs give {TREND_TABLE} and {TREND_PAGE}, so --out takes a folder"
    );
    let spinner = progress::spinner("comparing the runs");
    let trend = Trend::read(runs, threshold)?;
    drop(spinner);

    let mut table = Vec::new();
    trend.write_csv(&mut table)?;
    let mut folder = destination.claim(CONTENTS, &[])?;
    folder.write(TREND_TABLE, &table)?;
    let page = folder.write(TREND_PAGE, html::trend_page(&trend).as_bytes())?;
    folder.commit()?;

    terminal::warn_each(trend.warnings.iter().map(|warning| one_line(warning)));
    let style = style_of(trend.tone());
    let mut lines = vec![format!("{style}{}{style:#}", trend.verdict())];
    lines.extend(trend.findings().iter().map(|finding| one_line(finding)));
    lines.push(format!(
        "Wrote {}, and {TREND_TABLE} beside it.",
        page.display()
    ));
    Ok(terminal::say(lines.join("\n") + "\n")?)
}
