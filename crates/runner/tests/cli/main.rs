//! The `jailbreak` binary, used as a person would use it. Each test works in a
//! temporary folder of its own.

#[cfg(target_os = "linux")]
mod attribution;
mod campaigns;
#[cfg(target_os = "linux")]
mod explaining;
#[cfg(target_os = "linux")]
mod fixing;
mod generated_docs;
#[cfg(target_os = "linux")]
mod guarantees;
#[cfg(target_os = "linux")]
mod long_runs;
#[cfg(target_os = "linux")]
mod ownership;
#[cfg(target_os = "linux")]
mod packages;
#[cfg(target_os = "linux")]
mod retrying;
mod runs;
mod saved_runs;
#[cfg(target_os = "linux")]
mod snapshots;
mod solving;
#[cfg(target_os = "linux")]
mod stressing;
#[cfg(unix)]
mod test_sets;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

const JAILBREAK: &str = env!("CARGO_BIN_EXE_jailbreak");

fn data(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../data")
        .join(name)
        .to_str()
        .unwrap()
        .to_owned()
}

/// A working folder, with its own folder for temporary files and its own cache.
struct Workspace {
    folder: TempDir,
    cache: TempDir,
}

struct Printed {
    out: String,
    err: String,
}

impl Workspace {
    fn new() -> Self {
        let workspace = Self {
            folder: TempDir::new().unwrap(),
            cache: TempDir::new().unwrap(),
        };
        fs::create_dir(workspace.path("tmp")).unwrap();
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    /// Puts a file from `data/` in the workspace under another name.
    fn fetch(&self, from: &str, to: &str) {
        self.write(to, fs::read(data(from)).unwrap());
    }

    /// As [`Self::fetch`], with the first of each text replaced by the second.
    #[cfg(target_os = "linux")]
    #[track_caller]
    fn fetch_edited(&self, from: &str, to: &str, replacements: &[(&str, &str)]) {
        let mut text = fs::read_to_string(data(from)).unwrap();
        for (old, new) in replacements {
            assert_has(&text, old);
            text = text.replacen(old, new, 1);
        }
        self.write(to, text);
    }

    /// Builds a C or C++ file, named relative to `data/`, as the executable
    /// `name`. Each is compiled once for all tests.
    #[cfg(unix)]
    fn compile(&self, source: &str, name: &str) {
        use std::collections::BTreeSet;
        use std::sync::Mutex;

        static BUILT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
        let source = PathBuf::from(data(source));
        let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join(source.file_stem().unwrap());
        let mut built = BUILT.lock().unwrap();
        if built.insert(binary.clone()) {
            let compiler = if source.extension().unwrap() == "c" {
                "cc"
            } else {
                "c++"
            };
            let fresh = binary.with_extension(std::process::id().to_string());
            finish(
                0,
                Command::new(compiler)
                    .args(["-O2", "-w", "-o"])
                    .args([&fresh, &source]),
            );
            fs::rename(fresh, &binary).unwrap();
        }
        std::os::unix::fs::symlink(binary, self.path(name)).unwrap();
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.path(folder))
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn start(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .env("TMPDIR", self.path("tmp"))
            .stdin(Stdio::null());
        command.env("XDG_CACHE_HOME", self.cache.path());
        let own = Path::new(JAILBREAK).parent().unwrap().to_owned();
        let path = std::env::var_os("PATH").unwrap();
        command.env(
            "PATH",
            std::env::join_paths([own].into_iter().chain(std::env::split_paths(&path))).unwrap(),
        );
        command
    }

    /// `words` are split at spaces, and `~` stands for a space within one.
    fn command(&self, words: &str) -> Command {
        let mut command = self.start(JAILBREAK);
        command.args(words.split(' ').map(|word| word.replace('~', " ")));
        command
    }

    /// Runs `jailbreak`, which must exit with `status`.
    #[track_caller]
    fn run(&self, status: i32, words: &str) -> Printed {
        finish(status, &mut self.command(words))
    }

    /// Runs a line of shell, in which `jailbreak` is the binary under test.
    #[cfg(unix)]
    #[track_caller]
    fn shell(&self, status: i32, line: &str) -> Printed {
        finish(status, self.start("sh").args(["-c", line]))
    }

    /// A table's rows, the header first.
    fn table(&self, name: &str) -> Vec<Vec<String>> {
        let reader = csv::ReaderBuilder::new()
            .has_headers(false)
            .from_path(self.path(name))
            .unwrap();
        reader
            .into_records()
            .map(|row| row.unwrap().iter().map(String::from).collect())
            .collect()
    }

    fn column(&self, name: &str, title: &str) -> Vec<String> {
        let table = self.table(name);
        let column = table[0].iter().position(|each| each == title).unwrap();
        table[1..].iter().map(|row| row[column].clone()).collect()
    }

    /// A run's rows without their times.
    fn rows(&self, folder: &str) -> Vec<Vec<String>> {
        let mut table = self.table(&format!("{folder}/timings.csv"));
        let time = table[0]
            .iter()
            .position(|title| title == "nanoseconds")
            .unwrap();
        for row in &mut table {
            row.remove(time);
        }
        table
    }
}

#[track_caller]
fn finish(status: i32, command: &mut Command) -> Printed {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(
        output.status.code(),
        Some(status),
        "{command:?}\n{out}\n{err}"
    );
    Printed { out, err }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// Waits for something that must happen. The limit only keeps a broken test
/// from hanging.
#[cfg(target_os = "linux")]
#[track_caller]
fn wait_until(mut has_happened: impl FnMut() -> bool) {
    assert!((0..60_000).any(|_| {
        std::thread::sleep(std::time::Duration::from_millis(2));
        has_happened()
    }));
}

#[cfg(target_os = "linux")]
fn interrupt(child: &std::process::Child) {
    finish(
        0,
        Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]),
    );
}

/// Whether to test with `tool`. Only CI insists on every language.
#[cfg(target_os = "linux")]
fn is_installed(tool: &str) -> bool {
    let is_found = Command::new("sh")
        .args(["-c", &format!("command -v {tool}")])
        .output()
        .unwrap()
        .status
        .success();
    assert!(
        is_found || std::env::var_os("CI").is_none(),
        "CI must have {tool}"
    );
    is_found
}
