//! Where the files of one of a user's tests are.

use std::path::PathBuf;
use std::sync::OnceLock;

use anyhow::Result;
use jailbreak_files::input;

use super::set::Membership;

/// An input, and the answer files that belong to it.
pub struct TestPaths<C> {
    pub input: PathBuf,
    pub answers: Vec<PathBuf>,
    /// Its place in a set, if it is part of one.
    pub membership: Option<Membership<C>>,
    /// What the input held, if it is a pipe and has been read.
    piped: OnceLock<Vec<u8>>,
}

impl<C> TestPaths<C> {
    pub(super) fn new(input: PathBuf, answers: Vec<PathBuf>) -> Self {
        Self {
            input,
            answers,
            membership: None,
            piped: OnceLock::new(),
        }
    }

    /// Reads the whole input, unless it is over so many `megabytes`. A pipe can
    /// be read only once, so what it gave is kept for later calls.
    pub fn read_input(&self, megabytes: u64) -> Result<Vec<u8>> {
        if let Some(bytes) = self.piped.get() {
            return Ok(bytes.clone());
        }
        let bytes = input::read(&self.input, megabytes)?;
        if !input::can_reopen(&self.input) {
            self.piped.get_or_init(|| bytes.clone());
        }
        Ok(bytes)
    }
}
