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
    after_help = AFTER_HELP
)]
pub enum Command {
    Run(run::Flags),
    Solve(solve::Flags),
    Validate(validate::Flags),
    Gen(generate::Flags),
    Stress(Box<stress::Flags>),
    Infer(infer::Flags),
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
        for command in Command::command().get_subcommands() {
            for argument in command.get_arguments() {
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
        for command in Command::command().get_subcommands() {
            let after_help = after_help(command);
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
