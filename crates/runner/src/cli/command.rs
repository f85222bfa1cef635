//! The list of commands.

use anyhow::Result;
use clap::{CommandFactory, Parser};

use super::exit::Exit;
use super::{
    compare, completions, dataset, generate, grade, hunt, infer, judge, man, merge, report, run,
    solve, stress, validate,
};

const AFTER_HELP: &str = "\
Examples:
  jailbreak run                    check and time the solvers on 10,000 maps
  jailbreak stress my.cpp          find a small input on which my.cpp fails
  jailbreak solve --show maps.txt  draw each map with its escape

Exit status:
  0    the check passed
  1    it found a failure
  2    it could not check or decide
  130  it was interrupted";

/// Benchmark and fuzz solutions to the contest problem Jailbreak (BAPC 2013 J,
/// BOJ 9376)
#[derive(Parser)]
#[command(
    name = "jailbreak",
    version,
    max_term_width = 80,
    after_help = AFTER_HELP,
    // Defining the flags of every command takes as long as solving a hundred maps.
    defer = true
)]
pub enum Command {
    /// Generate maps, solve them in parallel, cross-check the answers and time
    /// every solve; or time programs for another problem
    Run(run::Flags),
    /// Print the fewest doors to open for each map, one answer a line
    Solve(solve::Flags),
    /// Check that files are exactly what the contest allows, and list every
    /// violation
    Validate(validate::Flags),
    /// Print generated maps, or inputs of another problem, or write them to files
    /// with their answers
    Gen(generate::Flags),
    /// Find an input on which a solution fails, shrink it, and explain why
    Stress(Box<stress::Flags>),
    /// Print the spec that fits some example inputs
    Infer(infer::Flags),
    /// Search for the legal input on which a program or a built-in solver is
    /// slowest
    Hunt(hunt::Flags),
    /// Write test data that wrong solutions do not pass
    Dataset(dataset::Flags),
    /// Show which known faults a test set catches, which it misses, and what it
    /// covers
    Grade(grade::Flags),
    /// Run every program on every test, and show the verdicts, times and marks
    Judge(judge::Flags),
    /// Build a saved run's report.html again, or chart the history of several runs
    Report(report::Flags),
    /// Compare two runs case by case, and fail if a solver or a program got slower
    /// or an answer changed
    Compare(compare::Flags),
    /// Join the shards of a run into one run
    Merge(merge::Flags),
    /// Print a script that completes jailbreak's commands and flags in a shell
    Completions(completions::Flags),
    /// Print a manual page, in roff
    Man(man::Flags),
}

impl Command {
    /// Whether the command only reads and prints, so that it has nothing to
    /// clean up if it is interrupted.
    pub fn only_streams(&self) -> bool {
        match self {
            Self::Solve(_) | Self::Validate(_) | Self::Completions(_) | Self::Man(_) => true,
            Self::Gen(flags) => !flags.writes_files() && !flags.source.is_given(),
            _ => false,
        }
    }

    pub fn execute(self) -> Result<Exit> {
        match self {
            Self::Run(flags) => run::execute(&flags),
            Self::Solve(flags) => solve::execute(&flags),
            Self::Validate(flags) => validate::execute(&flags),
            Self::Gen(flags) => generate::execute(&flags),
            Self::Stress(flags) => stress::execute(*flags),
            Self::Infer(flags) => infer::execute(&flags),
            Self::Hunt(flags) => hunt::execute(&flags),
            Self::Dataset(flags) => dataset::execute(&flags),
            Self::Grade(flags) => grade::execute(&flags),
            Self::Judge(flags) => judge::execute(flags),
            Self::Report(flags) => report::execute(&flags),
            Self::Compare(flags) => compare::execute(&flags),
            Self::Merge(flags) => merge::execute(&flags),
            Self::Completions(flags) => completions::execute(&flags, Self::command()),
            Self::Man(flags) => man::execute(&flags, Self::command()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The commands, with their flags defined.
    fn commands() -> Vec<clap::Command> {
        let mut root = Command::command().disable_help_subcommand(true);
        root.build();
        root.get_subcommands().cloned().collect()
    }

    fn after_help(command: &clap::Command) -> String {
        let text = command.get_after_help();
        text.map(ToString::to_string).unwrap_or_default()
    }

    /// The words of an example, without its explanation and its redirections.
    fn arguments(example: &str) -> impl Iterator<Item = &str> {
        let shell_command = example.trim_start().split("  ").next().unwrap();
        let words = shell_command.split(' ');
        words.take_while(|word| !["|", ">", "<"].contains(word))
    }

    #[test]
    fn every_flag_is_under_a_heading() {
        for command in commands() {
            let arguments = command.get_arguments();
            for argument in arguments.filter(|argument| argument.get_id() != "help") {
                assert!(
                    argument.is_positional() || argument.get_help_heading().is_some(),
                    "{} --{}",
                    command.get_name(),
                    argument.get_id()
                );
            }
        }
    }

    /// clap would wrap a long example in the middle of the command, which then
    /// cannot be copied.
    #[test]
    fn no_line_of_help_or_example_is_over_80_columns() {
        let mut root = Command::command();
        root.build();
        for mut command in root.get_subcommands().chain([&root]).cloned() {
            let after_help = after_help(&command);
            let examples = after_help.lines().filter(|line| line.starts_with(' '));
            let help = format!("{}{}", command.render_help(), command.render_long_help());
            for line in examples.chain(help.lines()) {
                assert!(line.chars().count() <= 80, "{line}");
            }
        }
    }

    #[test]
    fn every_command_has_examples_in_its_help_and_they_parse() {
        Command::command().debug_assert();
        for command in commands() {
            let after_help = after_help(&command);
            let examples: Vec<&str> = after_help
                .lines()
                .filter(|line| line.starts_with("  jailbreak "))
                .collect();
            assert!(!examples.is_empty(), "{}", command.get_name());
            for example in examples {
                if let Err(error) = Command::try_parse_from(arguments(example)) {
                    panic!("{example}: {error}");
                }
            }
        }
    }
}
