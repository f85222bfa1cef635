//! The arguments that name the program under test.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use jailbreak_harness::replay::Invocation;

use super::values::{named_path, refuse_stream};

#[derive(Args)]
#[group(id = "program", multiple = false)]
pub struct ProgramArgs {
    /// Source in C, C++, Rust, Go, Java, Kotlin, Python or JavaScript, or an
    /// executable
    #[arg(value_name = "FILE", value_parser = named_path())]
    file: Option<PathBuf>,
    /// Any other command, which runs with no shell
    #[arg(last = true, value_name = "CMD")]
    command: Vec<OsString>,
}

impl ProgramArgs {
    /// Takes the last of `paths` as the program, if none was named. In
    /// `--input tests my.cpp`, clap gives both paths to `--input`.
    pub fn take_from(&mut self, paths: &mut Vec<PathBuf>) -> Result<()> {
        if self.file.is_some() || !self.command.is_empty() {
            return Ok(());
        }
        ensure!(
            paths.len() > 1,
            "name a program: a source file, an executable, or a command \
             after `--`"
        );
        self.file = paths.pop();
        if let Some(file) = &self.file {
            refuse_stream(file).map_err(anyhow::Error::msg)?;
        }
        Ok(())
    }

    pub fn invocation(&self) -> Invocation {
        match &self.file {
            Some(file) => Invocation::File(file.clone()),
            None => Invocation::Command(self.command.clone()),
        }
    }
}
