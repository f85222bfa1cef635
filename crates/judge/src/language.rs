//! The table of languages. To add one, add its entry here and, unless one fits
//! already, its recipe.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;

use crate::build::{Builder, Product, recipes};
use crate::runtime::Runtime;
use crate::{DefaultLimits, Error};

type BuildAction<T> = fn(&mut Builder<'_>) -> Result<T, Error>;

/// A version of a language.
pub(crate) struct Standard {
    pub flag: &'static str,
    pub name: &'static str,
}

pub struct Language {
    /// Its word on the command line.
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    pub(crate) limits: DefaultLimits,
    /// The compiler or interpreter, under each of its usual names.
    pub(crate) tools: &'static [&'static str],
    /// The environment variable that names another.
    pub(crate) tool_variable: &'static str,
    /// Environment variables whose words are added to the tool's arguments.
    pub(crate) flag_variables: &'static [&'static str],
    /// What to install if there is no tool.
    pub(crate) toolchain: &'static str,
    /// Its versions, in the order in which they are tried. The first is the one
    /// that most judges have.
    pub(crate) standards: &'static [Standard],
    pub(crate) recipe: BuildAction<Product>,
    /// Gives text that changes with any input to a build besides the source and
    /// the tool's own file. `None` if the recipe only checks the syntax, and so
    /// makes nothing that is worth keeping.
    pub(crate) hidden_inputs: Option<BuildAction<String>>,
    pub(crate) empty_program: &'static str,
    /// Megabytes of stack on a judge that does not raise it. `None` if the
    /// language does not recurse on that stack.
    pub usual_stack: Option<u64>,
    pub has_sanitizers: bool,
    /// Its runtime, if that must be told the limits.
    pub(crate) runtime: Option<Runtime>,
}

const C: Language = Language {
    name: "c",
    extensions: &["c"],
    limits: DefaultLimits::NONE,
    tools: &["gcc", "clang", "cc"],
    tool_variable: "CC",
    flag_variables: &["CPPFLAGS", "CFLAGS", "LDFLAGS"],
    toolchain: "GCC or Clang",
    standards: &[
        Standard {
            flag: "-std=gnu11",
            name: "C11",
        },
        Standard {
            flag: "-std=gnu2x",
            name: "C23",
        },
    ],
    recipe: |builder| recipes::c_family(builder, "-xc"),
    hidden_inputs: Some(|builder| recipes::preprocessed(builder, "-xc")),
    empty_program: "int main(void) { return 0; }\n",
    usual_stack: Some(8),
    has_sanitizers: true,
    runtime: None,
};

const PYTHON: Language = Language {
    name: "python",
    extensions: &["py", "py3"],
    limits: DefaultLimits::INTERPRETED,
    // On Windows, `python3` and often `python` only open the Microsoft Store.
    tools: if cfg!(windows) {
        &["py", "python", "python3"]
    } else {
        &["python3", "python"]
    },
    tool_variable: "PYTHON",
    flag_variables: &[],
    toolchain: "Python 3",
    standards: &[],
    recipe: recipes::python,
    hidden_inputs: None,
    empty_program: "",
    usual_stack: None,
    has_sanitizers: false,
    runtime: None,
};

const JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    limits: DefaultLimits::VIRTUAL_MACHINE,
    tools: &["javac"],
    tool_variable: "JAVAC",
    flag_variables: &["JAVACFLAGS"],
    toolchain: "a Java Development Kit",
    standards: &[],
    recipe: recipes::java,
    hidden_inputs: Some(|_| Ok(String::new())),
    empty_program: "public class Main { public static void main(String[] arguments) {} }\n",
    usual_stack: Some(1),
    has_sanitizers: false,
    runtime: Some(Runtime::Jvm),
};

pub static LANGUAGES: &[Language] = &[
    C,
    Language {
        name: "cpp",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        tools: &["g++", "clang++", "c++"],
        tool_variable: "CXX",
        flag_variables: &["CPPFLAGS", "CXXFLAGS", "LDFLAGS"],
        toolchain: "g++ or Clang",
        // Older solutions have globals such as `size` and `visit`, which clash
        // with names from C++17.
        standards: &[
            Standard {
                flag: "-std=gnu++17",
                name: "C++17",
            },
            Standard {
                flag: "-std=gnu++2b",
                name: "C++23",
            },
            Standard {
                flag: "-std=gnu++14",
                name: "C++14",
            },
        ],
        recipe: |builder| recipes::c_family(builder, "-xc++"),
        hidden_inputs: Some(|builder| recipes::preprocessed(builder, "-xc++")),
        ..C
    },
    Language {
        name: "rust",
        extensions: &["rs"],
        tools: &["rustc"],
        tool_variable: "RUSTC",
        flag_variables: &["RUSTFLAGS"],
        toolchain: "Rust",
        standards: &[
            Standard {
                flag: "--edition=2021",
                name: "Rust 2021",
            },
            Standard {
                flag: "--edition=2024",
                name: "Rust 2024",
            },
        ],
        recipe: recipes::rust,
        // rustup's `rustc` stays the same file when the compiler behind it
        // changes.
        hidden_inputs: Some(|builder| builder.query_tool("-vV")),
        empty_program: "fn main() {}\n",
        has_sanitizers: false,
        ..C
    },
    Language {
        name: "go",
        extensions: &["go"],
        limits: DefaultLimits::GO,
        tools: &["go"],
        tool_variable: "GO",
        flag_variables: &[],
        toolchain: "Go",
        standards: &[],
        recipe: recipes::go,
        hidden_inputs: Some(|builder| builder.query_tool("version")),
        empty_program: "package main\n\nimport \"fmt\"\n\nfunc main() { fmt.Print() }\n",
        usual_stack: None,
        has_sanitizers: false,
        ..C
    },
    JAVA,
    Language {
        name: "kotlin",
        extensions: &["kt"],
        tools: &["kotlinc"],
        tool_variable: "KOTLINC",
        flag_variables: &["KOTLINCFLAGS"],
        toolchain: "the Kotlin compiler",
        recipe: recipes::kotlin,
        empty_program: "fun main(arguments: Array<String>) {}\n",
        ..JAVA
    },
    PYTHON,
    Language {
        name: "pypy",
        extensions: &["pypy"],
        tools: &["pypy3", "pypy"],
        tool_variable: "PYPY",
        toolchain: "PyPy 3",
        ..PYTHON
    },
    Language {
        name: "javascript",
        extensions: &["js", "mjs", "cjs"],
        limits: DefaultLimits::VIRTUAL_MACHINE,
        tools: &["node", "nodejs"],
        tool_variable: "NODE",
        toolchain: "Node.js",
        recipe: recipes::javascript,
        usual_stack: Some(1),
        runtime: Some(Runtime::Node),
        ..PYTHON
    },
];

impl Language {
    pub fn by_name(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.name == name)
    }

    /// By its extension. Case matters only to tell `.C` from `.c`.
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let find = |extension: &str| {
            LANGUAGES
                .iter()
                .find(|language| language.extensions.contains(&extension))
        };
        let extension = path.extension()?.to_str()?;
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }

    /// The language that the first line asks for, as `#!/usr/bin/env pypy3`
    /// does.
    pub(crate) fn of_shebang(source: &[u8]) -> Option<&'static Self> {
        let line = str::from_utf8(
            source
                .strip_prefix(b"#!")?
                .split(|&byte| byte == b'\n')
                .next()?,
        )
        .ok()?;
        let tool = line.trim_end().rsplit([' ', '/']).next()?;
        LANGUAGES
            .iter()
            .find(|language| language.tools.contains(&tool))
    }

    /// The language whose runtime a command names, as `env python3 my.py` does.
    pub(crate) fn of_command(words: &[OsString]) -> Option<&'static Self> {
        let of_word = |word: &OsString| match Path::new(word).file_stem()?.to_str()? {
            "java" => Self::by_name("java"),
            tool => LANGUAGES.iter().find(|language| {
                language.hidden_inputs.is_none() && language.tools.contains(&tool)
            }),
        };
        words.iter().find_map(of_word)
    }

    /// The environment variables that choose its tool and its flags, as far as
    /// they are set.
    pub fn settings(&self) -> Vec<(&'static str, OsString)> {
        let names = [self.tool_variable]
            .into_iter()
            .chain(self.flag_variables.iter().copied());
        names
            .filter_map(|name| {
                Some((
                    name,
                    std::env::var_os(name).filter(|value| !value.is_empty())?,
                ))
            })
            .collect()
    }

    /// The usual extensions, as a phrase.
    pub fn all_extensions() -> String {
        let extensions = LANGUAGES
            .iter()
            .map(|language| format!(".{}", language.extensions[0]));
        extensions.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
