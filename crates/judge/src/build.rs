//! Turning source into a program. Compilers run through a [`Judge`] too, so they are ended as reliably.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs};

use walkdir::{DirEntry, WalkDir};

use crate::language::Language;
use crate::scratch::Scratch;
use crate::source::SourceFile;
use crate::{DefaultLimits, Error, Executable, Execution, Instrumentation, Judge, Limits, Termination};

const COMPILER_LIMITS: Limits = Limits { time: Duration::from_secs(60), megabytes: 4096 };

/// If the source parses, prints the interpreter's real path, which skips any version manager's slow wrapper, and then
/// the folders of its modules.
const PYTHON_CHECK: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')
print(sys.executable, *filter(None, sys.path), sep='\\n')";

pub(crate) struct Builder<'a> {
    source: Arc<SourceFile>,
    /// A copy of the snapshot, under the file's own name.
    copy: PathBuf,
    /// The folder of the original, for its includes and imports.
    home: PathBuf,
    folder: Arc<Scratch>,
    judge: Judge,
    cancelled: &'a dyn Fn() -> bool,
}

fn words<const N: usize>(words: [&dyn AsRef<OsStr>; N]) -> Vec<OsString> {
    words.map(|word| word.as_ref().to_owned()).into()
}

impl<'a> Builder<'a> {
    pub fn new(source: SourceFile, cancelled: &'a dyn Fn() -> bool) -> Result<Self, Error> {
        let (folder, mut home) = (Arc::new(Scratch::folder()?), std::path::absolute(&source.path)?);
        let copy = folder.path().join(home.file_name().unwrap_or_default());
        fs::write(&copy, &source.bytes)?;
        home.pop();
        Ok(Self { source: Arc::new(source), copy, home, folder, judge: Judge::default(), cancelled })
    }

    pub fn build(mut self) -> Result<Executable, Error> {
        let (copy, binary) = (self.copy.clone(), self.binary());
        let mut module_folders = Vec::new();
        let (command, default_limits) = match self.source.language {
            Language::C | Language::Cpp => {
                self.compile_c(&["-O2"])?;
                (words([&binary]), DefaultLimits::NONE)
            }
            Language::Rust => {
                // rustc looks for modules only beside the file, so it gets the original.
                let original = std::path::absolute(&self.source.path)?;
                let flags =
                    words([&"-O", &"-Awarnings", &"--crate-name=solution", &"-o", &binary, &original]);
                self.with_any_standard(&["rustc".into()], &flags, &["--edition=2021", "--edition=2024"])?;
                self.source.fingerprint.check()?;
                (words([&binary]), DefaultLimits::NONE)
            }
            Language::Python => {
                let printed =
                    self.tool(&["python3".into(), "python".into()], &words([&"-c", &PYTHON_CHECK, &copy]))?;
                let mut lines = printed.lines();
                let python = lines.next().unwrap_or_default();
                // The source's own folder comes last, so that a neighbour called `heapq.py` does not replace the library.
                module_folders = lines.map(PathBuf::from).chain([self.home.clone()]).collect();
                (words([&python, &"-B", &copy]), DefaultLimits::INTERPRETED)
            }
            Language::Java => {
                let class = self.compile_java()?;
                let command = words([
                    &"java",
                    &"-XX:+UseSerialGC",
                    &"-XX:-UsePerfData",
                    &"-cp",
                    &self.folder.path(),
                    &class,
                ]);
                (command, DefaultLimits::VIRTUAL_MACHINE)
            }
        };
        let mut executable = Executable { default_limits, ..self.built(command) };
        let module_path = env::join_paths(module_folders).ok().filter(|path| !path.is_empty());
        executable.environment.extend(module_path.map(|path| ("PYTHONPATH".into(), path)));
        Ok(executable)
    }

    pub fn build_with_sanitizers(mut self) -> Result<Option<Executable>, Error> {
        const ASSERTIONS: [&str; 4] = [
            "-O0",
            "-g",
            "-D_GLIBCXX_ASSERTIONS",
            "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
        ];
        const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
        let mut instrumentation = Instrumentation::Sanitizers;
        let mut built = self.compile_c(&[&ASSERTIONS[..], &SANITIZERS].concat());
        if matches!(built, Err(Error::Compile { .. })) && self.source.language == Language::Cpp {
            (instrumentation, built) = (Instrumentation::Assertions, self.compile_c(&ASSERTIONS));
        }
        match built {
            Err(Error::Compile { .. }) => return Ok(None),
            other => other?,
        }
        let mut program = Executable { instrumentation, ..self.built(words([&self.binary()])) };
        // A solution need not free its memory. Handling aborts gets a stack trace out of a failed assertion.
        program.environment.push(("ASAN_OPTIONS".into(), "detect_leaks=0:handle_abort=1".into()));
        program.environment.push(("UBSAN_OPTIONS".into(), "print_stacktrace=1".into()));
        Ok(Some(program))
    }

    fn binary(&self) -> PathBuf {
        self.folder.path().join("solution")
    }

    /// A command that runs in the builder's folder and keeps its temporary files there.
    fn in_folder(&self, command: Vec<OsString>) -> Executable {
        Executable {
            environment: vec![("TMPDIR".into(), self.folder.path().into())],
            folder: Some(self.folder.clone()),
            ..Executable::new(command)
        }
    }

    /// The command that runs the result of the build.
    fn built(&self, command: Vec<OsString>) -> Executable {
        Executable { source: Some(self.source.clone()), ..self.in_folder(command) }
    }

    /// Runs the first of `names` that exists, and returns what it printed.
    fn tool(&mut self, names: &[OsString], arguments: &[OsString]) -> Result<String, Error> {
        for name in names {
            let program = self.in_folder([std::slice::from_ref(name), arguments].concat());
            match self.judge.run(&program, b"", &COMPILER_LIMITS, self.cancelled) {
                Err(Error::NotFound(_)) => {}
                Err(error) => return Err(error),
                Ok(execution) if execution.termination == Termination::Finished => {
                    return Ok(execution.output);
                }
                Ok(Execution { termination: Termination::Crashed(how), errors, .. }) => {
                    let path = self.source.path.display().to_string();
                    let said = Some(errors.trim_end()).filter(|said| !said.is_empty()).unwrap_or(&how);
                    return Err(Error::Compile {
                        messages: said.replace(&*self.copy.to_string_lossy(), &path),
                        path,
                    });
                }
                Ok(_) => {
                    let (name, Limits { time, megabytes }) = (name.display(), COMPILER_LIMITS);
                    let cause =
                        format!("`{name}` did not finish compiling it within {time:?} and {megabytes} MB");
                    return Err(Error::unusable(&self.source.path, cause));
                }
            }
        }
        Err(Error::NotFound(names[0].to_string_lossy().into()))
    }

    /// Tries each standard in turn. If none compiles, the error is the first one's.
    fn with_any_standard(
        &mut self,
        names: &[OsString],
        arguments: &[OsString],
        standards: &[&str],
    ) -> Result<(), Error> {
        let mut first_error = None;
        for standard in standards {
            match self.tool(names, &[arguments, &[standard.into()]].concat()) {
                Err(error @ Error::Compile { .. }) => first_error = first_error.or(Some(error)),
                other => return other.map(drop),
            }
        }
        first_error.map_or(Ok(()), Err)
    }

    fn compile_c(&mut self, flags: &[&str]) -> Result<(), Error> {
        let (variable, usual, standards): (_, _, &[&str]) = match self.source.language {
            Language::C => ("CC", ["gcc", "clang", "cc"], &["-std=gnu11", "-std=gnu2x"]),
            // Older solutions have globals such as `size` and `visit`, which clash with names from C++17.
            _ => ("CXX", ["g++", "clang++", "c++"], &["-std=gnu++17", "-std=gnu++2b", "-std=gnu++14"]),
        };
        // The variable may hold a wrapper or flags as well, as in `ccache g++`.
        let chosen = env::var(variable).unwrap_or_default();
        let mut chosen = chosen.split_whitespace().map(OsString::from);
        let compilers =
            chosen.next().map_or_else(|| usual.map(OsString::from).into(), |compiler| vec![compiler]);
        let mut arguments: Vec<OsString> = chosen.chain(flags.iter().map(OsString::from)).collect();
        let kind = if self.source.language == Language::C { "-xc" } else { "-xc++" };
        arguments.extend(words([
            &"-w",
            &"-DONLINE_JUDGE",
            &"-o",
            &self.binary(),
            &"-iquote",
            &self.home,
            &kind,
            &self.copy,
            &"-lm",
        ]));
        self.with_any_standard(&compilers, &arguments, standards)
    }

    /// Returns the class to run. `javac` wants the file named after its public class, which users' files seldom are.
    fn compile_java(&mut self) -> Result<String, Error> {
        let source = self.source.clone();
        let bytes = source.bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&source.bytes);
        let encoding = if str::from_utf8(bytes).is_ok() { "UTF-8" } else { "ISO-8859-1" };
        let folder = self.folder.path().to_owned();
        let compile = |builder: &mut Self, name: &str| {
            let copy = folder.join(format!("{name}.java"));
            fs::write(&copy, bytes)?;
            let flags = words([
                &"-J-XX:-UsePerfData",
                &"-J-Duser.language=en",
                &"-nowarn",
                &"-encoding",
                &encoding,
                &"-d",
                &folder,
                &copy,
            ]);
            builder.tool(&["javac".into()], &flags)
        };
        let mut name = String::from("Main");
        if let Err(error) = compile(self, &name) {
            let messages = error.to_string();
            let wanted = messages
                .split_once("should be declared in a file named ")
                .and_then(|(_, rest)| rest.split_once(".java"));
            let Some((wanted, _)) = wanted else { return Err(error) };
            name = wanted.into();
            compile(self, &name)?;
        }
        let mut classes = classes_with_main(&folder);
        classes.sort_by_key(|class| (class.rsplit('.').next() != Some(&name), class.clone()));
        let no_main = || Error::unusable(&self.source.path, "no class has a `main` method");
        classes.into_iter().next().ok_or_else(no_main)
    }
}

fn classes_with_main(folder: &Path) -> Vec<String> {
    /// The name as a class file's pool of constants holds it: a tag, a length and the letters.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let class = |entry: DirEntry| {
        let name = entry.path().strip_prefix(folder).ok()?.to_str()?.strip_suffix(".class")?;
        let has_main = fs::read(entry.path()).ok()?.windows(MAIN.len()).any(|bytes| bytes == MAIN);
        has_main.then(|| name.replace(std::path::MAIN_SEPARATOR, "."))
    };
    WalkDir::new(folder).into_iter().flatten().filter_map(class).collect()
}
