//! `jailbreak gen`: generated maps, on standard output or in files.

mod bulk;
mod flags;
mod manifest;
mod partition;
mod stream;
mod text;

use anyhow::Result;

use self::bulk::BulkWriter;
pub use self::flags::Flags;
use crate::cli::exit::Exit;
use crate::cli::terminal::{self, progress};
use crate::input::source::CaseSource;

pub fn execute(flags: &Flags) -> Result<Exit> {
    if flags.list {
        terminal::say(text::list_families()?)?;
        return Ok(Exit::Success);
    }
    let source = flags.maps.source(flags.count)?;
    if flags.writes_files() {
        write_files(flags, &source)?;
    } else if let Some(case) = flags.maps.case {
        source.check_case(case)?;
        stream::print(&source, case..case + 1)?;
    } else {
        stream::print(&source, 1..flags.count + 1)?;
    }
    Ok(Exit::Success)
}

fn write_files(flags: &Flags, source: &CaseSource) -> Result<()> {
    let partition = flags.partition();
    let bar = progress::bar();
    bar.set_length(partition.estimated_maps());
    let writer = BulkWriter {
        source,
        partition,
        threads: flags.threads.get(),
    };
    let written = writer.write(&flags.destination(), |maps| bar.inc(maps))?;
    drop(bar);
    terminal::say(text::describe_written(&written))?;
    Ok(())
}
