//! What a recipe works with: a temporary folder, a copy of the source in it,
//! and a tool to run there.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{fs, io};

use super::messages;
use super::toolchain::Toolchain;
use crate::language::{SEARCH_PATHS, Standard};
use crate::scratch::Scratch;
use crate::{
    Crash, Error, Executable, Execution, Instrumentation, Judge, Limits, SourceFile, Termination,
    obstacle,
};

pub(crate) const COMPILER_LIMITS: Limits = Limits {
    time: Duration::from_secs(120),
    megabytes: 4096,
};

/// A tool's errors are counted and searched, so far more of them is kept than
/// of a program's.
const COMPILER_ERROR_BYTES_KEPT: usize = 8 << 20;

/// The variables that name the temporary folder, on one system or another.
const TEMPORARY_FOLDER_VARIABLES: [&str; 3] = ["TMPDIR", "TMP", "TEMP"];

/// One build in progress.
pub(super) struct Builder<'a> {
    pub source: Arc<SourceFile>,
    pub instrumentation: Instrumentation,
    pub toolchain: Toolchain,
    /// The standard under which the tool last succeeded.
    pub standard: Option<&'static Standard>,
    /// The copy of the snapshot that the tools read.
    pub copy: PathBuf,
    pub cancelled: &'a dyn Fn() -> bool,
    folder: Arc<Scratch>,
    judge: Judge,
}

/// Makes arguments of any mix of strings and paths.
pub(super) fn words<const N: usize>(words: [&dyn AsRef<OsStr>; N]) -> Vec<OsString> {
    words.map(|word| word.as_ref().to_owned()).into()
}

impl<'a> Builder<'a> {
    pub fn new(
        source: Arc<SourceFile>,
        instrumentation: Instrumentation,
        cancelled: &'a dyn Fn() -> bool,
    ) -> Result<Self, Error> {
        let toolchain = Toolchain::find(&source)?;
        let folder = Arc::new(Scratch::folder()?);
        let name = source.path.file_name().unwrap_or_default();
        let copy = folder.path().join(name);
        Ok(Self {
            source,
            instrumentation,
            toolchain,
            standard: None,
            copy,
            cancelled,
            folder,
            judge: Judge::default(),
        })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// The folder, which stays for as long as this does.
    pub fn into_folder(self) -> Arc<Scratch> {
        self.folder
    }

    /// The path of a file in the build folder.
    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder().join(name)
    }

    pub fn write_copy(&self) -> io::Result<()> {
        fs::write(&self.copy, &self.source.bytes)
    }

    /// Gives the copy another name, for a tool that cares about it.
    pub fn rename_copy(&mut self, name: &str) -> io::Result<()> {
        let source = self.source.clone();
        self.replace_copy(name, &source.bytes)
    }

    /// Gives the copy another name and other contents.
    pub fn replace_copy(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        fs::remove_file(&self.copy)?;
        self.copy = self.path(name);
        fs::write(&self.copy, bytes)
    }

    /// The absolute paths of the other files to compile with the source.
    pub fn companions(&self) -> io::Result<Vec<OsString>> {
        let companions = self.source.companions().iter();
        companions
            .map(|path| std::path::absolute(path).map(OsString::from))
            .collect()
    }

    /// Puts copies of the companions around that of the source, for a tool
    /// that looks for them there. Returns their paths.
    pub fn copy_companions(&self) -> io::Result<Vec<OsString>> {
        let home = self.source.path.parent().unwrap_or(Path::new(""));
        let mut copies = Vec::new();
        for companion in self.source.companions() {
            if let Ok(relative) = companion.strip_prefix(home) {
                let copy = self.path(relative);
                fs::create_dir_all(copy.parent().unwrap_or(self.folder()))?;
                fs::copy(companion, &copy)?;
                copies.push(copy.into());
            }
        }
        Ok(copies)
    }

    /// A command that runs in the build folder and keeps its temporary files
    /// there.
    pub fn in_folder(&self, command: Vec<OsString>) -> Executable {
        let environment =
            TEMPORARY_FOLDER_VARIABLES.map(|name| (name.into(), self.folder().into()));
        Executable {
            environment: environment.into(),
            folder: Some(self.folder.clone()),
            ..Executable::new(command)
        }
    }

    /// What the tool prints when it is given only `flag`.
    pub fn query_tool(&mut self, flag: &str) -> Result<String, Error> {
        let tool = Executable::new(self.toolchain.command(None, &[flag.into()]));
        Ok(self.execute(&tool)?.output.text().into())
    }

    /// Runs the tool under each standard in turn, and returns what it printed.
    /// If none compiles, the errors are those of the standard with the fewest,
    /// which is the one that the source is written in.
    pub fn run_tool(&mut self, arguments: &[OsString]) -> Result<String, Error> {
        let mut failures = Vec::new();
        for standard in self.standards_to_try() {
            let tool = self.tool(standard, arguments);
            let execution = self.execute(&tool)?;
            match execution.termination {
                Termination::Finished => {
                    self.standard = standard;
                    return Ok(execution.output.text().into());
                }
                Termination::Crashed(crash) => {
                    failures.push(self.complaint(&crash, execution.errors)?);
                }
                _ => return Err(self.over_limits()),
            }
        }
        let printed = failures
            .into_iter()
            .min_by_key(|printed| messages::count_errors(printed))
            .unwrap_or_default();
        Err(messages::compile_error(&printed, &self.source, &self.copy))
    }

    fn standards_to_try(&self) -> Vec<Option<&'static Standard>> {
        let mut standards = self.toolchain.standards(self.source.language);
        if let Some(known) = &self.source.standard {
            standards.retain(|standard| standard.is_none_or(|standard| standard.flag == known));
        }
        standards
    }

    fn tool(&self, standard: Option<&Standard>, arguments: &[OsString]) -> Executable {
        let command = self.toolchain.command(standard, arguments);
        // Its messages are read, so they must be in English.
        let mut tool = self.in_folder(command).with_variable("LANGUAGE", "en");
        tool.compiles = Some(self.source.clone());
        tool.error_bytes_kept = COMPILER_ERROR_BYTES_KEPT;
        if self.toolchain.has_flags() {
            // The user's flags may hold paths relative to the current folder.
            tool.folder = None;
        }
        if !self.source.takes_user_flags {
            for name in SEARCH_PATHS {
                tool = tool.with_variable(name, "");
            }
        }
        tool
    }

    fn execute(&mut self, tool: &Executable) -> Result<Execution, Error> {
        self.judge
            .run(tool, io::empty(), &COMPILER_LIMITS, self.cancelled)
    }

    /// What a tool that failed has to say of the source. It is an error if the
    /// source is not why it failed.
    fn complaint(&self, crash: &Crash, errors: String) -> Result<String, Error> {
        if let Some(reason) = obstacle::in_compilation(&errors, &self.source) {
            Err(Error::Obstacle(reason))
        } else if errors.trim().is_empty() {
            Ok(crash.to_string())
        } else {
            Ok(errors)
        }
    }

    fn over_limits(&self) -> Error {
        let Limits { time, megabytes } = COMPILER_LIMITS;
        let cause = format!("the compiler did not finish within {time:?} and {megabytes} MB");
        Error::refused(&self.source.path, cause)
    }
}
