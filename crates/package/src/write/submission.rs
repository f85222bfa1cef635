//! A program in the form that a contest system takes, and built from that form
//! as the system would build it.

use std::fmt::Display;
use std::path::Path;
use std::{fs, io};

use jailbreak_harness::scratch::Scratch;
use jailbreak_harness::{Cancel, Error, Language, Program, Result, SourceFile};

use super::file::PackageFile;
use super::names::safe;
use super::sources::lay_out;
use crate::format::Format;

pub struct Submission {
    /// The build of `files`, which is what gets the verdict.
    pub program: Program,
    /// Whether it runs on CPython, because there is no PyPy here.
    pub lacks_pypy: bool,
    /// The user's name for it, without an extension.
    pub(super) name: String,
    /// The main file comes first.
    pub(super) files: Vec<PackageFile>,
    /// Python reads its modules from here as it runs.
    _folder: Scratch,
}

impl Submission {
    /// `None` if `original` has no source. It is an error if it would not work
    /// in a package of this format.
    pub fn prepare(original: &Program, format: Format, cancel: Cancel<'_>) -> Result<Option<Self>> {
        let Some(source) = original.executable.source() else {
            return Ok(None);
        };
        let stem = source.path.file_stem().unwrap_or_default();
        let name = safe(&stem.to_string_lossy());
        let files = lay_out(original, source, &name).map_err(|cause| unfit(original, cause))?;
        let folder = save(&files).map_err(|cause| unfit(original, cause))?;

        let main = folder.path().join(&files[0].path);
        let mut program = build_as_judge(&main, source.language, format, cancel)
            .map_err(|error| explain_build_error(error, original, folder.path()))?;
        program.set_label(original.name());
        // Where the compilers are fixed, nothing is left that a judge might
        // refuse.
        program.executable.warnings = if format.fixes_compilers() {
            Vec::new()
        } else {
            original.executable.warnings.clone()
        };

        let wanted = judge_language(source.language, format);
        let used = program.executable.language;
        Ok(Some(Self {
            lacks_pypy: used.is_some_and(|used| used.name != wanted.name),
            program,
            name,
            files,
            _folder: folder,
        }))
    }

    /// Whether it is one file with the user's own name, and so needs no folder.
    pub(super) fn is_plain_file(&self) -> bool {
        let [file] = &self.files[..] else {
            return false;
        };
        Path::new(&file.path).file_stem() == Some(self.name.as_ref())
    }

    /// Whether several of its files could be the one to run.
    pub(super) fn needs_entry_point(&self) -> bool {
        let sources = self
            .files
            .iter()
            .filter(|file| Language::of_file(file.path.as_ref()).is_some());
        sources.count() > 1
    }
}

fn unfit(program: &Program, cause: impl Display) -> Error {
    let name = program.name();
    Error::System(format!("{name} cannot go in the package: {cause:#}"))
}

/// The user's own file compiled, so a compile error needs a reason.
fn explain_build_error(error: Error, original: &Program, folder: &Path) -> Error {
    if !error.is_compile_error() {
        return error;
    }
    let prefix = folder.join("").display().to_string();
    let messages = error.to_string().replace(&prefix, "");
    let cause = format!(
        "under its name there, with the system's standard and no flags of yours, \
         {messages}"
    );
    unfit(original, cause)
}

fn save(files: &[PackageFile]) -> io::Result<Scratch> {
    let folder = Scratch::folder()?;
    for file in files {
        fs::write(folder.path().join(&file.path), &file.bytes)?;
    }
    Ok(folder)
}

/// Every system but DMOJ runs Python with PyPy, under which a program may be
/// much faster or slower.
fn judge_language(language: &'static Language, format: Format) -> &'static Language {
    if language.name == "python" && format != Format::Dmoj {
        Language::by_name("pypy").unwrap_or(language)
    } else {
        language
    }
}

/// It falls back on `language` if this machine lacks what the system uses.
fn build_as_judge(
    main: &Path,
    language: &'static Language,
    format: Format,
    cancel: Cancel<'_>,
) -> Result<Program> {
    let wanted = judge_language(language, format);
    match build(main, wanted, format, cancel) {
        Err(error) if error.is_missing_toolchain() && wanted.name != language.name => {
            build(main, language, format, cancel)
        }
        built => built,
    }
}

fn build(
    main: &Path,
    language: &'static Language,
    format: Format,
    cancel: Cancel<'_>,
) -> Result<Program> {
    let mut source = SourceFile::read(main, Some(language))?.expect("a language is given");
    source.takes_user_flags = false;
    if format.fixes_compilers() {
        source.has_judge_macro = false;
        source.standard = fixed_standard(language).map(Into::into);
    }
    Program::from_source(source.into(), None, cancel)
}

/// The standard with which problemtools and BAPCtools compile.
fn fixed_standard(language: &Language) -> Option<&'static str> {
    match language.name {
        "c" => Some("-std=gnu11"),
        "cpp" => Some("-std=gnu++2b"),
        "rust" => Some("--edition=2021"),
        _ => None,
    }
}
