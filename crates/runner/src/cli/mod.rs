//! The command line. Each command has a module, with its `Flags` and a function
//! `execute` that runs its steps.

mod command;
mod compare;
mod completions;
mod dataset;
mod exit;
mod flags;
mod generate;
mod grade;
mod hunt;
mod infer;
mod judge;
mod man;
mod markdown;
mod merge;
mod other_problem;
mod report;
mod run;
mod solve;
mod stress;
mod terminal;
mod test_set;
mod validate;

use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;
use jailbreak_batch::interrupt;
use jailbreak_judge::scratch;

use self::command::Command;
use self::exit::Exit;
use crate::signals;

/// The whole of the `jailbreak` binary. It is public only so that the binary
/// can call it.
pub fn command_line() -> ExitCode {
    if let Some(code) = jailbreak_judge::serve_if_launcher() {
        return code;
    }
    let result = execute_interruptibly(Command::parse());
    if interrupt::is_raised() {
        scratch::remove_all_and_exit(signals::EXIT_STATUS);
    }
    exit::conclude(result)
}

fn execute_interruptibly(command: Command) -> Result<Exit> {
    signals::install()?;
    if !command.only_streams() {
        signals::defer(terminal::progress::tick)?;
    }
    command.execute()
}
