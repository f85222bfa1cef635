//! `jailbreak stress`: find a failing input, shrink it and explain it.
//!
//! Whatever the output says about maps comes from [`maps`]. The rest of it
//! would hold for any contest problem.

mod fields;
mod flags;
mod json;
mod maps;
mod plan;
mod result;
mod saving;
mod session;
mod stderr;
mod text;
mod warnings;
mod watch;

use anyhow::Result;
use jailbreak_files::input;
use jailbreak_harness::Cancel;

pub use self::flags::Flags;
use self::result::StressResult;
use self::saving::{StressFiles, UsedFolder};
use self::session::StressTest;
use crate::cli::exit::Exit;
use crate::cli::terminal::{self, progress};
use crate::cli::test_set;
use crate::interrupt;

pub fn execute(mut flags: Flags) -> Result<Exit> {
    flags.program.take_from(&mut flags.input)?;
    plan::check_size(&flags.size)?;
    flags.threads.start_pool()?;
    if flags.watch {
        test_after_each_save(&flags)?;
        return Ok(Exit::Success);
    }
    test_once(&flags, &mut None, interrupt::CANCEL)
}

/// Tests the program now and whenever it changes, until the user interrupts.
fn test_after_each_save(flags: &Flags) -> Result<()> {
    let watched = watch::program_files(flags.program.invocation())?;
    watch::check_rereadable(&flags.input)?;
    // A folder that cannot be used is an error now, not after every save.
    let files = StressFiles::claim(&flags.out.destination(), None, Vec::new())?;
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
        let name = input::name(&watched[watched.len() - 1]);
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
    let found = test_set::find(&flags.input)?;
    let given = plan::read_given(found.inputs())?;
    let destination = flags.out.destination();
    let mut files = StressFiles::claim(&destination, last_folder.as_ref(), given.clone())?;
    let plan = plan::choose(flags, given);

    let spinner = progress::spinner("testing");
    let test = StressTest {
        problem: &plan::problem(flags),
        invocation: flags.program.invocation(),
        language: flags.language(),
        limits: flags.limits.chosen(found.package()?)?,
        cache: flags.limits.cache(),
        uses_sanitizers: !flags.no_sanitizers,
        search_time: flags.time,
        shrink_time: flags.shrink_time,
        fix_time: flags.fix.then_some(flags.fix_time),
        seed: flags.seed.get(),
        cancel,
        status: &|status| spinner.set_message(status),
        note: &|note| spinner.suspend(|| terminal::note(note)),
    };
    let result = test.run(&plan, &mut files);
    spinner.finish_and_clear();
    *last_folder = files.release();
    let result = result?;

    print_result(flags, &result)?;
    let doubts = found.doubts.into_iter().chain(result.doubt());
    Ok(Exit::finding_if(result.failure.is_some()).unless(doubts))
}

fn print_result(flags: &Flags, result: &StressResult) -> Result<()> {
    terminal::warn_of_leniencies(&result.program);
    terminal::warn_each(warnings::list(&result.tested));
    if flags.json {
        terminal::say_json(&json::describe(result))?;
    } else {
        terminal::say(text::describe(result))?;
    }
    Ok(())
}
