//! A program's source files, named and changed as contest systems need.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use jailbreak_harness::{Program, SourceFile};

use super::file::PackageFile;
use super::includes::Headers;

/// The files of a submission called `name`, the main file first. An error says
/// why there can be none.
pub(super) fn lay_out(
    program: &Program,
    source: &SourceFile,
    name: &str,
) -> Result<Vec<PackageFile>> {
    let usual_name = format!("{name}.{}", source.language.extensions[0]);
    match source.language.name {
        "c" | "cpp" => with_headers(program, source, usual_name),
        "python" | "pypy" => with_modules(program, source, name),
        "java" => Ok(vec![java_file(program, source)?]),
        "kotlin" => Ok(vec![kotlin_file(source, name)?]),
        _ => {
            if let Some(path) = program.executable.dependencies.first() {
                bail!("it needs {}; put all of it in one file", path.display());
            }
            Ok(vec![PackageFile::new(usual_name, source.bytes.clone())])
        }
    }
}

fn with_headers(program: &Program, source: &SourceFile, main: String) -> Result<Vec<PackageFile>> {
    let headers = Headers::new(&program.executable.dependencies)?;
    let text = headers.rewrite(&source.path, &source.bytes);
    let mut files = vec![PackageFile::new(main, text)];
    files.extend(headers.files()?);
    Ok(files)
}

fn with_modules(program: &Program, source: &SourceFile, name: &str) -> Result<Vec<PackageFile>> {
    let modules = &program.executable.dependencies;
    let main = if modules.is_empty() { name } else { "main" };
    let mut files = vec![PackageFile::new(format!("{main}.py"), source.bytes.clone())];
    for module in modules {
        files.push(python_module(module)?);
    }
    Ok(files)
}

fn python_module(path: &Path) -> Result<PackageFile> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    ensure!(
        !path.is_dir() && name.is_ascii() && !name.eq_ignore_ascii_case("main.py"),
        "it imports {}, but a module must be a single file, \
         with a name in ASCII other than main.py",
        path.display()
    );
    let bytes = fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    Ok(PackageFile::new(name, bytes))
}

/// The systems run the class that the file is named after, and read the file as
/// UTF-8 with no byte-order mark.
fn java_file(program: &Program, source: &SourceFile) -> Result<PackageFile> {
    let class = program.executable.main_class.as_deref().unwrap_or_default();
    let file = format!("{class}.java");
    let compiled_as = program.executable.source_name.as_str();
    ensure!(
        is_identifier(class) && (compiled_as == file || compiled_as == "Main.java"),
        "its `main` is in `{class}`, but contest systems need it in the public \
         class, with a plain name and no `package` line"
    );
    let text: String = match str::from_utf8(&source.bytes) {
        Ok(text) => text.trim_start_matches('\u{feff}').into(),
        // It was compiled as Latin-1.
        Err(_) => source.bytes.iter().copied().map(char::from).collect(),
    };
    Ok(PackageFile::new(file, text))
}

/// The systems make the name of the class from that of the file.
fn kotlin_file(source: &SourceFile, name: &str) -> Result<PackageFile> {
    ensure!(
        !source.lines().any(|line| line.text.starts_with("package ")),
        "contest systems cannot run a class in a package; \
         remove the `package` line"
    );
    let name = if is_identifier(name) { name } else { "main" };
    Ok(PackageFile::new(format!("{name}.kt"), source.bytes.clone()))
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_alphabetic())
        && name
            .chars()
            .all(|each| each.is_ascii_alphanumeric() || each == '_')
}
