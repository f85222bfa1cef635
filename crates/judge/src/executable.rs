//! A program that is ready to run. [`crate::build`] makes one from source.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::scratch::Scratch;
use crate::stack::StackSize;
use crate::warm::{Serving, WarmRecipe};
use crate::{
    Crash, DefaultLimits, Error, ErrorKind, ErrorReport, Execution, Fingerprint, Instrumentation,
    Language, Limits, SourceFile, Stack, Termination, platform,
};

/// The bytes of a script that are searched for the name of its runtime. A
/// wrapper script names the real one a line or two below the `#!`.
const SCRIPT_START: u64 = 256;

/// How much of the start of standard error is usually kept.
const ERROR_BYTES_KEPT: usize = 8 << 10;

/// A command line, and the temporary files that it needs. They go when the last
/// clone is dropped.
#[derive(Clone, Debug)]
pub struct Executable {
    pub(crate) command: Vec<OsString>,
    pub(crate) environment: Vec<(OsString, OsString)>,
    /// What one run adds to the command and to the environment.
    pub(crate) arguments: Vec<OsString>,
    pub(crate) variables: Vec<(String, String)>,
    pub(crate) warm_recipe: Option<Arc<WarmRecipe>>,
    /// If it is a warm form, the files that only that needs.
    pub(crate) warm_folder: Option<Arc<Scratch>>,
    /// It has this if its command starts a server.
    pub(crate) serving: Option<Serving>,
    /// Where it runs, if not in the current folder.
    pub(crate) folder: Option<Arc<Scratch>>,
    pub(crate) source: Option<Arc<SourceFile>>,
    /// If it is a compiler, the source that it reads.
    pub(crate) compiles: Option<Arc<SourceFile>>,
    /// The name under which error reports refer to the source.
    pub source_name: String,
    /// The user's own files that it runs from. There is no snapshot of those,
    /// since they may need their neighbours.
    pub(crate) watched: Vec<Fingerprint>,
    pub(crate) default_limits: DefaultLimits,
    /// `None` if the stack may take all the memory.
    pub(crate) stack: Option<Stack>,
    /// How much of the start of standard error is kept, besides its end.
    pub(crate) error_bytes_kept: usize,
    /// The limit on its standard output.
    pub output_megabytes: u64,
    /// Whether to count its instructions, where the system can.
    pub counts_instructions: bool,
    pub instrumentation: Instrumentation,
    /// The language of its source, or of the runtime that its command names.
    pub language: Option<&'static Language>,
    /// The user's headers and modules that its source includes or imports.
    pub dependencies: Vec<PathBuf>,
    /// For Java, the class that is run, with its package.
    pub main_class: Option<String>,
    /// What some judges would refuse, though it runs here.
    pub warnings: Vec<String>,
    /// The flag of the standard under which it compiled.
    pub standard: Option<String>,
}

impl Executable {
    /// Takes an executable file as it is.
    pub fn from_file(path: &Path) -> Result<Self, Error> {
        let fingerprint = Fingerprint::read(path);
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(SCRIPT_START).read_to_end(&mut start))
            .map_err(|error| Error::unusable(path, error))?;
        if !platform::is_executable(path) {
            let cause = format!(
                "this is neither an executable nor source ({}); for another \
                 language, give the command that runs it after `--`",
                Language::all_extensions()
            );
            return Err(Error::unusable(path, cause));
        }
        let default_limits = match String::from_utf8_lossy(&start).strip_prefix("#!") {
            Some(script) => DefaultLimits::for_words([OsStr::new(script), path.as_os_str()]),
            None => DefaultLimits::NONE,
        };
        Ok(Self {
            watched: vec![fingerprint],
            default_limits,
            ..Self::new(vec![std::path::absolute(path)?.into()])
        })
    }

    /// A command and its arguments, to run in the current folder with no shell.
    pub fn from_command(command: Vec<OsString>) -> Self {
        // Any other file that the command names may be one that it writes.
        let code = command.iter().map(Path::new).filter(|path| is_code(path));
        let words = command.iter().map(OsString::as_os_str);
        Self {
            watched: code.map(Fingerprint::read).collect(),
            default_limits: DefaultLimits::for_words(words),
            language: Language::of_command(&command),
            ..Self::new(command)
        }
    }

    pub(crate) fn new(command: Vec<OsString>) -> Self {
        Self {
            command,
            environment: Vec::new(),
            arguments: Vec::new(),
            variables: Vec::new(),
            warm_recipe: None,
            warm_folder: None,
            serving: None,
            folder: None,
            source: None,
            compiles: None,
            source_name: String::new(),
            stack: None,
            error_bytes_kept: ERROR_BYTES_KEPT,
            output_megabytes: Limits::OUTPUT_MEGABYTES,
            counts_instructions: false,
            standard: None,
            language: None,
            dependencies: Vec::new(),
            main_class: None,
            warnings: Vec::new(),
            watched: Vec::new(),
            default_limits: DefaultLimits::NONE,
            instrumentation: Instrumentation::None,
        }
    }

    /// The source that it was built from.
    pub fn source(&self) -> Option<&Arc<SourceFile>> {
        self.source.as_ref()
    }

    /// The user's own files that it runs from.
    pub fn watched_files(&self) -> Vec<PathBuf> {
        self.watched.iter().map(|file| file.path.clone()).collect()
    }

    /// What its language adds to the default limits.
    pub fn default_limits(&self) -> DefaultLimits {
        self.default_limits
    }

    /// The same program, with a reduced stack.
    #[must_use]
    pub fn with_stack(self, stack: Stack) -> Self {
        Self {
            stack: Some(stack),
            ..self
        }
    }

    /// The same program, with another limit on its standard output.
    #[must_use]
    pub fn with_output_limit(self, megabytes: u64) -> Self {
        Self {
            output_megabytes: megabytes,
            ..self
        }
    }

    /// The same program, with `arguments` after those that it has.
    #[must_use]
    pub fn with_arguments(mut self, arguments: &[OsString]) -> Self {
        self.arguments.extend_from_slice(arguments);
        self
    }

    /// The same program, with one more environment variable.
    #[must_use]
    pub fn with_variable(mut self, name: &str, value: &str) -> Self {
        self.variables.push((name.into(), value.into()));
        self
    }

    /// What its runtime, an assertion or a sanitizer said as it crashed, or
    /// else what the system said.
    pub fn error_report(&self, execution: &Execution) -> Option<ErrorReport> {
        let Termination::Crashed(crash) = &execution.termination else {
            return None;
        };
        // Before GCC 12, libstdc++ prints a failed assertion on standard
        // output.
        let assertion = execution
            .output
            .text()
            .lines()
            .last()
            .filter(|line| line.contains(": Assertion '"));
        let errors = format!("{}\n{}", assertion.unwrap_or_default(), execution.errors);
        let printed = ErrorReport::find(
            &errors,
            self.instrumentation,
            self.source.as_deref(),
            &self.source_name,
        );
        if printed.is_none() && *crash == Crash::StackOverflow {
            return Some(ErrorReport {
                kind: ErrorKind::StackOverflow,
                message: crash.to_string(),
                line: None,
            });
        }
        printed
    }

    /// Its command line, without the arguments of one run. If it was built for a
    /// runtime, that is told the limits.
    pub(crate) fn command_under(&self, limits: &Limits, stack: StackSize) -> Vec<OsString> {
        let mut command = self.command.clone();
        if let Some(source) = &self.source
            && let Some(runtime) = source.language.runtime
        {
            let flags = runtime.memory_flags(limits, stack);
            command.splice(1..1, flags.map(OsString::from));
        }
        command
    }
}

/// Whether `path` is a script or an executable file.
fn is_code(path: &Path) -> bool {
    let is_script = path.extension() == Some("sh".as_ref())
        || DefaultLimits::for_words([path.as_os_str()]) != DefaultLimits::NONE;
    path.is_file() && (is_script || platform::is_executable(path))
}
