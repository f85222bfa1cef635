//! What the recipes that make an executable file share.

use std::fs;
use std::path::PathBuf;

use crate::Error;
use crate::build::builder::Builder;
use crate::build::product::Product;
use crate::stack::WINDOWS_LINKED_BYTES;

pub(super) const BINARY: &str = if cfg!(windows) {
    "solution.exe"
} else {
    "solution"
};

/// Where a compiler lists the files that it read, as a makefile.
pub(super) const DEPENDENCIES: &str = "dependencies";

#[derive(Clone, Copy)]
pub(super) enum WindowsLinker {
    Microsoft,
    MinGw,
}

impl WindowsLinker {
    /// The linker that the tool uses. `query` makes the tool print its target.
    pub fn detect(builder: &mut Builder<'_>, query: &str) -> Result<Self, Error> {
        if builder.query_tool(query)?.contains("-msvc") {
            Ok(Self::Microsoft)
        } else {
            Ok(Self::MinGw)
        }
    }

    pub fn stack_flag(self) -> String {
        match self {
            Self::Microsoft => format!("/STACK:{WINDOWS_LINKED_BYTES}"),
            Self::MinGw => format!("-Wl,--stack,{WINDOWS_LINKED_BYTES}"),
        }
    }
}

/// The product of a compiler that has written [`BINARY`], and perhaps
/// [`DEPENDENCIES`].
pub(super) fn product(builder: &Builder<'_>) -> Product {
    let makefile = fs::read(builder.path(DEPENDENCIES)).unwrap_or_default();
    let dependencies = prerequisites(&String::from_utf8_lossy(&makefile))
        .into_iter()
        .flat_map(std::path::absolute)
        .filter(|file| !file.starts_with(builder.folder()))
        .collect();
    Product {
        binary: Some(BINARY.into()),
        dependencies,
        ..Product::default()
    }
}

/// Those of the first rule of a makefile. One that is misread does not exist,
/// and then the build is not cached.
fn prerequisites(makefile: &str) -> Vec<PathBuf> {
    /// Stands for a space in a path while the paths are split, since no path
    /// can hold it.
    const ESCAPED_SPACE: &str = "\0";

    let joined = makefile.replace("\r\n", "\n").replace("\\\n", " ");
    let unescaped = joined
        .replace("\\ ", ESCAPED_SPACE)
        .replace("\\#", "#")
        .replace("$$", "$");
    let rule = unescaped.lines().next().unwrap_or_default();
    let (_target, files) = rule.split_once(": ").unwrap_or_default();
    files
        .split_whitespace()
        .map(|file| file.replace(ESCAPED_SPACE, " ").into())
        .collect()
}
