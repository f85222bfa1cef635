//! The table of languages. To add one, add its entry here and, unless one fits
//! already, its recipe.

use std::ffi::OsString;
use std::fmt;
use std::path::Path;

use crate::DefaultLimits;
use crate::runtime::Runtime;

/// Variables that tell tools where else to look for headers and modules.
pub(crate) const SEARCH_PATHS: [&str; 4] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "PYTHONPATH",
];

/// How a language is built and started. `build::recipes` has the code for each.
#[derive(Clone, Copy)]
pub(crate) enum Recipe {
    C,
    Cpp,
    Rust,
    Go,
    Java,
    Kotlin,
    Python,
    JavaScript,
}

/// What a language's tool does with a source.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ToolKind {
    Compiler,
    /// It runs the source. A build only checks the syntax, and so makes nothing
    /// that is worth caching.
    Interpreter,
}

/// A version of a language.
pub(crate) struct Standard {
    pub flag: &'static str,
    pub name: &'static str,
}

/// An entry of [`LANGUAGES`].
pub struct Language {
    /// Its word on the command line.
    pub name: &'static str,
    /// The first is the usual one.
    pub extensions: &'static [&'static str],
    pub limits: DefaultLimits,
    /// The compiler or interpreter, under each of its usual names.
    pub(crate) tools: &'static [&'static str],
    pub(crate) tool_kind: ToolKind,
    /// The environment variable that names another tool.
    pub(crate) tool_variable: &'static str,
    /// Environment variables whose words are added to the tool's arguments.
    pub(crate) flag_variables: &'static [&'static str],
    /// What to install if there is no tool.
    pub(crate) toolchain: &'static str,
    /// Its versions, in the order in which they are tried. The first is the one
    /// that most judges have.
    pub(crate) standards: &'static [Standard],
    pub(crate) recipe: Recipe,
    /// The source of a program that does nothing.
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
    tool_kind: ToolKind::Compiler,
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
    recipe: Recipe::C,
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
    tool_kind: ToolKind::Interpreter,
    tool_variable: "PYTHON",
    flag_variables: &[],
    toolchain: "Python 3",
    standards: &[],
    recipe: Recipe::Python,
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
    tool_kind: ToolKind::Compiler,
    tool_variable: "JAVAC",
    flag_variables: &["JAVACFLAGS"],
    toolchain: "a Java Development Kit",
    standards: &[],
    recipe: Recipe::Java,
    empty_program: "public class Main { public static void main(String[] arguments) {} }\n",
    usual_stack: Some(1),
    has_sanitizers: false,
    runtime: Some(Runtime::Jvm),
};

/// Every language that can be built from source.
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
        recipe: Recipe::Cpp,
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
        recipe: Recipe::Rust,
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
        recipe: Recipe::Go,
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
        recipe: Recipe::Kotlin,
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
        recipe: Recipe::JavaScript,
        usual_stack: Some(1),
        runtime: Some(Runtime::Node),
        ..PYTHON
    },
];

impl Language {
    pub(crate) fn java() -> &'static Self {
        &JAVA
    }

    pub fn by_name(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.name == name)
    }

    /// By its extension. Case matters only to tell `.C` from `.c`.
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?;
        Self::by_extension(extension)
            .or_else(|| Self::by_extension(&extension.to_ascii_lowercase()))
    }

    /// Whether `path` has the extension of some language.
    pub fn is_source(path: &Path) -> bool {
        Self::of_file(path).is_some()
    }

    fn by_extension(extension: &str) -> Option<&'static Self> {
        LANGUAGES
            .iter()
            .find(|language| language.extensions.contains(&extension))
    }

    fn by_tool(tool: &str) -> Option<&'static Self> {
        LANGUAGES
            .iter()
            .find(|language| language.tools.contains(&tool))
    }

    /// The language that the first line asks for, as `#!/usr/bin/env pypy3`
    /// does.
    pub(crate) fn of_shebang(source: &[u8]) -> Option<&'static Self> {
        let script = source.strip_prefix(b"#!")?;
        let first_line = script.split(|&byte| byte == b'\n').next()?;
        let command = str::from_utf8(first_line).ok()?.trim_end();
        let tool = command.rsplit([' ', '/']).next()?;
        Self::by_tool(tool)
    }

    /// The language whose runtime a command names, as `env python3 my.py` does.
    pub(crate) fn of_command(words: &[OsString]) -> Option<&'static Self> {
        words
            .iter()
            .filter_map(|word| Path::new(word).file_stem()?.to_str())
            .find_map(Self::run_by)
    }

    /// The language whose programs `runtime` runs.
    fn run_by(runtime: &str) -> Option<&'static Self> {
        // Java's tool is its compiler, so the table does not name its runtime.
        if runtime == "java" {
            return Self::by_name("java");
        }
        Self::by_tool(runtime).filter(|language| language.tool_kind == ToolKind::Interpreter)
    }

    /// The environment variables that choose its tool and its flags, as far as
    /// they are set.
    pub fn settings(&self) -> Vec<(&'static str, OsString)> {
        let names = [self.tool_variable]
            .into_iter()
            .chain(self.flag_variables.iter().copied());
        values_of(names)
    }

    /// The usual extensions, as a phrase.
    pub fn all_extensions() -> String {
        let extensions = LANGUAGES
            .iter()
            .map(|language| format!(".{}", language.extensions[0]));
        extensions.collect::<Vec<_>>().join(", ")
    }
}

/// The environment variables that bear on a build in any language, as far as
/// they are set.
pub fn build_settings() -> Vec<(&'static str, OsString)> {
    let mut settings: Vec<_> = LANGUAGES.iter().flat_map(Language::settings).collect();
    settings.extend(values_of(SEARCH_PATHS));
    settings
}

fn values_of(names: impl IntoIterator<Item = &'static str>) -> Vec<(&'static str, OsString)> {
    let mut settings = Vec::new();
    for name in names {
        if let Some(value) = std::env::var_os(name)
            && !value.is_empty()
        {
            settings.push((name, value));
        }
    }
    settings
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_command_has_the_language_of_a_runtime_but_not_of_a_compiler() {
        for (command, expected) in [
            ("env /usr/bin/python3 my.py", Some("python")),
            ("node my.js", Some("javascript")),
            ("java Main", Some("java")),
            ("go run my.go", None),
        ] {
            let words: Vec<OsString> = command.split(' ').map(OsString::from).collect();
            let name = Language::of_command(&words).map(|language| language.name);
            assert_eq!(name, expected, "{command}");
        }
    }
}
