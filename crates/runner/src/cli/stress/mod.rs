//! `jailbreak stress`: find a failing input, shrink it and explain it.
//!
//! All that depends on the problem is behind [`stressable::Stressable`].
//! [`maps`] has that for Jailbreak, and [`custom`] for a user's own problem.

mod custom;
mod fields;
mod flags;
mod json;
mod maps;
mod report;
mod result;
mod saving;
mod session;
mod stderr;
mod stressable;
mod text;
mod warnings;
mod watch;

use anyhow::Result;
use jailbreak_batch::interrupt;
use jailbreak_files::input;
use jailbreak_harness::{Cancel, Fingerprint};

pub use self::flags::Flags;
use self::saving::{StressFiles, UsedFolder};
use self::session::Session;
use crate::cli::exit::Exit;
use crate::cli::terminal::{self, progress};
use crate::cli::test_set;

pub fn execute(mut flags: Flags) -> Result<Exit> {
    flags.program.take_from(&mut flags.input)?;
    maps::check_size(&flags.size)?;
    flags.threads.start_pool()?;
    if flags.watch {
        test_after_each_save(&flags)?;
        return Ok(Exit::Success);
    }
    test_once(&flags, &mut None, interrupt::CANCEL)
}

/// Tests the program now and whenever it or a program of the problem changes,
/// until the user interrupts.
fn test_after_each_save(flags: &Flags) -> Result<()> {
    let mut watched = watch::program_files(flags.program.invocation())?;
    let mut name = input::name(&watched[watched.len() - 1]);
    if flags.source.is_given() {
        name += " or a program of the problem";
    }
    let parts = flags.source.parts(None)?;
    let tool_files = parts
        .tools()
        .flat_map(|tool| Fingerprint::all_at(&tool.path));
    watched.extend(tool_files.map(|file| file.path));
    watched.extend(parts.spec);
    watch::check_rereadable(&flags.input)?;
    // A folder that cannot be used is an error now, not after every save.
    let files = StressFiles::claim(&flags.out.destination(), None, &[], flags.subject())?;
    let mut last_folder = files.release();

    watch::repeat(&watched, interrupt::CANCEL, |cancel| {
        let result = test_once(flags, &mut last_folder, cancel);
        if cancel.0() {
            return;
        }
        match result {
            Ok(Exit::Success | Exit::Finding) => {}
            Ok(Exit::Undecided(doubts)) => terminal::warn_each(doubts),
            Err(error) => terminal::error(&error),
        }
        terminal::note(format!("waiting for {name} to change; Ctrl-C stops\n"));
    });
    Ok(())
}

/// Tests the program and prints the result. `last_folder` is the folder that
/// the last test used, and afterwards the one that this test used.
fn test_once(
    flags: &Flags,
    last_folder: &mut Option<UsedFolder>,
    cancel: Cancel<'_>,
) -> Result<Exit> {
    let given = test_set::find(&flags.input)?;
    let destination = flags.out.destination();
    let mut files = StressFiles::claim(
        &destination,
        last_folder.as_ref(),
        &given.inputs(),
        flags.subject(),
    )?;

    let spinner = progress::spinner("testing");
    let session = Session {
        flags,
        limits: flags.limits.chosen(given.package()?)?,
        cancel,
        status: &|status| spinner.set_message(status),
        note: &|note| spinner.suspend(|| terminal::note(note)),
    };
    let report = if flags.source.is_given() {
        custom::test(&session, &given, &mut files)
    } else {
        maps::test(&session, &given, &mut files)
    };
    spinner.finish_and_clear();
    *last_folder = files.release();
    report?.print(given.doubts)
}
