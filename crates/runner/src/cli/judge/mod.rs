//! `jailbreak judge`: every program on every test.

mod entrants;
mod flags;
mod inspection;
mod json;
mod judging;
mod saving;
mod text;
mod too_slow;

use std::slice;

use anyhow::Result;

pub use self::flags::Flags;
use self::judging::Judging;
use crate::cli::exit::Exit;
use crate::cli::terminal::{self, progress};
use crate::cli::test_set::{self, Rules};

pub fn execute(flags: &Flags) -> Result<Exit> {
    let found = test_set::find(slice::from_ref(&flags.tests))?;
    let set = found.set()?;
    // Limits that cannot be read are no fault of any one program.
    flags.limits.chosen(set)?;
    let has_manifest = set.is_some_and(|set| set.constraints.is_some());
    let rules = has_manifest.then(|| Rules::from_set(set));
    let mut doubts = found.doubts.clone();
    let entrants = entrants::find(&flags.programs, &mut doubts)?;
    let folder = saving::claim(&flags.out)?;
    flags.threads.start_pool()?;

    let spinner = progress::spinner("judging");
    let judging = Judging::run(
        &found.tests,
        rules.as_ref(),
        &entrants,
        |invocation| flags.limits.build_quietly(invocation, set),
        |status| spinner.set_message(status),
    )?;
    drop(spinner);

    terminal::warn_each(text::warnings(&judging));
    if let Some(folder) = folder {
        saving::save(folder, &judging.table)?;
    }
    if flags.json {
        terminal::say_json(&json::describe(&judging.table))?;
    } else {
        terminal::say(text::describe(&judging.table))?;
    }
    let exit = Exit::finding_if(judging.has_finding());
    doubts.extend(judging.doubts);
    Ok(exit.unless(doubts))
}
