//! `jailbreak dataset`: test data that wrong solutions do not pass.

mod archive;
mod custom;
mod flags;
mod maps;
mod output;
mod ownership;
mod programs;
mod text;
mod warnings;

use anyhow::Result;
use jailbreak_fuzz::dataset::Dataset;
use jailbreak_harness::Limits;
use jailbreak_package::Rules;

pub use self::flags::Flags;
use self::output::DatasetOutput;
use self::programs::Programs;
use self::text::DatasetText;
use crate::cli::exit::Exit;
use crate::cli::other_problem;
use crate::cli::terminal::{self, progress};

pub fn execute(flags: &Flags) -> Result<Exit> {
    if flags.source.is_given() {
        custom::execute(flags).map_err(other_problem::with_offending_input)
    } else {
        maps::execute(flags)
    }
}

/// The steps that every problem shares. `limits` are those of a package.
fn write<P: DatasetText>(
    flags: &Flags,
    rules: &Rules<P>,
    limits: Limits,
    programs: &Programs,
    output: DatasetOutput,
) -> Result<Exit> {
    let spinner = progress::spinner("choosing the tests");
    let dataset = Dataset {
        rules,
        seed: flags.seed.get(),
        rounds: flags.rounds,
        minimize: flags.minimize,
        format: flags.format,
        limits,
        wrong: programs.wrong().map(|program| program as _).collect(),
        right: programs.right().map(|program| program as _).collect(),
        submissions: programs.submissions().collect(),
        search_time: flags.time,
        status: &|status| spinner.set_message(status),
    };
    let (path, written) = output.write(&dataset)?;
    spinner.finish_and_clear();

    terminal::warn_each(warnings::list(&dataset, &written, &path, programs));
    programs.right().for_each(terminal::warn_of_leniencies);
    terminal::say(text::describe(&dataset, &written, &path))?;
    Ok(Exit::finding_if(
        !programs.behave_as_expected(&written.runs),
    ))
}
