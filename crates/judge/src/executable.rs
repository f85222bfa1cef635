//! A program that is ready to run.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::build::Builder;
use crate::language::Language;
use crate::scratch::Scratch;
use crate::{DefaultLimits, Error, Limits, SanitizerReport, platform};

/// A command line, and the temporary files that it needs. They go when the last clone is dropped.
#[derive(Clone, Debug)]
pub struct Executable {
    pub(crate) command: Vec<OsString>,
    pub(crate) environment: Vec<(OsString, OsString)>,
    /// Where it runs, if not in the current folder.
    pub(crate) folder: Option<Arc<Scratch>>,
    pub(crate) source: Option<(Language, PathBuf)>,
    pub(crate) default_limits: DefaultLimits,
    pub(crate) has_sanitizers: bool,
}

impl Executable {
    /// Builds a source file in a temporary folder, or takes an executable as it is.
    pub fn from_file(path: &Path, cancelled: &dyn Fn() -> bool) -> Result<Self, Error> {
        let unusable = |cause: String| Error::Unusable { path: path.display().to_string(), cause };
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(256).read_to_end(&mut start))
            .map_err(|error| unusable(error.to_string()))?;
        if let Some(language) = Language::of_file(path) {
            return Builder::new(path, language, cancelled)?.build();
        }
        if !platform::is_executable(path) {
            return Err(unusable(
                "this is neither an executable nor a .c, .cpp, .rs, .py or .java file; \
                 for another language, give the command that runs it after `--`"
                    .into(),
            ));
        }
        let mut program = Self::from_command(vec![std::path::absolute(path)?.into()]);
        if let Some(interpreter) = String::from_utf8_lossy(&start).strip_prefix("#!") {
            // A wrapper script names the real runtime a line or two further down.
            program.default_limits = DefaultLimits::for_words([OsStr::new(interpreter), path.as_os_str()]);
        } else {
            program.default_limits = DefaultLimits::NONE;
        }
        Ok(program)
    }

    /// A command and its arguments, to run in the current folder with no shell.
    pub fn from_command(command: Vec<OsString>) -> Self {
        let default_limits = DefaultLimits::for_words(command.iter().map(OsString::as_os_str));
        Self {
            command,
            environment: Vec::new(),
            folder: None,
            source: None,
            default_limits,
            has_sanitizers: false,
        }
    }

    /// What its language adds to the default limits.
    pub fn default_limits(&self) -> DefaultLimits {
        self.default_limits
    }

    /// Whether [`Self::with_sanitizers`] has anything to try: whether this is C or C++ source.
    pub fn supports_sanitizers(path: &Path) -> bool {
        matches!(Language::of_file(path), Some(Language::C | Language::Cpp))
    }

    /// Builds with library assertions and with such sanitizers as the compiler has. `None` if that is not possible.
    pub fn with_sanitizers(path: &Path, cancelled: &dyn Fn() -> bool) -> Result<Option<Self>, Error> {
        match Language::of_file(path).filter(|_| Self::supports_sanitizers(path)) {
            Some(language) => Builder::new(path, language, cancelled)?.build_with_sanitizers(),
            None => Ok(None),
        }
    }

    /// What an assertion or a sanitizer said in `errors`, if one did.
    pub fn sanitizer_report(&self, errors: &str) -> Option<SanitizerReport> {
        SanitizerReport::find(errors, &self.source.as_ref().filter(|_| self.has_sanitizers)?.1)
    }

    pub(crate) fn command_under(&self, limits: &Limits) -> Vec<OsString> {
        let mut command = self.command.clone();
        if matches!(self.source, Some((Language::Java, _))) {
            // The JVM sizes its heap by the machine and its stacks by itself, and refuses a stack over 1 GB.
            let (heap, stack) = (limits.megabytes.max(16), limits.megabytes.min(1024));
            command.splice(1..1, [format!("-Xmx{heap}m").into(), format!("-Xss{stack}m").into()]);
        }
        command
    }
}
