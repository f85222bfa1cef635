//! A program in the form that a contest system takes, and built from that form
//! as the system would build it.

use std::fs;
use std::path::Path;

use jailbreak_harness::scratch::Scratch;
use jailbreak_harness::{Cancel, Error, Language, Program, Result, Solution, SourceFile};

use super::Format;
use super::includes::Headers;
use super::names::safe;

/// The standards with which problemtools and BAPCtools compile.
const STANDARDS: [(&str, &str); 3] = [
    ("c", "-std=gnu11"),
    ("cpp", "-std=gnu++2b"),
    ("rust", "--edition=2021"),
];

/// Each file's name and contents.
type Files = Vec<(String, Vec<u8>)>;

pub struct Submission {
    /// The build of `files`, which is what gets the verdict.
    pub program: Program,
    /// Whether it runs on CPython, because there is no PyPy here.
    pub lacks_pypy: bool,
    /// The user's name for it, without an extension.
    pub(super) name: String,
    /// The main file comes first.
    pub(super) files: Files,
    /// Python reads its modules from here as it runs.
    _folder: Scratch,
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name
            .chars()
            .all(|each| each.is_ascii_alphanumeric() || each == '_')
}

impl Submission {
    /// `None` if `original` has no source. It is an error if it would not work
    /// in a package of this format.
    pub fn prepare(original: &Program, format: Format, cancel: Cancel<'_>) -> Result<Option<Self>> {
        let Some(source) = original.executable.source() else {
            return Ok(None);
        };
        let unfit = |cause: String| {
            Error::System(format!(
                "{} cannot go in the package: {cause}",
                original.name()
            ))
        };
        let name = safe(
            &source
                .path
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy(),
        );
        let files = lay_out(original, source, &name).map_err(unfit)?;
        let folder = save(&files).map_err(|error| unfit(error.to_string()))?;

        let build = |language| rebuild(&folder.path().join(&files[0].0), language, format, cancel);
        // Every system but DMOJ runs Python with PyPy, under which a program
        // may be much faster or slower.
        let pypy = Language::by_name("pypy")
            .filter(|_| source.language.name == "python" && format != Format::Dmoj);
        let mut result = build(pypy.unwrap_or(source.language));
        let lacks_pypy = pypy.is_some() && result.as_ref().is_err_and(Error::is_missing_toolchain);
        if lacks_pypy {
            result = build(source.language);
        }
        let mut program = result.map_err(|error| {
            if !error.is_compile_error() {
                return error;
            }
            let messages = error
                .to_string()
                .replace(&folder.path().join("").display().to_string(), "");
            unfit(format!(
                "under its name there, with the system's standard and no flags of yours, {messages}"
            ))
        })?;
        program.set_label(original.name());
        // Where the compilers are fixed, nothing is left that a judge might
        // refuse.
        program.executable.warnings = if format.fixes_compilers() {
            Vec::new()
        } else {
            original.executable.warnings.clone()
        };
        Ok(Some(Self {
            program,
            lacks_pypy,
            name,
            files,
            _folder: folder,
        }))
    }

    /// Whether it is one file with the user's own name, and so needs no folder.
    pub(super) fn is_plain_file(&self) -> bool {
        matches!(&self.files[..], [(file, _)] if Path::new(file).file_stem() == Some(self.name.as_ref()))
    }

    /// The file to run, if there are several that could be.
    pub(super) fn entry_point(&self) -> Option<&str> {
        let sources = self
            .files
            .iter()
            .filter(|(name, _)| Language::of_file(name.as_ref()).is_some());
        (sources.count() > 1).then(|| self.files[0].0.as_str())
    }
}

fn save(files: &Files) -> std::io::Result<Scratch> {
    let folder = Scratch::folder()?;
    files
        .iter()
        .try_for_each(|(name, bytes)| fs::write(folder.path().join(name), bytes))?;
    Ok(folder)
}

fn rebuild(
    main: &Path,
    language: &'static Language,
    format: Format,
    cancel: Cancel<'_>,
) -> Result<Program> {
    let mut source = SourceFile::read(main, Some(language))?.expect("a language is given");
    source.takes_user_flags = false;
    if format.fixes_compilers() {
        let standard = STANDARDS.iter().find(|(name, _)| *name == language.name);
        source.has_judge_macro = false;
        source.standard = standard.map(|&(_, flag)| flag.into());
    }
    Program::from_source(source.into(), None, cancel)
}

/// The files of a submission called `name`, or why there can be none.
fn lay_out(program: &Program, source: &SourceFile, name: &str) -> Result<Files, String> {
    let dependencies = &program.executable.dependencies;
    let alone = |file: String| Ok(vec![(file, source.bytes.clone())]);
    let usual_name = format!("{name}.{}", source.language.extensions[0]);
    match source.language.name {
        "c" | "cpp" => {
            let headers = Headers::new(dependencies).map_err(|error| error.to_string())?;
            let mut files = vec![(usual_name, headers.rewrite(&source.path, &source.bytes))];
            files.extend(headers.files().map_err(|error| error.to_string())?);
            Ok(files)
        }
        "python" | "pypy" if dependencies.is_empty() => alone(format!("{name}.py")),
        "python" | "pypy" => {
            let modules = dependencies.iter().map(|path| python_module(path));
            [Ok(("main.py".into(), source.bytes.clone()))]
                .into_iter()
                .chain(modules)
                .collect()
        }
        "java" => Ok(vec![java_file(program, source)?]),
        "kotlin" if source.lines().any(|line| line.text.starts_with("package ")) => {
            Err("contest systems cannot run a class in a package; remove the `package` line".into())
        }
        // The systems make the name of the class from that of the file.
        "kotlin" if !is_identifier(name) => alone("main.kt".into()),
        _ => match dependencies.first() {
            Some(path) => Err(format!(
                "it needs {}; put all of it in one file",
                path.display()
            )),
            None => alone(usual_name),
        },
    }
}

fn python_module(path: &Path) -> Result<(String, Vec<u8>), String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    if path.is_dir() || !name.is_ascii() || name.eq_ignore_ascii_case("main.py") {
        let rule = "a module must be a single file, with a name in ASCII other than main.py";
        return Err(format!("it imports {}, but {rule}", path.display()));
    }
    let bytes =
        fs::read(path).map_err(|error| format!("cannot read {}: {error}", path.display()))?;
    Ok((name.into(), bytes))
}

/// The systems run the class that the file is named after, and read the file as
/// UTF-8 with no byte-order mark.
fn java_file(program: &Program, source: &SourceFile) -> Result<(String, Vec<u8>), String> {
    let class = program.executable.main_class.as_deref().unwrap_or_default();
    let file = format!("{class}.java");
    if !is_identifier(class)
        || ![file.as_str(), "Main.java"].contains(&program.executable.source_name.as_str())
    {
        let rule =
            "contest systems need it in the public class, with a plain name and no `package` line";
        return Err(format!("its `main` is in `{class}`, but {rule}"));
    }
    let text = match str::from_utf8(&source.bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').to_owned(),
        // It was compiled as Latin-1.
        Err(_) => source.bytes.iter().copied().map(char::from).collect(),
    };
    Ok((file, text.into()))
}
