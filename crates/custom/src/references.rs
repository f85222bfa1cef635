//! The right solutions of a problem, each built and tried when it is first
//! needed.

use std::collections::VecDeque;
use std::sync::Arc;

use jailbreak_harness::{Error, Lock, Program, Result};
use jailbreak_package::problem::ProgramFile;

pub(crate) struct References(Lock<State>);

struct State {
    untried: VecDeque<ProgramFile>,
    usable: Vec<(ProgramFile, Arc<Program>)>,
    /// Why each of the others is of no use.
    refused: Vec<Arc<Error>>,
}

impl References {
    pub fn new(files: &[ProgramFile]) -> Self {
        Self(Lock::new(State {
            untried: files.iter().cloned().collect(),
            usable: Vec::new(),
            refused: Vec::new(),
        }))
    }

    /// The usable reference with this `index`, if there are so many. `prepare`
    /// builds and tries one.
    pub fn get(
        &self,
        index: usize,
        prepare: impl Fn(&ProgramFile) -> Result<Program>,
    ) -> Result<Option<Arc<Program>>> {
        let mut state = self.0.lock();
        while state.usable.len() <= index {
            let Some(file) = state.untried.front().cloned() else {
                return Ok(None);
            };
            match prepare(&file) {
                Ok(program) => state.usable.push((file, Arc::new(program))),
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(error) => state.refused.push(Arc::new(error)),
            }
            state.untried.pop_front();
        }
        Ok(Some(state.usable[index].1.clone()))
    }

    /// The files of those that have been found usable so far.
    pub fn usable_files(&self) -> Vec<ProgramFile> {
        self.0
            .lock()
            .usable
            .iter()
            .map(|(file, _)| file.clone())
            .collect()
    }

    /// The errors of those that were tried and cannot be used.
    pub fn refused(&self) -> Vec<Arc<Error>> {
        self.0.lock().refused.clone()
    }
}
