//! Shell commands that reproduce a finding: for PowerShell on Windows, and for
//! a POSIX shell elsewhere.

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Path, PathBuf};

use jailbreak_judge::Limits;
use os_display::Quotable;

use crate::test::Test;
use crate::text::one_line;

#[derive(Clone, Debug)]
pub enum Invocation {
    File(PathBuf),
    Command(Vec<OsString>),
}

impl Invocation {
    pub fn name(&self) -> String {
        match self {
            Self::File(path) => one_line(&path.to_string_lossy()),
            Self::Command(words) => command_line(words),
        }
    }
}

/// A `jailbreak` command, which prints in a form that can be pasted into a
/// shell.
#[must_use]
pub struct Replay {
    words: Vec<OsString>,
    /// What follows `--`.
    command: Vec<OsString>,
    variables: Vec<(&'static str, OsString)>,
}

impl Replay {
    /// `jailbreak SUBCOMMAND`.
    pub fn new(subcommand: &str) -> Self {
        Self {
            words: vec!["jailbreak".into(), subcommand.into()],
            command: Vec::new(),
            variables: Vec::new(),
        }
    }

    pub fn program(mut self, program: &Invocation) -> Self {
        match program {
            Invocation::File(path) => self.words.push(operand(path.as_ref())),
            Invocation::Command(words) => self.command = [&["--".into()], &words[..]].concat(),
        }
        self
    }

    /// Adds `--NAME VALUE` for each of `values`.
    pub fn flag(mut self, name: &str, values: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        for value in values {
            self.words.push(format!("--{name}").into());
            self.words.push(operand(value.as_ref()));
        }
        self
    }

    /// Adds words that [`Self::arguments`] gave.
    pub fn with_arguments(mut self, arguments: &[String]) -> Self {
        self.words.extend(arguments.iter().map(OsString::from));
        self
    }

    /// The words after the subcommand, for saving.
    pub fn arguments(&self) -> Vec<String> {
        let arguments = self.words.iter().skip(2);
        arguments
            .map(|word| word.to_string_lossy().into())
            .collect()
    }

    /// A POSIX shell can set these for one command, so they may be gone by the
    /// time that this one runs.
    pub fn variables(mut self, variables: Vec<(&'static str, OsString)>) -> Self {
        for variable in variables {
            if !cfg!(windows) && !self.variables.contains(&variable) {
                self.variables.push(variable);
            }
        }
        self
    }

    /// The whole line. `adapt` may change the part that starts with
    /// `jailbreak`.
    pub fn to_line(&self, adapt: fn(String) -> String) -> String {
        let settings = self
            .variables
            .iter()
            .map(|(name, value)| format!("{name}={}", value.maybe_quote()));
        let command = adapt(command_line(self.words.iter().chain(&self.command)));
        settings.chain([command]).collect::<Vec<_>>().join(" ")
    }

    pub fn limits(self, limits: Option<Limits>) -> Self {
        let Some(Limits { time, megabytes }) = limits else {
            return self;
        };
        self.flag("time-limit", [time.as_secs_f64().to_string()])
            .flag("memory-limit", [megabytes.to_string()])
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_line(std::convert::identity))
    }
}

/// A path in a form that cannot be taken for a flag.
pub fn operand(path: &OsStr) -> OsString {
    if path.as_encoded_bytes().starts_with(b"-") {
        Path::new(".").join(path).into()
    } else {
        path.into()
    }
}

/// `words`, each quoted if the shell needs that, with spaces between them.
pub fn command_line(words: impl IntoIterator<Item = impl AsRef<OsStr>>) -> String {
    words
        .into_iter()
        .map(|word| word.as_ref().maybe_quote().to_string())
        .collect::<Vec<_>>()
        .join(" ")
}

/// The start of a command that runs the program at `path`.
pub fn program_word(path: &Path) -> String {
    // Without `&`, PowerShell takes a quoted path for a string.
    let call = if cfg!(windows) { "& " } else { "" };
    format!("{call}{}", path.maybe_quote())
}

/// A command that runs the [`command_line`] `command` with an environment
/// variable set for it alone.
pub fn with_variable(name: &str, value: u64, command: &str) -> String {
    if cfg!(windows) {
        // Without `&`, PowerShell takes a quoted path for a string.
        format!("$env:{name}={value}; & {command}; $env:{name}=$null")
    } else {
        format!("{name}={value} {command}")
    }
}

/// A command that prints the input of `test`.
pub fn print_command(test: &dyn Test) -> String {
    let content = test.input();
    let input = content.text();
    if cfg!(windows) {
        format!("echo '{}'", input.trim_end().replace('\n', "' '"))
    } else {
        format!("printf '{}'", input.replace('\n', r"\n"))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn names_become_neither_shell_commands_nor_flags() {
        assert_eq!(
            command_line(["a/b.cpp", "", "$(x) y", "it's `x`"]),
            r"a/b.cpp '' '$(x) y' 'it'\''s `x`'"
        );
        let replay = Replay::new("stress")
            .program(&Invocation::File("-a.c".into()))
            .flag("input", ["in put"]);
        assert_eq!(
            replay.to_string(),
            "jailbreak stress ./-a.c --input 'in put'"
        );
    }
}
