//! The command line. Each command's module holds its flags and its printing,
//! and leaves the work to others.

mod compare;
mod completions;
mod dataset;
mod flags;
mod generate;
mod grade;
mod hunt;
mod judge;
mod man;
mod merge;
mod report;
mod run;
mod solve;
mod stress;
pub mod terminal;
mod validate;

use std::io;
use std::process::ExitCode;

use anyhow::{Result, anyhow};
use clap::Parser;
use jailbreak_harness::text::one_line;
use jailbreak_judge::scratch;

use crate::interrupt;

/// Benchmark and fuzz solutions to the contest problem Jailbreak (BAPC 2013 J,
/// BOJ 9376)
#[derive(Parser)]
#[command(name = "jailbreak", version, max_term_width = 80, after_help = AFTER_HELP)]
enum Command {
    Run(run::Flags),
    Solve(solve::Flags),
    Validate(validate::Flags),
    Gen(generate::Flags),
    Stress(stress::Flags),
    Hunt(hunt::Flags),
    Dataset(dataset::Flags),
    Grade(grade::Flags),
    Judge(judge::Flags),
    Report(report::Flags),
    Compare(compare::Flags),
    Merge(merge::Flags),
    Completions(completions::Flags),
    Man(man::Flags),
}

const AFTER_HELP: &str = "Examples:
  jailbreak run                    check and time the solvers on 10,000 maps
  jailbreak stress my.cpp          find a small input on which my.cpp fails
  jailbreak solve --show maps.txt  draw each map with its escape

Exit status:
  0    the check passed
  1    it found a failure
  2    it could not check or decide
  130  it was interrupted";

/// How a command that did its job ends.
enum Exit {
    Success,
    Finding,
    /// It found nothing, but for each of these reasons that is not a pass.
    Undecided(Vec<String>),
}

impl Exit {
    fn finding_if(condition: bool) -> Self {
        if condition {
            Self::Finding
        } else {
            Self::Success
        }
    }

    /// Turns success into [`Self::Undecided`] if there are any `doubts`. A
    /// finding stands, and they become warnings.
    fn unless(self, doubts: impl IntoIterator<Item = String>) -> Self {
        let doubts: Vec<String> = doubts.into_iter().map(|doubt| one_line(&doubt)).collect();
        if matches!(self, Self::Success) && !doubts.is_empty() {
            return Self::Undecided(doubts);
        }
        doubts.into_iter().for_each(terminal::warn);
        self
    }
}

/// The whole of the `jailbreak` binary. It is public only so that the binary
/// can call it.
pub fn command_line() -> ExitCode {
    if let Some(code) = jailbreak_judge::serve_if_launcher() {
        return code;
    }
    let command = Command::parse();
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match dispatch(command) {
        _ if interrupt::is_raised() => scratch::remove_all_and_exit(crate::signals::EXIT_STATUS),
        Ok(Exit::Success) => 0,
        Ok(Exit::Finding) => 1,
        Ok(Exit::Undecided(doubts)) => {
            for doubt in doubts {
                terminal::error(&anyhow!("cannot decide: {doubt}"));
            }
            2
        }
        Err(error) if is_closed_pipe(&error) => 0,
        Err(error) => {
            terminal::error(&error);
            2
        }
    }
    .into()
}

fn dispatch(command: Command) -> Result<Exit> {
    crate::signals::install()?;
    // A command that only streams has nothing to clean up.
    let only_streams = match &command {
        Command::Gen(flags) => !flags.writes_files(),
        other => matches!(
            other,
            Command::Solve(_) | Command::Validate(_) | Command::Completions(_) | Command::Man(_)
        ),
    };
    if !only_streams {
        crate::signals::defer(terminal::progress::tick)?;
    }
    match command {
        Command::Run(flags) => flags.execute(),
        Command::Solve(flags) => flags.execute(),
        Command::Validate(flags) => flags.execute(),
        Command::Gen(flags) => flags.execute(),
        Command::Stress(flags) => flags.execute(),
        Command::Hunt(flags) => flags.execute(),
        Command::Dataset(flags) => flags.execute(),
        Command::Grade(flags) => flags.execute(),
        Command::Judge(flags) => flags.execute(),
        Command::Report(flags) => flags.execute(),
        Command::Compare(flags) => flags.execute(),
        Command::Merge(flags) => flags.execute(),
        Command::Completions(flags) => flags.execute(),
        Command::Man(flags) => flags.execute(),
    }
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn every_flag_is_under_a_heading() {
        for command in Command::command().get_subcommands() {
            for flag in command
                .get_arguments()
                .filter(|argument| !argument.is_positional())
            {
                assert!(
                    flag.get_help_heading().is_some(),
                    "{} --{}",
                    command.get_name(),
                    flag.get_id()
                );
            }
        }
    }

    /// clap would wrap a long example in the middle of the command, which then
    /// cannot be copied.
    #[test]
    fn no_line_of_help_or_example_is_over_80_columns() {
        let mut all = Command::command();
        all.build();
        for mut command in all.get_subcommands().chain([&all]).cloned() {
            let examples = command
                .get_after_help()
                .map(ToString::to_string)
                .unwrap_or_default();
            let help = format!("{}{}", command.render_help(), command.render_long_help());
            for line in examples
                .lines()
                .filter(|line| line.starts_with(' '))
                .chain(help.lines())
            {
                assert!(line.chars().count() <= 80, "{line}");
            }
        }
    }

    #[test]
    fn every_command_has_examples_in_its_help_and_they_parse() {
        Command::command().debug_assert();
        for command in Command::command().get_subcommands() {
            let help = command.get_after_help().unwrap().to_string();
            let examples: Vec<&str> = help
                .lines()
                .filter_map(|line| line.strip_prefix("  jailbreak "))
                .collect();
            assert!(!examples.is_empty(), "{}", command.get_name());
            for example in examples {
                let words = example
                    .split("  ")
                    .next()
                    .unwrap()
                    .split(' ')
                    .take_while(|word| !["|", ">", "<"].contains(word));
                if let Err(error) = Command::try_parse_from(["jailbreak"].into_iter().chain(words))
                {
                    panic!("{example}: {error}");
                }
            }
        }
    }
}
