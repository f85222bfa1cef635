//! The table of languages. To add one, add its entry here and, unless one fits already, its recipe.

use std::fmt;
use std::path::Path;

use crate::build::{Builder, Product, recipes};
use crate::{DefaultLimits, Error};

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
    /// A flag for each version of the language, in the order in which they are tried.
    pub(crate) standards: &'static [&'static str],
    pub(crate) recipe: fn(&mut Builder<'_>) -> Result<Product, Error>,
    /// Whether the recipe makes files that are worth keeping. Otherwise it only checks the syntax.
    pub(crate) is_compiled: bool,
    pub has_sanitizers: bool,
    /// Flags that give its runtime a heap and a stack of so many megabytes.
    pub(crate) memory_flags: fn(u64, u64) -> Vec<String>,
}

const C: Language = Language {
    name: "c",
    extensions: &["c"],
    limits: DefaultLimits::NONE,
    tools: &["gcc", "clang", "cc"],
    tool_variable: "CC",
    flag_variables: &["CPPFLAGS", "CFLAGS", "LDFLAGS"],
    toolchain: "GCC or Clang",
    standards: &["-std=gnu11", "-std=gnu2x"],
    recipe: |builder| recipes::c_family(builder, "-xc"),
    is_compiled: true,
    has_sanitizers: true,
    memory_flags: |_, _| Vec::new(),
};

const PYTHON: Language = Language {
    name: "python",
    extensions: &["py", "py3"],
    limits: DefaultLimits::INTERPRETED,
    // On Windows, `python3` and often `python` only open the Microsoft Store.
    tools: if cfg!(windows) { &["py", "python", "python3"] } else { &["python3", "python"] },
    tool_variable: "PYTHON",
    flag_variables: &[],
    toolchain: "Python 3",
    standards: &[],
    recipe: recipes::python,
    is_compiled: false,
    has_sanitizers: false,
    memory_flags: |_, _| Vec::new(),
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
    is_compiled: true,
    has_sanitizers: false,
    // The JVM sizes its heap by the machine and its stacks by itself, and refuses a stack over 1 GB.
    memory_flags: |heap, stack| vec![format!("-Xmx{}m", heap.max(16)), format!("-Xss{}m", stack.min(1024))],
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
        // Older solutions have globals such as `size` and `visit`, which clash with names from C++17.
        standards: &["-std=gnu++17", "-std=gnu++2b", "-std=gnu++14"],
        recipe: |builder| recipes::c_family(builder, "-xc++"),
        ..C
    },
    Language {
        name: "rust",
        extensions: &["rs"],
        tools: &["rustc"],
        tool_variable: "RUSTC",
        flag_variables: &["RUSTFLAGS"],
        toolchain: "Rust",
        standards: &["--edition=2021", "--edition=2024"],
        recipe: recipes::rust,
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
        // V8 must notice the end of the stack before the system does. The flag is in kilobytes.
        memory_flags: |heap, stack| {
            // Node for Windows is linked with 8 MB.
            let largest = if cfg!(windows) { Some(8) } else { crate::largest_stack_megabytes() };
            let stack = stack.min(largest.unwrap_or(stack));
            vec![
                format!("--max-old-space-size={}", heap.max(16)),
                format!("--stack-size={}", stack.min(1024) * 900),
            ]
        },
        ..PYTHON
    },
];

impl Language {
    pub fn by_name(name: &str) -> Option<&'static Self> {
        LANGUAGES.iter().find(|language| language.name == name)
    }

    /// By its extension. Case matters only to tell `.C` from `.c`.
    pub fn of_file(path: &Path) -> Option<&'static Self> {
        let find =
            |extension: &str| LANGUAGES.iter().find(|language| language.extensions.contains(&extension));
        let extension = path.extension()?.to_str()?;
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }

    /// The language that the first line asks for, as `#!/usr/bin/env pypy3` does.
    pub(crate) fn of_shebang(source: &[u8]) -> Option<&'static Self> {
        let line = str::from_utf8(source.strip_prefix(b"#!")?.split(|&byte| byte == b'\n').next()?).ok()?;
        let tool = line.trim_end().rsplit([' ', '/']).next()?;
        LANGUAGES.iter().find(|language| language.tools.contains(&tool))
    }

    /// The usual extensions, as a phrase.
    pub fn all_extensions() -> String {
        let extensions = LANGUAGES.iter().map(|language| format!(".{}", language.extensions[0]));
        extensions.collect::<Vec<_>>().join(", ")
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
