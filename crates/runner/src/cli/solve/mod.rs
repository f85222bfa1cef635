//! `jailbreak solve`: the answer to each map of some files.

mod flags;
mod form;
mod json;
mod picture;
mod printer;
mod sections;
mod solving;
mod text;
mod worker;

use anyhow::{Result, ensure};
use jailbreak_harness::text::counted;

pub use self::flags::Flags;
use self::solving::Solving;
use crate::cli::exit::Exit;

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
    };
    let leftovers = solving.answer_all()?;

    if let Some(path) = &flags.svg {
        leftovers.picture.save(path)?;
    }
    ensure!(
        leftovers.declined == 0,
        "{} declined {}; the other solvers take every map",
        flags.solver,
        counted(leftovers.declined, "map")
    );
    Ok(Exit::Success)
}
