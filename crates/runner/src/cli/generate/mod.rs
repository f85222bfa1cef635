//! `jailbreak gen`: generated maps or other inputs, on standard output or in
//! files.

mod bulk;
mod custom;
mod flags;
mod manifest;
mod maps;
mod partition;
mod text;

use anyhow::{Result, ensure};
use jailbreak_batch::input::printing;

use self::bulk::{BulkWriter, TestSource, WrittenTests};
pub use self::flags::Flags;
use crate::cli::exit::Exit;
use crate::cli::other_problem;
use crate::cli::terminal::{self, progress};

pub fn execute(flags: &Flags) -> Result<Exit> {
    if flags.list {
        terminal::say(text::list_families()?)?;
    } else if flags.source.is_given() {
        generate_inputs(flags).map_err(other_problem::with_offending_input)?;
    } else {
        generate_maps(flags)?;
    }
    Ok(Exit::Success)
}

fn generate_maps(flags: &Flags) -> Result<()> {
    ensure!(
        flags.scale.is_none() && flags.style.is_none(),
        "--scale and --style need --spec; maps have --size and --family"
    );
    let source = flags.maps.source(flags.count)?;
    if flags.writes_files() {
        let written = write_files(flags, &source)?;
        return Ok(terminal::say(text::describe_maps(&written))?);
    }
    if let Some(case) = flags.maps.case {
        source.check_case(case)?;
    }
    printing::print(&source, flags.cases_to_print())
}

fn generate_inputs(flags: &Flags) -> Result<()> {
    let series = custom::series(flags)?;
    let problem = &series.problem.whole;
    if flags.writes_files() {
        let written = write_files(flags, &series)?;
        let reference = problem.reference_name().unwrap_or_default();
        terminal::say(text::describe_inputs(&written, &reference))?;
    } else {
        custom::print(&series, flags.cases_to_print())?;
    }
    terminal::warn_each(problem.warnings());
    Ok(())
}

fn write_files<S: TestSource>(flags: &Flags, source: &S) -> Result<WrittenTests> {
    let partition = flags.partition();
    let bar = progress::bar(S::NOUN);
    bar.set_length(partition.estimated_cases());
    let writer = BulkWriter {
        source,
        partition,
        threads: flags.threads.get(),
    };
    writer.write(&flags.destination(), |cases| bar.inc(cases))
}
