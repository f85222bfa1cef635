//! What one run gives a program, in whichever form that is started.

use std::ffi::OsString;

use jailbreak_judge::{Content, Error, Executable, Execution, Judge, Limits, Stack};

use crate::cancel::Cancel;
use crate::pool::Pool;

#[derive(Clone, Copy)]
pub(crate) struct Launch<'a> {
    pub input: &'a Content,
    pub arguments: &'a [OsString],
    /// An environment variable, and its value.
    pub variable: Option<(&'a str, &'a str)>,
    pub limits: Limits,
    pub output_megabytes: u64,
    /// `None` if it may take all of the memory.
    pub stack: Option<Stack>,
    pub cancel: Cancel<'a>,
}

impl Launch<'_> {
    pub fn on(&self, judge: &mut Judge, program: &Executable) -> Result<Execution, Error> {
        let mut program = program
            .clone()
            .with_arguments(self.arguments)
            .with_output_limit(self.output_megabytes);
        if let Some(stack) = self.stack {
            program = program.with_stack(stack);
        }
        if let Some((name, value)) = self.variable {
            program = program.with_variable(name, value);
        }
        judge.run(&program, self.input.open()?, &self.limits, self.cancel.0)
    }
}

/// A judge for each thread that is running a program.
#[derive(Debug, Default)]
pub(crate) struct Judges(Pool<Judge>);

impl Judges {
    pub fn run(&self, program: &Executable, launch: &Launch<'_>) -> Result<Execution, Error> {
        self.0
            .with(Judge::default, |judge| launch.on(judge, program))
    }
}
