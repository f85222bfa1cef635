//! Finding a language's compiler or interpreter, and the user's flags for it.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::{Error, Fingerprint, Language};

/// Variables that compilers read for themselves, and that change what they make.
const IMPLICIT: [&str; 7] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "RUSTUP_TOOLCHAIN",
    "GOFLAGS",
    "JDK_JAVAC_OPTIONS",
];

pub(super) struct Toolchain {
    pub tool: PathBuf,
    /// What follows the first word in the tool's variable, as in `ccache g++`.
    leading: Vec<String>,
    /// These go last, so that they override the recipe's.
    flags: Vec<String>,
}

/// The words of an environment variable, with quotes as in a shell. The path of a file is one word even if it has
/// spaces, and on Windows a backslash is part of a path.
fn words_of(variable: &str) -> Result<Vec<String>, Error> {
    let text = env::var(variable).unwrap_or_default();
    if Path::new(&text).is_file() {
        return Ok(vec![text]);
    }
    shlex::split(&if cfg!(windows) { text.replace('\\', "/") } else { text })
        .ok_or_else(|| Error::unusable(variable.as_ref(), "this variable has an unclosed quote"))
}

impl Toolchain {
    pub fn find(language: &Language) -> Result<Self, Error> {
        let mut leading = words_of(language.tool_variable)?;
        let tool = if leading.is_empty() {
            let missing = Error::NoToolchain { tool: language.tools[0], toolchain: language.toolchain };
            language.tools.iter().find_map(|name| which::which(name).ok()).ok_or(missing)?
        } else {
            let name = leading.remove(0);
            which::which(&name).map_err(|_| Error::NotFound(name))?
        };
        let flags = language.flag_variables.iter().map(|variable| words_of(variable));
        Ok(Self {
            tool: std::path::absolute(tool)?,
            leading,
            flags: flags.collect::<Result<Vec<_>, _>>()?.concat(),
        })
    }

    pub fn has_flags(&self) -> bool {
        !self.leading.is_empty() || !self.flags.is_empty()
    }

    /// The flag of each standard to try, or just `None` if there is no choice or the user has made it.
    pub fn standards(&self, language: &Language) -> Vec<Option<&'static str>> {
        let name = language.standards.first().and_then(|flag| flag.split('=').next());
        match name {
            Some(name)
                if !self
                    .leading
                    .iter()
                    .chain(&self.flags)
                    .any(|flag| flag.split('=').next() == Some(name)) =>
            {
                language.standards.iter().copied().map(Some).collect()
            }
            _ => vec![None],
        }
    }

    pub fn command(&self, standard: Option<&str>, arguments: &[OsString]) -> Vec<OsString> {
        let mut command = vec![self.tool.clone().into()];
        command.extend(self.leading.iter().map(String::as_str).chain(standard).map(OsString::from));
        command.extend(arguments.iter().cloned().chain(self.flags.iter().map(OsString::from)));
        command
    }

    /// Text that changes when the tool, its flags or a file that they name does.
    pub fn identity(&self) -> String {
        let words = self.leading.iter().chain(&self.flags);
        let named = words.map(|word| which::which(word).unwrap_or_else(|_| word.into()));
        let files: Vec<Fingerprint> = named
            .chain([self.tool.clone()])
            .filter(|path| path.is_file())
            .map(|path| Fingerprint::of(&path))
            .collect();
        let folder = self.has_flags().then(env::current_dir);
        format!("{:?}", (&self.leading, &self.flags, files, folder, IMPLICIT.map(env::var_os)))
    }
}
