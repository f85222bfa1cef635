//! `jailbreak man`: a manual page made from the help.

use anyhow::{Context, Result};
use clap::Args;
use clap_mangen::Man;

use crate::cli::exit::Exit;
use crate::cli::terminal;

const AFTER_HELP: &str = "\
Examples:
  jailbreak man > jailbreak.1
  jailbreak man stress | man -l -";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// The command to describe [default: the list of commands]
    command: Option<String>,
}

/// `root` is the definition of the whole command line.
pub fn execute(flags: &Flags, root: clap::Command) -> Result<Exit> {
    let mut root = root.disable_help_subcommand(true);
    root.build();
    let command = match &flags.command {
        Some(name) => root.find_subcommand(name).with_context(|| {
            format!("there is no command {name:?}; `jailbreak --help` lists them")
        })?,
        None => &root,
    };
    let mut page = Vec::new();
    Man::new(command.clone())
        .source(concat!("jailbreak ", env!("CARGO_PKG_VERSION")))
        .render(&mut page)?;
    terminal::say(String::from_utf8_lossy(&page))?;
    Ok(Exit::Success)
}
