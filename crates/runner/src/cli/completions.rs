//! `jailbreak completions`: a completion script for a shell.

use anyhow::Result;
use clap::Args;
use clap_complete::Shell;

use crate::cli::exit::Exit;
use crate::cli::terminal;

const AFTER_HELP: &str = "\
Examples:
  jailbreak completions bash > jailbreak.bash
  jailbreak completions fish > ~/.config/fish/completions/jailbreak.fish";

#[derive(Args)]
#[command(after_help = AFTER_HELP)]
pub struct Flags {
    /// The shell
    shell: Shell,
}

/// `root` is the definition of the whole command line.
pub fn execute(flags: &Flags, mut root: clap::Command) -> Result<Exit> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(flags.shell, &mut root, "jailbreak", &mut script);
    terminal::say(String::from_utf8_lossy(&script))?;
    Ok(Exit::Success)
}
