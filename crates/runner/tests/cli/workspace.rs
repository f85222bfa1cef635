//! The temporary folder that a test works in, and what its commands print.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

#[cfg(unix)]
use serde_json::Value;
use tempfile::TempDir;

pub const JAILBREAK: &str = env!("CARGO_BIN_EXE_jailbreak");

/// A program whose argument chooses its fault, named relative to `data/`.
#[cfg(unix)]
pub const FAULTY: &str = "../crates/runner/tests/programs/faulty.cpp";

/// The full path of a file in `data/`.
pub fn data(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../data");
    folder.join(name).to_str().unwrap().to_owned()
}

/// A working folder, with its own folder for temporary files and its own cache.
pub struct Workspace {
    folder: TempDir,
    cache: TempDir,
}

impl Workspace {
    pub fn new() -> Self {
        let workspace = Self {
            folder: TempDir::new().unwrap(),
            cache: TempDir::new().unwrap(),
        };
        fs::create_dir(workspace.path("tmp")).unwrap();
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn exists(&self, name: &str) -> bool {
        self.path(name).exists()
    }

    pub fn read(&self, name: &str) -> String {
        let text = fs::read_to_string(self.path(name));
        text.unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    #[cfg(unix)]
    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    /// Replaces every `old` in a file with `new`.
    #[track_caller]
    pub fn edit(&self, name: &str, old: &str, new: &str) {
        let text = self.read(name);
        assert_has(&text, old);
        self.write(name, text.replace(old, new));
    }

    /// Puts a file from `data/` in the workspace under another name.
    pub fn fetch(&self, from: &str, to: &str) {
        self.write(to, fs::read(data(from)).unwrap());
    }

    /// As [`Self::fetch`], with the first `old` replaced by `new`.
    #[cfg(target_os = "linux")]
    #[track_caller]
    pub fn fetch_edited(&self, from: &str, to: &str, old: &str, new: &str) {
        let text = fs::read_to_string(data(from)).unwrap();
        assert_has(&text, old);
        self.write(to, text.replacen(old, new, 1));
    }

    /// Writes an executable shell script.
    #[cfg(unix)]
    pub fn script(&self, name: &str, body: &str) {
        // A child process writes it, since a file that this one has open for
        // writing could not be run.
        self.write("script.txt", format!("#!/bin/sh\n{body}\n"));
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        self.shell(0, &format!("cp script.txt {name} && chmod +x {name}"));
    }

    /// Builds a C or C++ file, named relative to `data/`, as the executable
    /// `name`.
    #[cfg(unix)]
    pub fn compile(&self, source: &str, name: &str) {
        let binary = shared_binary(Path::new(&data(source)));
        std::os::unix::fs::symlink(binary, self.path(name)).unwrap();
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    /// A command that runs `program` here, with `jailbreak` on its path.
    pub fn start(&self, program: &str) -> Command {
        let mut folders = vec![Path::new(JAILBREAK).parent().unwrap().to_owned()];
        folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));

        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("TMPDIR", self.path("tmp"))
            .env("XDG_CACHE_HOME", self.cache.path())
            .env("PATH", env::join_paths(folders).unwrap())
            .stdin(Stdio::null());
        command
    }

    /// A command that runs `jailbreak`. `words` are split at spaces, and `~`
    /// stands for a space within one.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.start(JAILBREAK);
        command.args(words.split(' ').map(|word| word.replace('~', " ")));
        command
    }

    /// Runs `jailbreak`, which must exit with `status`.
    #[track_caller]
    pub fn run(&self, status: i32, words: &str) -> Printed {
        finish(status, &mut self.command(words))
    }

    /// Runs `jailbreak stress`, and returns its result as JSON.
    #[cfg(target_os = "linux")]
    #[track_caller]
    pub fn stress_json(&self, status: i32, words: &str) -> Value {
        self.run(status, &format!("stress --json {words}")).json()
    }

    /// Runs a line of shell, in which `jailbreak` is the binary under test.
    #[cfg(unix)]
    #[track_caller]
    pub fn shell(&self, status: i32, line: &str) -> Printed {
        finish(status, self.start("sh").args(["-c", line]))
    }

    /// A table's rows, the header first.
    pub fn table(&self, name: &str) -> Vec<Vec<String>> {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_path(self.path(name))
            .unwrap();
        reader
            .into_records()
            .map(|row| row.unwrap().iter().map(String::from).collect())
            .collect()
    }

    pub fn column(&self, name: &str, title: &str) -> Vec<String> {
        let table = self.table(name);
        let column = column_index(&table[0], title);
        table[1..].iter().map(|row| row[column].clone()).collect()
    }

    /// A run's rows without what is measured, the header first.
    pub fn rows(&self, folder: &str) -> Vec<Vec<String>> {
        let mut table = self.table(&format!("{folder}/timings.csv"));
        let time = column_index(&table[0], "nanoseconds");
        let note = column_index(&table[0], "note");
        for row in &mut table {
            row.truncate(note + 1);
            row.remove(time);
        }
        table
    }
}

pub fn column_index(header: &[String], title: &str) -> usize {
    header.iter().position(|each| each == title).unwrap()
}

/// Compiles `source` once for all tests. The binary is named by a hash of the
/// source, so it is never replaced while another test process runs it.
#[cfg(unix)]
fn shared_binary(source: &Path) -> PathBuf {
    use sha2::{Digest, Sha256};

    let stem = source.file_stem().unwrap().to_str().unwrap();
    let digest = Sha256::digest(fs::read(source).unwrap());
    let name = format!("{stem}-{}", hex::encode(&digest[..8]));
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);

    // Other tests wait here instead of compiling the same source again.
    let lock = fs::File::create(binary.with_extension("lock")).unwrap();
    lock.lock().unwrap();

    if !binary.exists() {
        let is_c = source.extension().unwrap() == "c";
        let mut compiler = Command::new(if is_c { "cc" } else { "c++" });
        // A build that is cut short must not be taken for a whole one.
        let partial = binary.with_extension("partial");
        compiler.args(["-O2", "-w", "-o"]).arg(&partial).arg(source);
        finish(0, &mut compiler);
        fs::rename(partial, &binary).unwrap();
    }
    binary
}

/// The standard output and standard error of a command.
pub struct Printed {
    pub out: String,
    pub err: String,
}

#[cfg(unix)]
impl Printed {
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap()
    }

    /// The rest of the first line of output that starts with `prefix`.
    #[track_caller]
    pub fn line_after(&self, prefix: &str) -> &str {
        let rest = self.out.lines().find_map(|line| line.strip_prefix(prefix));
        rest.unwrap_or_else(|| panic!("expected {prefix:?} in:\n{}", self.out))
    }

    /// The command that `run` offers for repeating a failure.
    #[track_caller]
    pub fn run_replay(&self) -> &str {
        self.line_after("  replay: ")
    }

    /// The command that `stress` or `hunt` offers for repeating a failure.
    #[cfg(target_os = "linux")]
    #[track_caller]
    pub fn stress_replay(&self) -> &str {
        self.out.lines().last().unwrap()
    }
}

/// Runs `command`, which must exit with `status`.
#[track_caller]
pub fn finish(status: i32, command: &mut Command) -> Printed {
    let output = command.output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let err = String::from_utf8(output.stderr).unwrap();
    let code = output.status.code();
    assert_eq!(code, Some(status), "{command:?}\n{out}\n{err}");
    Printed { out, err }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "expected no {part:?} in:\n{text}");
}

#[track_caller]
pub fn assert_starts_with(text: &str, start: &str) {
    assert!(
        text.starts_with(start),
        "expected {start:?} to start:\n{text}"
    );
}
