//! A user's checker or validator as a package holds it: a folder with its
//! source and the scripts `build` and `run`, which the ICPC format defines.
//! `run` makes it follow that format's convention, whatever its own is.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use jailbreak_harness::{Error, Program, SourceFile};

use super::file::PackageFile;
use super::sources::lay_out;
use crate::problem::Convention;

const BUILD: &str = "build";
const RUN: &str = "run";
const TESTLIB: &str = "testlib.h";

/// `run` is given the input, the answer and a folder for feedback, and reads
/// the output. With status 3, testlib says that the checker itself has failed.
const TESTLIB_CHECKER: &str = r#"cat > "$3/output"
COMMAND "$1" "$3/output" "$2" > "$3/judgemessage.txt" 2>&1
status=$?
rm "$3/output"
case $status in 0) exit 42 ;; 3 | 126 | 127) exit 1 ;; *) exit 43 ;; esac
"#;

const ICPC_CHECKER: &str = "exec COMMAND \"$1\" \"$2\" \"$3\" ARGUMENTS\n";

// A validator does not get the flags that are meant for the spec's.
const TESTLIB_VALIDATOR: &str =
    "COMMAND ARGUMENTS\ncase $? in 0 | 42) exit 42 ;; *) exit 43 ;; esac\n";
const ICPC_VALIDATOR: &str = "exec COMMAND ARGUMENTS\n";

/// Its files, with paths that are relative to its folder.
#[derive(Clone)]
pub struct Tool(Vec<PackageFile>);

/// How to compile a source in its folder, and how to start the result from any
/// other, given that folder as `$here`.
struct Commands {
    build: String,
    run: String,
}

impl Commands {
    fn native(build: String) -> Self {
        let run = "\"$here/program\"".into();
        Self { build, run }
    }

    fn interpreted(interpreter: &str, main: &str) -> Self {
        Self {
            build: "true".into(),
            run: format!("{interpreter} \"$here/{main}\""),
        }
    }
}

impl Tool {
    pub fn checker(
        program: &Program,
        convention: Convention,
        arguments: &[String],
    ) -> Result<Self, Error> {
        let script = match convention {
            Convention::Testlib => TESTLIB_CHECKER,
            Convention::Icpc => ICPC_CHECKER,
        };
        Self::new(program, script, arguments)
    }

    pub fn validator(
        program: &Program,
        convention: Convention,
        arguments: &[String],
    ) -> Result<Self, Error> {
        let script = match convention {
            Convention::Testlib => TESTLIB_VALIDATOR,
            Convention::Icpc => ICPC_VALIDATOR,
        };
        Self::new(program, script, arguments)
    }

    fn new(program: &Program, script: &str, arguments: &[String]) -> Result<Self, Error> {
        let files = files_of(program, script, arguments);
        let name = program.name();
        files
            .map(Self)
            .map_err(|cause| Error::broken(format!("{name} cannot go in the package: {cause:#}")))
    }

    pub(super) fn files_in(&self, folder: &str) -> Vec<PackageFile> {
        let files = self.0.iter();
        files
            .map(|file| PackageFile::new(format!("{folder}/{}", file.path), file.bytes.clone()))
            .collect()
    }
}

/// Whether the file at this `path` in a package must be executable.
pub fn is_script(path: &str) -> bool {
    matches!(path.rsplit_once('/'), Some((_, BUILD | RUN)))
}

fn files_of(program: &Program, script: &str, arguments: &[String]) -> Result<Vec<PackageFile>> {
    let Some(source) = program.executable.source() else {
        return own_scripts(Path::new(&program.origin()));
    };
    let mut files = lay_out(program, source, "main")?;
    if !files.iter().any(|file| file.path == TESTLIB) {
        files.extend(testlib_for(source)?);
    }
    let Commands { build, run } = commands(program, source, &files[0].path)?;
    let arguments = shlex::try_join(arguments.iter().map(String::as_str))?;
    let script = script
        .replace("COMMAND", &run)
        .replace("ARGUMENTS", &arguments);
    let start = "#!/bin/sh\nhere=$(dirname \"$0\")\n";
    files.push(PackageFile::new(
        BUILD,
        format!("{start}cd \"$here\" && {build}\n"),
    ));
    files.push(PackageFile::new(RUN, format!("{start}{script}")));
    Ok(files)
}

/// The files of a `folder` that is a tool already, as one in our own packages
/// is.
fn own_scripts(folder: &Path) -> Result<Vec<PackageFile>> {
    if !folder.join(RUN).is_file() {
        bail!("it is not source");
    }
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name().to_string_lossy().into_owned();
        let bytes = fs::read(entry.path()).with_context(|| format!("cannot read its {name}"))?;
        files.push(PackageFile::new(name, bytes));
    }
    Ok(files)
}

/// The compiler does not list a header from one of the source's further folders.
fn testlib_for(source: &SourceFile) -> Result<Option<PackageFile>> {
    let is_included = source.lines().any(|line| line.text.contains(TESTLIB));
    let mut paths = source
        .header_folders
        .iter()
        .map(|folder| folder.join(TESTLIB));
    match paths.find(|path| is_included && path.is_file()) {
        Some(path) => Ok(Some(PackageFile::new(TESTLIB, fs::read(path)?))),
        None => Ok(None),
    }
}

/// `main` is the name that `source` has in the folder.
fn commands(program: &Program, source: &SourceFile, main: &str) -> Result<Commands> {
    let standard = program.executable.standard.as_deref().unwrap_or_default();
    Ok(match source.language.name {
        "c" => Commands::native(format!("cc -O2 {standard} -o program {main} -lm")),
        "cpp" => Commands::native(format!("c++ -O2 {standard} -o program {main}")),
        "rust" => Commands::native(format!("rustc -O {standard} -o program {main}")),
        "go" => Commands::native(format!("go build -o program {main}")),
        "python" | "pypy" => Commands::interpreted("python3", main),
        "javascript" => Commands::interpreted("node", main),
        "java" => Commands {
            build: format!("javac -encoding UTF-8 {main}"),
            run: format!("java -cp \"$here\" {}", main.trim_end_matches(".java")),
        },
        other => bail!("a checker or a validator in {other} cannot be packaged"),
    })
}
