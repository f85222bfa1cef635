//! Building the programs of a problem.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use jailbreak_harness::replay::Invocation;
use jailbreak_harness::{Cache, Cancel, Error, Language, Limits, Program, Result, SourceFile};
use jailbreak_judge::Executable;
use jailbreak_package::problem::{Constants, ProblemParts, ProgramFile};

use crate::text_file::MOST_MEGABYTES;

/// The memory that a reference, a generator, a validator or a checker may use.
const TOOL_MEGABYTES: u64 = 4096;

/// What the user chooses about running a problem's programs.
#[derive(Clone)]
pub struct Settings {
    pub cache: Option<Cache>,
    /// How long one of them may take on one input.
    pub tool_time: Duration,
    /// How long a reference that may be a brute force is given for an input
    /// that a spec has made.
    pub patience: Duration,
}

#[derive(Clone)]
pub(crate) struct Builder {
    pub settings: Settings,
    pub constants: Constants,
    header_folders: Vec<PathBuf>,
}

impl Builder {
    pub fn new(parts: &ProblemParts, settings: Settings) -> Self {
        Self {
            settings,
            constants: parts.constants.clone(),
            header_folders: parts.header_folders.clone(),
        }
    }

    /// A program with the generous limits of a part of the problem.
    pub fn tool(&self, file: &ProgramFile, cancel: Cancel<'_>) -> Result<Program> {
        Ok(self.with_tool_limits(self.program(file, cancel)?))
    }

    pub fn with_tool_limits(&self, mut program: Program) -> Program {
        program.limits = Limits {
            time: self.settings.tool_time,
            megabytes: TOOL_MEGABYTES,
        };
        program.executable.output_megabytes = MOST_MEGABYTES;
        program
    }

    /// A program with the default limits of its language.
    pub fn program(&self, file: &ProgramFile, cancel: Cancel<'_>) -> Result<Program> {
        let built = match self.in_language(&file.path, file.language, cancel) {
            Err(error) if error.is_missing_toolchain() && file.language.is_some() => {
                self.in_language(&file.path, None, cancel)
            }
            other => other,
        };
        built.map_err(|error| with_advice(error, file))
    }

    fn in_language(
        &self,
        path: &Path,
        language: Option<&'static Language>,
        cancel: Cancel<'_>,
    ) -> Result<Program> {
        let invocation = Invocation::File(path.into());
        if let Some(executable) = Executable::from_scripts(path, cancel.0)? {
            return Ok(Program::new(invocation, executable));
        }
        let Some(mut source) = SourceFile::read(path, language)? else {
            let executable = Executable::from_file(path).map_err(|error| match error {
                _ if path.is_file() => not_supported(path, "an unknown language"),
                other => other.into(),
            })?;
            return Ok(Program::new(invocation, executable));
        };
        if asks_for_python_2(&source) {
            return Err(not_supported(path, "Python 2"));
        }
        source.header_folders.clone_from(&self.header_folders);
        if let Ok(text) = str::from_utf8(&source.bytes) {
            source.bytes = self.constants.substitute(text).into();
        }
        Program::from_source(Arc::new(source), self.settings.cache.as_ref(), cancel)
    }
}

fn asks_for_python_2(source: &SourceFile) -> bool {
    source
        .line(1)
        .is_some_and(|line| line.text.starts_with("#!") && line.text.contains("python2"))
}

fn not_supported(path: &Path, language: &'static str) -> Error {
    Error::Judge(jailbreak_judge::Error::UnsupportedLanguage {
        path: path.display().to_string(),
        language,
    })
}

/// Replaces a compiler's complaint about `testlib.h` with what to do about it.
fn with_advice(error: Error, file: &ProgramFile) -> Error {
    /// How GCC and Clang say that the header is missing.
    const SIGNS: [&str; 2] = ["testlib.h: No such file", "testlib.h' file not found"];
    match &error {
        Error::Judge(jailbreak_judge::Error::Compile { messages, .. })
            if SIGNS.iter().any(|sign| messages.contains(sign)) =>
        {
            Error::broken(format!(
                "{} needs testlib.h; put a copy beside it, or name a folder \
                 that has one in CPATH",
                file.name()
            ))
        }
        _ => error,
    }
}
