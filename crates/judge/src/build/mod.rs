//! Turning source into a program. Compilers run through a [`Judge`] too, so they are ended as reliably.

mod cached;
mod messages;
pub(crate) mod recipes;
mod toolchain;

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

use self::toolchain::Toolchain;
use crate::scratch::Scratch;
use crate::{Cache, Error, Executable, Execution, Instrumentation, Judge, Limits, SourceFile, Termination};

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(120), megabytes: 4096 };

pub(crate) struct Builder<'a> {
    source: Arc<SourceFile>,
    instrumentation: Instrumentation,
    toolchain: Toolchain,
    /// The flag of the standard under which it compiled.
    standard: Option<String>,
    /// The copy of the snapshot that the tools read.
    copy: PathBuf,
    /// The folder of the original, for its includes and imports.
    home: PathBuf,
    folder: Arc<Scratch>,
    judge: Judge,
    cancelled: &'a dyn Fn() -> bool,
}

/// What a recipe has made. It holds no path of the build folder, so it is valid in any copy of that folder.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Product {
    /// The executable that was built, or `None` if the first of `words` is a runtime.
    binary: Option<PathBuf>,
    words: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    /// The name under which error reports refer to the source.
    source_name: String,
    standard: Option<String>,
    /// Other files that the compiler read.
    dependencies: Vec<PathBuf>,
    /// What a judge would refuse, though it runs here.
    warnings: Vec<String>,
}

impl<'a> Builder<'a> {
    pub fn new(
        source: Arc<SourceFile>,
        instrumentation: Instrumentation,
        cancelled: &'a dyn Fn() -> bool,
    ) -> Result<Self, Error> {
        let toolchain = Toolchain::find(source.language)?;
        let (folder, mut home) = (Arc::new(Scratch::folder()?), std::path::absolute(&source.path)?);
        let copy = folder.path().join(home.file_name().unwrap_or_default());
        home.pop();
        Ok(Self {
            source,
            instrumentation,
            toolchain,
            standard: None,
            copy,
            home,
            folder,
            judge: Judge::default(),
            cancelled,
        })
    }

    pub fn build(mut self, cache: Option<&Cache>) -> Result<Executable, Error> {
        let language = self.source.language;
        let cache = cache.filter(|_| language.is_compiled).map(|cache| (cache, self.key()));
        let restored =
            cache.as_ref().and_then(|(cache, key)| cached::restore(cache, key, self.folder.path()));
        let product = if let Some(product) = restored {
            product
        } else {
            let start = SystemTime::now();
            fs::write(&self.copy, &self.source.bytes)?;
            let product = (language.recipe)(&mut self)?;
            let source_name = self.copy.file_name().unwrap_or_default().to_string_lossy().into();
            let product = Product { source_name, standard: self.standard.take(), ..product };
            if let Some((cache, key)) = &cache {
                cached::save(cache, key, self.folder.path(), &product, start);
            }
            product
        };
        let Product { binary, words, environment, source_name, standard, warnings, .. } = product;
        let command = binary.map(|binary| self.folder.path().join(binary).into()).into_iter().chain(words);
        let mut executable = self.in_folder(command.collect());
        executable.environment.extend(environment);
        Ok(Executable {
            source: Some(self.source),
            source_name,
            standard,
            warnings,
            default_limits: language.limits,
            instrumentation: self.instrumentation,
            ..executable
        })
    }

    /// Everything that the result depends on, but for the files that only the compiler knows of.
    fn key(&self) -> String {
        let (version, recipes) = (env!("CARGO_PKG_VERSION"), recipes::VERSION);
        let SourceFile { path, language, bytes, .. } = &*self.source;
        let (contents, toolchain) = (crate::cache::digest(bytes), self.toolchain.identity());
        let parts = (
            version,
            recipes,
            language,
            self.instrumentation,
            &self.home,
            path.file_name(),
            contents,
            toolchain,
        );
        format!("build {parts:?}")
    }

    /// Gives the tools `bytes` under another name, for those that care about it.
    fn replace_copy(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        fs::remove_file(&self.copy)?;
        self.copy = self.path(name);
        Ok(fs::write(&self.copy, bytes)?)
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A command that runs in the builder's folder and keeps its temporary files there.
    fn in_folder(&self, command: Vec<OsString>) -> Executable {
        Executable {
            environment: ["TMPDIR", "TMP", "TEMP"]
                .map(|name| (name.into(), self.folder.path().into()))
                .into(),
            folder: Some(self.folder.clone()),
            ..Executable::new(command)
        }
    }

    /// What the tool prints when it is given only `flag`.
    fn query_tool(&mut self, flag: &str) -> Result<String, Error> {
        let tool = Executable::new(self.toolchain.command(None, &[flag.into()]));
        Ok(self.judge.run(&tool, b"", &COMPILER_LIMITS, self.cancelled)?.output)
    }

    /// Runs the tool under each standard in turn, and returns what it printed. If none compiles, the errors are those
    /// of the standard with the fewest, which is the one that the source is written in.
    fn run_tool(&mut self, arguments: &[OsString]) -> Result<String, Error> {
        let mut standards = self.toolchain.standards(self.source.language);
        standards
            .retain(|&standard| self.source.standard.as_deref().is_none_or(|known| standard == Some(known)));
        let mut failures = Vec::new();
        for standard in standards {
            let mut tool = self.in_folder(self.toolchain.command(standard, arguments));
            tool.error_bytes_kept = 1 << 23;
            // The user's flags may hold relative paths.
            tool.folder.take_if(|_| self.toolchain.has_flags());
            match self.judge.run(&tool, b"", &COMPILER_LIMITS, self.cancelled)? {
                Execution { termination: Termination::Finished, output, .. } => {
                    self.standard = standard.map(String::from);
                    return Ok(output);
                }
                Execution { termination: Termination::Crashed(how), errors, .. } => {
                    failures.push(if errors.trim().is_empty() { how } else { errors });
                }
                _ => {
                    let Limits { time, megabytes } = COMPILER_LIMITS;
                    let cause = format!("the compiler did not finish within {time:?} and {megabytes} MB");
                    return Err(Error::unusable(&self.source.path, cause));
                }
            }
        }
        let printed =
            failures.into_iter().min_by_key(|printed| messages::count_errors(printed)).unwrap_or_default();
        Err(messages::compile_error(&printed, &self.source, &self.copy))
    }
}
