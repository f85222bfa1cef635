//! `jailbreak solve`: the answer to each map of some files.

mod flags;
mod picture;

use anyhow::{Result, ensure};
use jailbreak_batch::solve::{Remark, Solving};
use jailbreak_harness::text::counted;

pub use self::flags::Flags;
use crate::cli::exit::Exit;
use crate::cli::terminal;

pub fn execute(flags: &Flags) -> Result<Exit> {
    if let Some(path) = &flags.svg {
        picture::check_path(path, &flags.files)?;
    }
    let solving = Solving {
        files: &flags.files,
        solver_name: &flags.solver,
        threads: flags.threads.get(),
        form: flags.form(),
        keeps_maps: flags.svg.is_some(),
        remark: &print_remark,
    };
    let leftovers = solving.answer_all()?;

    if let Some(path) = &flags.svg {
        picture::save(&leftovers.picture, path)?;
    }
    ensure!(
        leftovers.declined == 0,
        "{} declined {}; the other solvers take every map",
        flags.solver,
        counted(leftovers.declined, "map")
    );
    Ok(Exit::Success)
}

fn print_remark(remark: Remark<'_>) {
    match remark {
        Remark::Skipped { file, skipped } => {
            terminal::note(terminal::describe_skipped(file, skipped));
        }
        Remark::Warning(warning) => terminal::warn(warning),
    }
}
