//! Finding a language's compiler or interpreter, and the user's flags for it.

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::language::Standard;
use crate::{Error, Fingerprint, Language};

/// Variables that tell tools where else to look for headers and modules.
pub(super) const SEARCH_PATHS: [&str; 4] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "PYTHONPATH",
];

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

pub(super) struct Toolchain {
    pub tool: PathBuf,
    /// What follows the first word in the tool's variable, as in `ccache g++`.
    leading: Vec<String>,
    /// These go last, so that they override the recipe's.
    flags: Vec<String>,
}

/// The words of an environment variable, with quotes as in a shell. The path of
/// a file is one word even if it has spaces, and on Windows a backslash is part
/// of a path.
fn words_of(variable: &str) -> Result<Vec<String>, Error> {
    let text = env::var(variable).unwrap_or_default();
    if Path::new(&text).is_file() {
        return Ok(vec![text]);
    }
    shlex::split(&if cfg!(windows) {
        text.replace('\\', "/")
    } else {
        text
    })
    .ok_or_else(|| Error::unusable(variable.as_ref(), "this variable has an unclosed quote"))
}

impl Toolchain {
    pub fn find(language: &Language, takes_user_flags: bool) -> Result<Self, Error> {
        let mut leading = words_of(language.tool_variable)?;
        let tool = if leading.is_empty() {
            let missing = Error::NoToolchain {
                tool: language.tools[0],
                toolchain: language.toolchain,
            };
            language
                .tools
                .iter()
                .find_map(|name| which::which(name).ok())
                .ok_or(missing)?
        } else {
            let name = leading.remove(0);
            which::which(&name).map_err(|_| Error::NotFound(name))?
        };
        let flags = language
            .flag_variables
            .iter()
            .filter(|_| takes_user_flags)
            .map(|variable| words_of(variable));
        Ok(Self {
            tool: std::path::absolute(tool)?,
            leading,
            flags: flags.collect::<Result<Vec<_>, _>>()?.concat(),
        })
    }

    pub fn has_flags(&self) -> bool {
        !self.leading.is_empty() || !self.flags.is_empty()
    }

    fn words(&self) -> impl Iterator<Item = &String> {
        self.leading.iter().chain(&self.flags)
    }

    /// Whether [`Self::identity`] covers all that the user's flags bring into a
    /// build.
    pub fn is_tracked(&self) -> bool {
        self.words()
            .all(|word| !UNTRACKED.iter().any(|start| word.starts_with(start)))
    }

    /// The standards to try, or just `None` if there is no choice or the user
    /// has made it.
    pub fn standards(&self, language: &Language) -> Vec<Option<&'static Standard>> {
        fn option(flag: &str) -> Option<&str> {
            flag.split('=').next()
        }
        let is_chosen =
            |usual: &Standard| self.words().any(|word| option(word) == option(usual.flag));
        if language.standards.first().is_none_or(is_chosen) {
            return vec![None];
        }
        language.standards.iter().map(Some).collect()
    }

    pub fn command(&self, standard: Option<&str>, arguments: &[OsString]) -> Vec<OsString> {
        let mut command = vec![self.tool.clone().into()];
        command.extend(
            self.leading
                .iter()
                .map(String::as_str)
                .chain(standard)
                .map(OsString::from),
        );
        command.extend(
            arguments
                .iter()
                .cloned()
                .chain(self.flags.iter().map(OsString::from)),
        );
        command
    }

    /// Text that changes when the tool, its flags or a file that they name
    /// does.
    pub fn identity(&self) -> String {
        let named = self
            .words()
            .map(|word| which::which(word).unwrap_or_else(|_| word.into()));
        let files: Vec<Fingerprint> = named
            .chain([self.tool.clone()])
            .filter(|path| path.is_file())
            .map(|path| Fingerprint::read(&path))
            .collect();
        let folder = self.has_flags().then(env::current_dir);
        format!(
            "{:?}",
            (
                &self.leading,
                &self.flags,
                files,
                folder,
                IMPLICIT.map(env::var_os)
            )
        )
    }
}
