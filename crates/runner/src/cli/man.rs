//! `jailbreak man`.

use anyhow::{Context, Result};
use clap::{Args, CommandFactory};
use clap_mangen::Man;

use super::{Command, Exit};
use crate::cli::terminal;

/// Print a manual page, in roff
#[derive(Args)]
#[command(after_help = "Examples:
  jailbreak man > jailbreak.1
  jailbreak man stress | man -l -")]
pub struct Flags {
    /// The command to describe [default: the list of commands]
    command: Option<String>,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        let mut all = Command::command().disable_help_subcommand(true);
        all.build();
        let command = match &self.command {
            Some(name) => all.find_subcommand(name).with_context(|| {
                format!("there is no command {name:?}; `jailbreak --help` lists them")
            })?,
            None => &all,
        };
        let mut page = Vec::new();
        Man::new(command.clone())
            .source(concat!("jailbreak ", env!("CARGO_PKG_VERSION")))
            .render(&mut page)?;
        terminal::say(String::from_utf8_lossy(&page))?;
        Ok(Exit::Success)
    }
}
