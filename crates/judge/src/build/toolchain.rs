//! Finding a language's compiler or interpreter, and the user's flags for it.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::language::Standard;
use crate::{Error, Fingerprint, Language, SourceFile};

/// Other variables that compilers read for themselves, and that change what
/// they make.
const IMPLICIT: [&str; 5] = [
    "LIBRARY_PATH",
    "GOFLAGS",
    "GOARCH",
    "GOAMD64",
    "JDK_JAVAC_OPTIONS",
];

/// The starts of flags that make a tool read libraries or further flags, which
/// it does not list among its inputs.
const UNTRACKED: [&str; 10] = [
    "-l",
    "-L",
    "-Wl,",
    "-Xlinker",
    "@",
    "--extern",
    "-cp",
    "-classpath",
    "--class-path",
    "-sourcepath",
];

/// A compiler or an interpreter, as the user's environment sets it up.
pub(super) struct Toolchain {
    pub tool: PathBuf,
    /// What follows the first word in the tool's variable, as in `ccache g++`.
    leading: Vec<String>,
    /// These go last, so that they override the recipe's.
    flags: Vec<String>,
}

impl Toolchain {
    pub fn find(source: &SourceFile) -> Result<Self, Error> {
        let language = source.language;
        let mut leading = variable_words(language.tool_variable)?;
        let tool = if leading.is_empty() {
            find_usual_tool(language)?
        } else {
            let name = leading.remove(0);
            which::which(&name).map_err(|_| Error::NotFound(name))?
        };
        let tool = std::path::absolute(tool)?;
        let mut flags = Vec::new();
        if source.takes_user_flags {
            for variable in language.flag_variables {
                flags.extend(variable_words(variable)?);
            }
        }
        Ok(Self {
            tool,
            leading,
            flags,
        })
    }

    /// Whether the user has added anything to the tool's arguments.
    pub fn has_flags(&self) -> bool {
        !self.leading.is_empty() || !self.flags.is_empty()
    }

    fn user_words(&self) -> impl Iterator<Item = &String> {
        self.leading.iter().chain(&self.flags)
    }

    /// Whether [`Self::identity`] covers all that the user's flags bring into a
    /// build.
    pub fn is_tracked(&self) -> bool {
        self.user_words()
            .all(|word| !UNTRACKED.iter().any(|start| word.starts_with(start)))
    }

    /// The standards to try, or just `None` if there is no choice or the user
    /// has made it.
    pub fn standards(&self, language: &Language) -> Vec<Option<&'static Standard>> {
        match language.standards {
            [] => vec![None],
            [usual, ..] if self.overrides(usual.flag) => vec![None],
            standards => standards.iter().map(Some).collect(),
        }
    }

    /// Whether the user gives a value to the same option as `flag` does.
    fn overrides(&self, flag: &str) -> bool {
        self.user_words()
            .any(|word| option_name(word) == option_name(flag))
    }

    pub fn command(&self, standard: Option<&Standard>, arguments: &[OsString]) -> Vec<OsString> {
        let mut command = vec![self.tool.clone().into()];
        command.extend(self.leading.iter().map(OsString::from));
        command.extend(standard.map(|standard| standard.flag.into()));
        command.extend_from_slice(arguments);
        command.extend(self.flags.iter().map(OsString::from));
        command
    }

    /// Text that changes when the tool, its flags or a file that they name
    /// does.
    pub fn identity(&self) -> String {
        let Self { leading, flags, .. } = self;
        let files = self.named_files();
        // The user's flags may hold relative paths.
        let folder = self.has_flags().then(env::current_dir);
        let variables = IMPLICIT.map(env::var_os);
        format!("{leading:?} {flags:?} {files:?} {folder:?} {variables:?}")
    }

    /// The files and commands that the user's words name, and the tool.
    fn named_files(&self) -> Vec<Fingerprint> {
        self.user_words()
            .map(|word| which::which(word).unwrap_or_else(|_| word.into()))
            .chain([self.tool.clone()])
            .filter(|path| path.is_file())
            .map(|path| Fingerprint::read(&path))
            .collect()
    }
}

fn find_usual_tool(language: &Language) -> Result<PathBuf, Error> {
    let found = language
        .tools
        .iter()
        .find_map(|name| which::which(name).ok());
    found.ok_or(Error::NoToolchain {
        tool: language.tools[0],
        toolchain: language.toolchain,
    })
}

/// The words of an environment variable, with quotes as in a shell. The path of
/// a file is one word even if it has spaces, and on Windows a backslash is part
/// of a path.
fn variable_words(variable: &str) -> Result<Vec<String>, Error> {
    let mut text = env::var(variable).unwrap_or_default();
    if Path::new(&text).is_file() {
        return Ok(vec![text]);
    }
    if cfg!(windows) {
        text = text.replace('\\', "/");
    }
    shlex::split(&text)
        .ok_or_else(|| Error::unusable(variable.as_ref(), "this variable has an unclosed quote"))
}

/// The part of `flag` before any `=`.
fn option_name(flag: &str) -> &str {
    flag.split_once('=').map_or(flag, |(name, _)| name)
}
