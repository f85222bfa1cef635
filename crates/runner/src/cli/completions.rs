//! `jailbreak completions`.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Command, Exit};
use crate::cli::terminal;

/// Print a script that completes jailbreak's commands and flags in a shell
#[derive(Args)]
#[command(after_help = "Examples:
  jailbreak completions bash > jailbreak.bash
  jailbreak completions fish > ~/.config/fish/completions/jailbreak.fish")]
pub struct Flags {
    /// The shell
    shell: Shell,
}

impl Flags {
    pub(super) fn execute(self) -> Result<Exit> {
        // The generator panics if a write fails, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(
            self.shell,
            &mut Command::command(),
            "jailbreak",
            &mut script,
        );
        terminal::say(String::from_utf8_lossy(&script))?;
        Ok(Exit::Success)
    }
}
