//! A program that is ready to run.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use crate::build::Builder;
use crate::language::Language;
use crate::scratch::Scratch;
use crate::source::SourceFile;
use crate::{DefaultLimits, Error, Fingerprint, Limits, SanitizerReport, platform};

/// A command line, and the temporary files that it needs. They go when the last clone is dropped.
#[derive(Clone, Debug)]
pub struct Executable {
    pub(crate) command: Vec<OsString>,
    pub(crate) environment: Vec<(OsString, OsString)>,
    /// Where it runs, if not in the current folder.
    pub(crate) folder: Option<Arc<Scratch>>,
    pub(crate) source: Option<Arc<SourceFile>>,
    /// The user's own files that it runs from. There is no snapshot of those, since they may need their neighbours.
    pub(crate) watched: Vec<Fingerprint>,
    pub(crate) default_limits: DefaultLimits,
    pub instrumentation: Instrumentation,
}

/// The run-time checks that a build has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Instrumentation {
    None,
    /// Those of the C++ library alone, because the compiler has no sanitizers.
    Assertions,
    Sanitizers,
}

impl Executable {
    /// Builds a source file in a temporary folder, or takes an executable as it is.
    pub fn from_file(path: &Path, cancelled: &dyn Fn() -> bool) -> Result<Self, Error> {
        if let Some(source) = SourceFile::read(path)? {
            return Builder::new(source, cancelled)?.build();
        }
        let (watched, mut start) = (vec![Fingerprint::of(path)], Vec::new());
        File::open(path)
            .and_then(|file| file.take(256).read_to_end(&mut start))
            .map_err(|error| Error::unusable(path, error))?;
        if !platform::is_executable(path) {
            return Err(Error::unusable(
                path,
                "this is neither an executable nor a .c, .cpp, .rs, .py or .java file; \
                 for another language, give the command that runs it after `--`",
            ));
        }
        // A wrapper script names the real runtime a line or two further down.
        let default_limits =
            String::from_utf8_lossy(&start).strip_prefix("#!").map_or(DefaultLimits::NONE, |script| {
                DefaultLimits::for_words([OsStr::new(script), path.as_os_str()])
            });
        Ok(Self { watched, default_limits, ..Self::new(vec![std::path::absolute(path)?.into()]) })
    }

    /// A command and its arguments, to run in the current folder with no shell.
    pub fn from_command(command: Vec<OsString>) -> Self {
        // Any other file that the command names may be one that it writes.
        let is_code = |path: &&Path| {
            let is_script = path.extension() == Some("sh".as_ref())
                || DefaultLimits::for_words([path.as_os_str()]) != DefaultLimits::NONE;
            path.is_file() && (is_script || platform::is_executable(path))
        };
        Self {
            watched: command.iter().map(Path::new).filter(is_code).map(Fingerprint::of).collect(),
            default_limits: DefaultLimits::for_words(command.iter().map(OsString::as_os_str)),
            ..Self::new(command)
        }
    }

    pub(crate) fn new(command: Vec<OsString>) -> Self {
        Self {
            command,
            environment: Vec::new(),
            folder: None,
            source: None,
            watched: Vec::new(),
            default_limits: DefaultLimits::NONE,
            instrumentation: Instrumentation::None,
        }
    }

    /// The source that it was built from.
    pub fn source(&self) -> Option<&[u8]> {
        self.source.as_ref().map(|source| &source.bytes[..])
    }

    /// What its language adds to the default limits.
    pub fn default_limits(&self) -> DefaultLimits {
        self.default_limits
    }

    /// Whether `path` is named as the source of a language that can be built.
    pub fn is_source(path: &Path) -> bool {
        Language::of_file(path).is_some()
    }

    /// Whether [`Self::with_sanitizers`] has anything to try: whether this is C or C++ source.
    pub fn supports_sanitizers(path: &Path) -> bool {
        matches!(Language::of_file(path), Some(Language::C | Language::Cpp))
    }

    /// Builds with library assertions and with such sanitizers as the compiler has. `None` if that is not possible.
    pub fn with_sanitizers(path: &Path, cancelled: &dyn Fn() -> bool) -> Result<Option<Self>, Error> {
        let source = SourceFile::read(path)?.filter(|_| Self::supports_sanitizers(path));
        source.map_or(Ok(None), |source| Builder::new(source, cancelled)?.build_with_sanitizers())
    }

    /// What an assertion or a sanitizer said in `errors`, if one did.
    pub fn sanitizer_report(&self, errors: &str) -> Option<SanitizerReport> {
        SanitizerReport::find(
            errors,
            self.source.as_ref().filter(|_| self.instrumentation != Instrumentation::None)?,
        )
    }

    pub(crate) fn command_under(&self, limits: &Limits) -> Vec<OsString> {
        let mut command = self.command.clone();
        if self.source.as_ref().is_some_and(|source| source.language == Language::Java) {
            // The JVM sizes its heap by the machine and its stacks by itself, and refuses a stack over 1 GB.
            let (heap, stack) = (limits.megabytes.max(16), limits.megabytes.min(1024));
            command.splice(1..1, [format!("-Xmx{heap}m").into(), format!("-Xss{stack}m").into()]);
        }
        command
    }
}
