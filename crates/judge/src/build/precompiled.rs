//! Precompiled headers, for a source that is built many times with small edits.
//! Reading the standard library takes most of the time of such a build.

use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use super::builder::Builder;
use super::recipes;
use crate::language::Recipe;
use crate::scratch::Scratch;
use crate::{Error, Executable, Instrumentation, SourceFile};

const HEADER: &str = "precompiled.h";

/// The system headers that a C++ source starts with, compiled once. A build uses
/// them if its source [has them](SourceFile::precompiled).
#[derive(Debug)]
pub struct PrecompiledHeaders {
    /// It includes them. The compiler finds their compiled form beside it.
    pub(super) header: PathBuf,
    _folder: Arc<Scratch>,
}

impl PrecompiledHeaders {
    /// They suit only builds with the same standard and `instrumentation`. `None`
    /// if there are no such headers, or if `source` does not build with them.
    pub fn build(
        source: &SourceFile,
        instrumentation: Instrumentation,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Arc<Self>>, Error> {
        let includes = leading_includes(source);
        if !matches!(source.language.recipe, Recipe::Cpp) || includes.is_empty() {
            return Ok(None);
        }
        match Self::build_and_try(source, &includes, instrumentation, cancelled) {
            Err(Error::Compile { .. }) => Ok(None),
            other => other.map(Some),
        }
    }

    fn build_and_try(
        source: &SourceFile,
        includes: &str,
        instrumentation: Instrumentation,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Arc<Self>, Error> {
        let mut builder = Builder::new(source.clone().into(), instrumentation, cancelled)?;
        let header = builder.path(HEADER);
        fs::write(&header, includes)?;
        recipes::precompile(&mut builder, &header)?;
        let headers = Arc::new(Self {
            header,
            _folder: builder.into_folder(),
        });

        let mut using = source.clone();
        using.precompiled = Some(headers.clone());
        Executable::build(using.into(), instrumentation, None, cancelled)?;
        Ok(headers)
    }
}

/// The lines of the form `#include <...>` that come before any code or macro,
/// since those could change what a header means.
fn leading_includes(source: &SourceFile) -> String {
    let mut includes = String::new();
    let mut is_in_comment = false;
    for line in source.lines() {
        let code = line.text.replace([' ', '\t', '\u{feff}'], "");
        if is_in_comment || code.starts_with("/*") {
            is_in_comment = !code.contains("*/");
        } else if let Some((name, _)) = code
            .strip_prefix("#include<")
            .and_then(|rest| rest.split_once('>'))
        {
            includes.extend(["#include <", name, ">\n"]);
        } else if !(code.is_empty() || code.starts_with("//") || code.starts_with("#pragma")) {
            break;
        }
    }
    includes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Language;

    #[test]
    fn no_header_after_a_macro_is_precompiled() {
        let text = "/* a\n#include <map> */\n#include<vector> // b\n#define N 1\n#include <set>\n";
        let cpp = Language::by_name("cpp").unwrap();
        let source = SourceFile::empty(cpp).with_bytes(text.into());
        assert_eq!(leading_includes(&source), "#include <vector>\n");
    }
}
