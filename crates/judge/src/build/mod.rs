//! Turning source into a program. Compilers run through a [`Judge`] too, so
//! they are ended as reliably.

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
use crate::language::Standard;
use crate::scratch::Scratch;
use crate::{
    Cache, Error, Executable, Execution, Instrumentation, Judge, Limits, SourceFile, Termination,
    obstacle,
};

const COMPILER_LIMITS: Limits = Limits {
    time: Duration::from_secs(120),
    megabytes: 4096,
};

pub(crate) struct Builder<'a> {
    source: Arc<SourceFile>,
    instrumentation: Instrumentation,
    toolchain: Toolchain,
    /// The standard under which the tool last succeeded.
    standard: Option<&'static Standard>,
    /// The copy of the snapshot that the tools read.
    copy: PathBuf,
    folder: Arc<Scratch>,
    judge: Judge,
    cancelled: &'a dyn Fn() -> bool,
}

/// What a recipe has made. It holds no path of the build folder, so it is valid
/// in any copy of that folder.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Product {
    /// The executable that was built, or `None` if the first of `words` is a
    /// runtime.
    binary: Option<PathBuf>,
    words: Vec<OsString>,
    environment: Vec<(OsString, OsString)>,
    /// The name under which error reports refer to the source.
    source_name: String,
    standard: Option<String>,
    /// The user's headers and modules that it includes or imports.
    dependencies: Vec<PathBuf>,
    /// For Java, the class that is run, with its package.
    main_class: Option<String>,
    /// Whether it depends on something else that the cache cannot check.
    is_untracked: bool,
    /// What some judges would refuse, though it runs here.
    warnings: Vec<String>,
}

impl<'a> Builder<'a> {
    pub fn new(
        source: Arc<SourceFile>,
        instrumentation: Instrumentation,
        cancelled: &'a dyn Fn() -> bool,
    ) -> Result<Self, Error> {
        let toolchain = Toolchain::find(source.language, source.takes_user_flags)?;
        let folder = Arc::new(Scratch::folder()?);
        let copy = folder
            .path()
            .join(source.path.file_name().unwrap_or_default());
        let judge = Judge::default();
        Ok(Self {
            source,
            instrumentation,
            toolchain,
            standard: None,
            copy,
            folder,
            judge,
            cancelled,
        })
    }

    pub fn build(mut self, cache: Option<&Cache>) -> Result<Executable, Error> {
        let product = self
            .product(cache)
            .map_err(|error| self.attribute(error, cache))?;
        let Product {
            binary,
            words,
            environment,
            source_name,
            standard,
            dependencies,
            main_class,
            warnings,
            ..
        } = product;
        let command = binary
            .map(|binary| self.folder.path().join(binary).into())
            .into_iter()
            .chain(words);
        let mut executable = self.in_folder(command.collect());
        executable.environment.extend(environment);
        Ok(Executable {
            language: Some(self.source.language),
            default_limits: self.source.language.limits,
            source: Some(self.source),
            source_name,
            standard,
            dependencies,
            main_class,
            warnings,
            instrumentation: self.instrumentation,
            ..executable
        })
    }

    fn product(&mut self, cache: Option<&Cache>) -> Result<Product, Error> {
        let start = SystemTime::now();
        fs::write(&self.copy, &self.source.bytes)?;
        let key = cache.and_then(|_| self.key());
        let Some((cache, key)) = cache.zip(key) else {
            return self.follow_recipe();
        };
        if let Some(product) = cached::restore(cache, &key, self.folder.path()) {
            return Ok(product);
        }
        let product = self.follow_recipe()?;
        if !product.is_untracked {
            cached::save(cache, &key, self.folder.path(), &product, start);
        }
        Ok(product)
    }

    fn follow_recipe(&mut self) -> Result<Product, Error> {
        let mut product = (self.source.language.recipe)(self)?;
        product.source_name = self
            .copy
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into();
        product.standard = self.standard.map(|standard| standard.flag.into());
        if let Some((used, usual)) = self.standard.zip(self.source.language.standards.first())
            && used.flag != usual.flag
            && self.source.standard.is_none()
        {
            product.warnings.push(format!(
                "it compiles as {} but not as {}, which many judges use",
                used.name, usual.name
            ));
        }
        if let Some(file) = product
            .dependencies
            .first()
            .and_then(|path| path.file_name())
        {
            let file = file.display();
            product.warnings.push(format!(
                "it needs the file {file}, but many judges take only one file"
            ));
        }
        Ok(product)
    }

    /// Blames the tool for errors that name no line of the source, if it cannot
    /// build an empty program either.
    fn attribute(&self, error: Error, cache: Option<&Cache>) -> Error {
        let has_no_place = matches!(&error, Error::Compile { lines, .. } if lines.is_empty());
        if !has_no_place
            || self.source.home.is_none()
            || self.instrumentation != Instrumentation::None
        {
            return error;
        }
        let empty = Arc::new(SourceFile::empty(self.source.language));
        match Executable::build(empty, Instrumentation::None, cache, self.cancelled) {
            Ok(_) => error,
            Err(Error::Compile { messages, .. }) => {
                let tool = self.toolchain.tool.display();
                Error::Obstacle(format!("{tool} refuses even an empty program:\n{messages}"))
            }
            Err(other) => other,
        }
    }

    /// Everything that the result depends on, but for its dependencies. `None`
    /// if it must not be cached.
    fn key(&mut self) -> Option<String> {
        let find_hidden_inputs = self
            .source
            .language
            .hidden_inputs
            .filter(|_| self.toolchain.is_tracked())?;
        // If this fails, so will the build, which gives the better message.
        let hidden_inputs = find_hidden_inputs(self).ok()?;
        let SourceFile {
            path,
            language,
            bytes,
            standard,
            takes_user_flags,
            has_judge_macro,
            home,
            ..
        } = &*self.source;
        let release = (env!("CARGO_PKG_VERSION"), recipes::VERSION);
        let source = (
            language,
            home,
            path.file_name(),
            crate::cache::digest(bytes),
        );
        let settings = (
            self.instrumentation,
            standard,
            takes_user_flags,
            has_judge_macro,
            self.toolchain.identity(),
        );
        Some(format!(
            "build {:?}",
            (release, source, settings, hidden_inputs)
        ))
    }

    /// Gives the tools `bytes` under another name, for those that care about
    /// it.
    fn replace_copy(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        fs::remove_file(&self.copy)?;
        self.copy = self.path(name);
        Ok(fs::write(&self.copy, bytes)?)
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    /// A command that runs in the builder's folder and keeps its temporary
    /// files there.
    fn in_folder(&self, command: Vec<OsString>) -> Executable {
        Executable {
            environment: ["TMPDIR", "TMP", "TEMP"]
                .map(|name| (name.into(), self.folder.path().into()))
                .into(),
            folder: Some(self.folder.clone()),
            ..Executable::new(command)
        }
    }

    fn tool(&self, standard: Option<&Standard>, arguments: &[OsString]) -> Executable {
        let flag = standard.map(|standard| standard.flag);
        // Its messages are read, so they must be in English.
        let mut tool = self
            .in_folder(self.toolchain.command(flag, arguments))
            .with_variable("LANGUAGE", "en");
        tool.compiles = Some(self.source.clone());
        tool.error_bytes_kept = 1 << 23;
        // The user's flags may hold relative paths.
        tool.folder.take_if(|_| self.toolchain.has_flags());
        if !self.source.takes_user_flags {
            tool.environment
                .extend(toolchain::SEARCH_PATHS.map(|name| (name.into(), OsString::new())));
        }
        tool
    }

    /// What the tool prints when it is given only `flag`.
    pub fn query_tool(&mut self, flag: &str) -> Result<String, Error> {
        let tool = Executable::new(self.toolchain.command(None, &[flag.into()]));
        Ok(self
            .judge
            .run(&tool, b"", &COMPILER_LIMITS, self.cancelled)?
            .output)
    }

    /// Runs the tool under each standard in turn, and returns what it printed.
    /// If none compiles, the errors are those of the standard with the fewest,
    /// which is the one that the source is written in.
    fn run_tool(&mut self, arguments: &[OsString]) -> Result<String, Error> {
        let mut standards = self.toolchain.standards(self.source.language);
        if let Some(known) = &self.source.standard {
            standards.retain(|standard| standard.is_none_or(|standard| standard.flag == known));
        }
        let mut failures = Vec::new();
        for standard in standards {
            let tool = self.tool(standard, arguments);
            match self
                .judge
                .run(&tool, b"", &COMPILER_LIMITS, self.cancelled)?
            {
                Execution {
                    termination: Termination::Finished,
                    output,
                    ..
                } => {
                    self.standard = standard;
                    return Ok(output);
                }
                Execution {
                    termination: Termination::Crashed(how),
                    errors,
                    ..
                } => {
                    if let Some(reason) = obstacle::in_compilation(&errors, &self.source) {
                        return Err(Error::Obstacle(reason));
                    }
                    failures.push(if errors.trim().is_empty() {
                        how.to_string()
                    } else {
                        errors
                    });
                }
                _ => {
                    let Limits { time, megabytes } = COMPILER_LIMITS;
                    let cause =
                        format!("the compiler did not finish within {time:?} and {megabytes} MB");
                    return Err(Error::refused(&self.source.path, cause));
                }
            }
        }
        let printed = failures
            .into_iter()
            .min_by_key(|printed| messages::count_errors(printed))
            .unwrap_or_default();
        Err(messages::compile_error(&printed, &self.source, &self.copy))
    }
}
