//! The second build of a C or C++ program, with sanitizers and library
//! assertions.

use std::cell::OnceCell;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use jailbreak_judge::{Cache, Executable, Limits, SourceFile};

use crate::cancel::Cancel;
use crate::error::Result;
use crate::program::Program;
use crate::replay::Invocation;

const CANCEL_CHECK_PERIOD: Duration = Duration::from_millis(20);

/// The build is slow, so it runs in the background until it is needed. Dropping
/// this stops it.
pub struct SanitizerBuild {
    /// The build goes on for as long as this lives.
    wanted: Option<Arc<()>>,
    result: Receiver<Result<Option<Executable>, jailbreak_judge::Error>>,
    invocation: Invocation,
    program: OnceCell<Option<Program>>,
}

impl SanitizerBuild {
    /// These only stop a runaway, and are never a verdict.
    pub const LIMITS: Limits = Limits {
        time: Duration::from_secs(20),
        megabytes: 2048,
    };

    /// Starts the build. `None` if the language has no sanitizers.
    pub fn start(source: Arc<SourceFile>, cache: Option<Cache>) -> Result<Option<Self>> {
        if !source.language.has_sanitizers {
            return Ok(None);
        }
        let invocation = Invocation::File(source.path.clone());
        let wanted = Arc::new(());
        let owner = Arc::downgrade(&wanted);
        let (sender, result) = mpsc::channel();
        // It has a pool of its own, since it would block one of the threads
        // that run tests.
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
        pool.spawn(move || {
            let built =
                Executable::with_sanitizers(&source, cache.as_ref(), &|| owner.strong_count() == 0);
            _ = sender.send(built);
        });
        Ok(Some(Self {
            wanted: Some(wanted),
            result,
            invocation,
            program: OnceCell::new(),
        }))
    }

    /// Waits for the program. `None` if the compiler cannot make it.
    pub fn wait(&self, cancel: Cancel<'_>) -> Result<Option<&Program>> {
        let executable = loop {
            match self.result.recv_timeout(CANCEL_CHECK_PERIOD) {
                Ok(built) => break built?,
                Err(RecvTimeoutError::Timeout) => cancel.check()?,
                // An earlier call has taken the result.
                Err(RecvTimeoutError::Disconnected) => break None,
            }
        };
        let program = self.program.get_or_init(|| {
            let mut program = Program::new(self.invocation.clone(), executable?);
            program.limits = Self::LIMITS;
            Some(program)
        });
        Ok(program.as_ref())
    }
}

impl Drop for SanitizerBuild {
    /// Waits until the compiler and its temporary files are gone.
    fn drop(&mut self) {
        drop(self.wanted.take());
        _ = self.result.recv();
    }
}
