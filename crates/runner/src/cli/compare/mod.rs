//! `jailbreak compare`: whether a later run is slower than an earlier one, or
//! gives other answers.

mod flags;
mod json;
mod text;

use std::path::{Path, PathBuf};

use anyhow::Result;
use jailbreak_files::Writer;
use jailbreak_harness::text::one_line;
use jailbreak_report::compare::Comparison;
use jailbreak_report::saved::TIMINGS;

pub use self::flags::Flags;
pub use self::json::describe_ratios;
use crate::cli::exit::Exit;
use crate::cli::flags::PrintedForm;
use crate::cli::markdown;
use crate::cli::terminal::{self, progress};

const CSV: &str = "compare.csv";

pub fn execute(flags: &Flags) -> Result<Exit> {
    recover(&flags.old)?;
    recover(&flags.new)?;
    let spinner = progress::spinner("comparing");
    let comparison = Comparison::between(&flags.old, &flags.new, flags.threshold)?;
    drop(spinner);

    for warning in &comparison.warnings {
        terminal::warn(one_line(warning));
    }
    if flags.out.is_given() {
        save_csv(flags, &comparison)?;
    }
    match flags.form.get() {
        PrintedForm::Text => terminal::say(text::describe(&comparison))?,
        PrintedForm::Json => terminal::say_json(&json::describe(&comparison))?,
        PrintedForm::Markdown => terminal::say(markdown::describe_comparison(&comparison))?,
    }
    let exit = Exit::finding_if(comparison.conclusion().is_finding());
    Ok(exit.unless(comparison.reasons_for_doubt()))
}

/// Recovers the folder of `run` from an interrupted write. `run` is either that
/// folder or a file in it.
fn recover(run: &Path) -> Result<()> {
    jailbreak_files::recover(run)?;
    if let Some(parent) = run.parent() {
        jailbreak_files::recover(parent)?;
    }
    Ok(())
}

fn save_csv(flags: &Flags, comparison: &Comparison) -> Result<()> {
    let mut csv = Vec::new();
    comparison.write_csv(&mut csv)?;
    let inputs = [timings_file(&flags.old), timings_file(&flags.new)];
    let destination = flags.out.destination();
    destination.write_one(Writer::Compare, &[CSV], &csv, &inputs)?;
    Ok(())
}

fn timings_file(run: &Path) -> PathBuf {
    if run.is_dir() {
        run.join(TIMINGS)
    } else {
        run.into()
    }
}
