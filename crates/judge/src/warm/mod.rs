//! Warm starts: quicker ways to start a program that runs many times.
//!
//! | Language     | Warm start                                         |
//! |--------------|----------------------------------------------------|
//! | C, C++       | The same object file, linked statically            |
//! | Python       | A fork of an interpreter that has compiled it      |
//! | Java, Kotlin | A new class loader in a JVM that is kept running   |
//!
//! Each gives a second [`Executable`], which a [`Judge`] runs like any other.
//! It nearly always behaves as the first does. Making sure of that, and choosing
//! between the two, is up to the caller.

use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use crate::build::COMPILER_LIMITS;
use crate::scratch::Scratch;
use crate::{
    Cache, Error, Executable, Instrumentation, Judge, Language, SourceFile, Start, Termination,
};

const FORK_SERVER: &str = include_str!("fork_server.py");
const JVM_SERVER: &str = include_str!("JvmServer.java");
const JVM_SERVER_CLASS: &str = "JvmServer";

/// Without this, an exception that the library has thrown in many earlier runs
/// would have no stack trace.
const KEEP_STACK_TRACES: &str = "-XX:-OmitStackTraceInFastThrow";

/// Each run has new classes, so the optimising compiler would work without end, and
/// take a tenth of the time.
const QUICK_COMPILER_ONLY: &str = "-XX:TieredStopAtLevel=1";

/// All the forks of one interpreter hash strings alike, so a new one takes over
/// after this many runs.
const RUNS_OF_AN_INTERPRETER: u32 = 500;

/// How to make the warm form of a program. Paths are relative to its folder.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) enum WarmRecipe {
    /// `linker` lacks only the path of its output.
    StaticLink { linker: Vec<OsString> },
    Fork {
        interpreter: Vec<OsString>,
        script: OsString,
    },
    /// The two together are the ordinary command.
    Jvm {
        jvm: Vec<OsString>,
        program: Vec<OsString>,
    },
}

/// A process that stays, and that runs the program once for each order.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Serving {
    pub most_runs: u32,
}

impl Executable {
    /// How many ordinary starts cost about as much as making the warm form. `None`
    /// if it has none.
    pub fn starts_to_repay_warming(&self) -> Option<u32> {
        Some(match self.warm_recipe()? {
            WarmRecipe::StaticLink { .. } => 100,
            WarmRecipe::Fork { .. } => 2,
            WarmRecipe::Jvm { .. } => 4,
        })
    }

    /// Only Linux shows every process that a run leaves behind in a server.
    fn warm_recipe(&self) -> Option<&WarmRecipe> {
        self.warm_recipe
            .as_deref()
            .filter(|_| cfg!(target_os = "linux"))
    }

    /// Its warm form. `None` if that cannot be made, which is no fault of the
    /// program's.
    pub fn warmed(
        &self,
        cache: Option<&Cache>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Self>, Error> {
        let made = match self.warm_recipe() {
            None => return Ok(None),
            Some(WarmRecipe::StaticLink { linker }) => self.linked_statically(linker, cancelled),
            Some(WarmRecipe::Fork {
                interpreter,
                script,
            }) => self.forked(interpreter, script).map(Some),
            Some(WarmRecipe::Jvm { jvm, program }) => {
                jvm_server(cache, cancelled).map(|server| Some(self.in_jvm(jvm, program, server?)))
            }
        };
        match made {
            Err(Error::Cancelled) => Err(Error::Cancelled),
            other => Ok(other.ok().flatten()),
        }
    }

    /// Whether a process of it stays with the [`Judge`] between runs.
    pub fn is_server(&self) -> bool {
        self.serving.is_some()
    }

    /// Whether its warm form would fail as it does. What undefined behaviour does
    /// depends on how a program is linked.
    pub fn fails_alike_when_warm(&self) -> bool {
        !matches!(self.warm_recipe(), Some(WarmRecipe::StaticLink { .. }))
    }

    pub(crate) fn start(&self, has_new_server: bool) -> Start {
        match self.warm_folder {
            None => Start::Cold,
            Some(_) if has_new_server => Start::WarmingUp,
            Some(_) => Start::Warm,
        }
    }

    fn linked_statically(
        &self,
        linker: &[OsString],
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Self>, Error> {
        let folder = Scratch::folder()?;
        let binary = OsString::from(folder.path().join("solution"));
        let link = Self {
            environment: self.environment.clone(),
            folder: self.folder.clone(),
            arguments: vec![binary.clone()],
            ..Self::new(linker.into())
        };
        let execution = Judge::default().run(&link, io::empty(), &COMPILER_LIMITS, cancelled)?;
        // The linker warns of functions that need shared libraries after all.
        let is_clean =
            execution.termination == Termination::Finished && execution.errors.is_empty();
        Ok(is_clean.then(|| Self {
            command: vec![binary],
            warm_folder: Some(folder.into()),
            ..self.clone()
        }))
    }

    fn forked(&self, interpreter: &[OsString], script: &OsString) -> Result<Self, Error> {
        let folder = Scratch::folder()?;
        let server = folder.path().join("fork_server.py");
        fs::write(&server, FORK_SERVER)?;
        Ok(Self {
            command: [interpreter, &[server.into(), script.clone()]].concat(),
            serving: Some(Serving {
                most_runs: RUNS_OF_AN_INTERPRETER,
            }),
            warm_folder: Some(folder.into()),
            ..self.clone()
        })
    }

    fn in_jvm(&self, jvm: &[OsString], program: &[OsString], classes: Arc<Scratch>) -> Self {
        let server = [
            KEEP_STACK_TRACES.into(),
            QUICK_COMPILER_ONLY.into(),
            "-cp".into(),
            classes.path().into(),
            JVM_SERVER_CLASS.into(),
        ];
        Self {
            command: [jvm, &server, program].concat(),
            serving: Some(Serving {
                most_runs: u32::MAX,
            }),
            warm_folder: Some(classes),
            ..self.clone()
        }
    }
}

/// The folder with the classes of [`JVM_SERVER`]. Programs share it for as long as
/// any of them lives.
fn jvm_server(
    cache: Option<&Cache>,
    cancelled: &dyn Fn() -> bool,
) -> Result<Option<Arc<Scratch>>, Error> {
    static SHARED: Mutex<Weak<Scratch>> = Mutex::new(Weak::new());
    let mut shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(folder) = shared.upgrade() {
        return Ok(Some(folder));
    }
    let source = SourceFile {
        bytes: JVM_SERVER.into(),
        takes_user_flags: false,
        ..SourceFile::empty(Language::java())
    };
    let built = Executable::build(source.into(), Instrumentation::None, cache, cancelled)?;
    Ok(built
        .folder
        .inspect(|folder| *shared = Arc::downgrade(folder)))
}
