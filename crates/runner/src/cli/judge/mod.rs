//! `jailbreak judge`: every program on every test.

mod entrants;
mod exam;
mod flags;
mod groups;
mod inspection;
mod json;
mod judging;
mod saving;
mod selection;
mod session;
mod text;
mod too_slow;

use anyhow::Result;
use jailbreak_pages::verdicts::{ProgramResult, VerdictTable};

pub use self::flags::Flags;
use self::selection::Selection;
use self::session::Session;
use crate::cli::exit::Exit;
use crate::cli::terminal::{self, progress};

pub fn execute(mut flags: Flags) -> Result<Exit> {
    flags.separate_programs()?;
    let selection = Selection::read(&flags)?;
    let mut doubts = selection.files.doubts.clone();
    let entrants = if flags.programs.is_empty() {
        terminal::warn_each(&selection.parts.submission_warnings);
        entrants::of_package(&selection.parts.submissions)?
    } else {
        entrants::find(&flags.programs, &mut doubts)?
    };
    let folder = saving::claim(&flags.out)?;
    flags.threads.start_pool()?;
    terminal::warn_each(&selection.parts.warnings);

    let session = Session {
        flags: &flags,
        selection: &selection,
        spinner: progress::spinner("judging"),
    };
    let table = session.run(&entrants, &mut doubts)?;

    terminal::warn_each(text::warnings(&table));
    if let Some(folder) = folder {
        saving::save(folder, &table)?;
    }
    if flags.json {
        terminal::say_json(&json::describe(&table))?;
    } else {
        terminal::say(text::describe(&table))?;
    }
    Ok(Exit::finding_if(has_finding(&table)).unless(doubts))
}

/// Whether a program does not do what is expected of it. One that could not be
/// run is only a doubt.
fn has_finding(table: &VerdictTable) -> bool {
    table.programs.iter().any(|program| match program.outcome {
        ProgramResult::NotRun(_) => false,
        _ => !program.is_as_expected(),
    })
}
