//! `jailbreak dataset`: test data that wrong solutions do not pass.

mod archive;
mod flags;
mod output;
mod ownership;
mod programs;
mod text;
mod warnings;

use anyhow::Result;
use jailbreak_builtin::dataset::{Dataset, default_limits};

pub use self::flags::Flags;
use self::output::DatasetOutput;
use self::programs::Programs;
use crate::cli::exit::Exit;
use crate::cli::flags::ThreadArgs;
use crate::cli::terminal::{self, progress};
use crate::cli::test_set;

pub fn execute(flags: &Flags) -> Result<Exit> {
    let groups = flags.constraints.read_groups()?;
    let rules = flags.constraints.rules(None, groups.as_ref())?;
    terminal::warn_each(test_set::why_no_known_faults(&rules));
    let output = DatasetOutput::claim(
        flags.out.destination(),
        flags.format,
        &flags.program_paths(),
    )?;
    ThreadArgs::default().start_pool()?;
    let defaults = default_limits(&rules.constraints);
    let limits = flags.limits.chosen(None)?.unwrap_or(defaults);
    let programs = Programs::build(flags, limits)?;

    let spinner = progress::spinner("choosing the tests");
    let dataset = Dataset {
        seed: flags.seed.get(),
        rounds: flags.rounds,
        constraints: rules.constraints,
        groups: rules.groups,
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

    terminal::warn_each(warnings::list(&dataset, &written, &path, &programs));
    programs.right().for_each(terminal::warn_of_leniencies);
    terminal::say(text::describe(&dataset, &written, &path))?;
    Ok(Exit::finding_if(!programs.behave_as_expected(&written)))
}
