//! The recipe for C and C++, with GCC or Clang.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use super::native::{self, BINARY, DEPENDENCIES, WindowsLinker};
use crate::build::builder::{Builder, words};
use crate::build::missing_header;
use crate::build::product::Product;
use crate::cache::digest;
use crate::warm::WarmRecipe;
use crate::{Error, Instrumentation};

const OBJECT: &str = "solution.o";

/// Only in its debug mode does libc++ say which assertion failed. In the others
/// it traps with no message.
const ASSERTION_FLAGS: [&str; 4] = [
    "-O0",
    "-g",
    "-D_GLIBCXX_ASSERTIONS",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

const SANITIZER_FLAGS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];

/// Code that uses the standard library runs about four times as fast under sanitizers
/// with these. The second keeps a faulty operation whose result is not used. Clang has
/// nothing like it, so that stays at `-O0`.
const GCC_INLINING_FLAGS: [&str; 2] = ["-Og", "-fno-tree-dce"];

/// Only GCC has this in its version.
const GCC_SIGNATURE: &str = "Free Software Foundation";

/// A solution need not free its memory. Handling aborts gets a stack trace out
/// of a failed assertion.
const SANITIZER_VARIABLES: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];

/// A stand-in for GCC's `<bits/stdc++.h>`, for a library that has none.
const BITS_STDCXX_HEADER: &str = include_str!("../bits_stdc++.h");

/// Keeps an assertion's message from being lost in a buffer on Windows.
const UNBUFFERED_HEADER: &str = include_str!("../unbuffered.h");

#[derive(Clone, Copy)]
pub(super) enum CLanguage {
    C,
    Cpp,
}

impl CLanguage {
    /// The flag that makes the compiler disregard the file's extension.
    fn flag(self) -> &'static str {
        match self {
            Self::C => "-xc",
            Self::Cpp => "-xc++",
        }
    }
}

pub(super) fn build(builder: &mut Builder<'_>, dialect: CLanguage) -> Result<Product, Error> {
    let mut product = if has_static_form(builder) {
        compile_then_link(builder, dialect)?
    } else {
        let mut output = words([&"-xnone", &"-o", &builder.path(BINARY)]);
        output.extend(linker_flags(builder)?);
        compile(builder, dialect, output)?;
        native::product(builder)
    };
    if builder.instrumentation == Instrumentation::Sanitizers {
        for (name, value) in SANITIZER_VARIABLES {
            product.environment.push((name.into(), value.into()));
        }
    }
    Ok(product)
}

/// Sanitizers cannot be linked statically, and a user's flags may name shared
/// libraries.
fn has_static_form(builder: &Builder<'_>) -> bool {
    cfg!(target_os = "linux")
        && builder.instrumentation == Instrumentation::None
        && !builder.toolchain.has_flags()
        && builder.source.companions().is_empty()
}

/// Keeps the object file, so that a warm start has only to link it again.
fn compile_then_link(builder: &mut Builder<'_>, dialect: CLanguage) -> Result<Product, Error> {
    compile(builder, dialect, words([&"-c", &"-o", &OBJECT]))?;
    let standard = builder.standard;
    builder.run_tool(&words([&OBJECT, &"-lm", &"-o", &BINARY]))?;
    builder.standard = standard;

    let linker = words([&builder.toolchain.tool, &"-static", &OBJECT, &"-lm", &"-o"]);
    Ok(Product {
        warm_recipe: Some(WarmRecipe::StaticLink { linker }),
        ..native::product(builder)
    })
}

/// The arguments `output` say what to make.
fn compile(
    builder: &mut Builder<'_>,
    dialect: CLanguage,
    output: Vec<OsString>,
) -> Result<(), Error> {
    let makefile = builder.path(DEPENDENCIES);
    let mut arguments = source_arguments(builder, dialect)?;
    arguments.extend(builder.companions()?);
    arguments.extend(words([&"-MMD", &"-MT", &BINARY, &"-MF", &makefile]));
    arguments.extend(output);
    match builder.run_tool(&arguments) {
        Ok(_) => Ok(()),
        Err(error) => Err(name_missing_headers(builder, dialect, error)?),
    }
}

/// Puts one line in place of the compiler's messages, if all that the source
/// needs is more headers.
fn name_missing_headers(
    builder: &mut Builder<'_>,
    dialect: CLanguage,
    mut error: Error,
) -> Result<Error, Error> {
    let source = builder.source.clone();
    if let (
        CLanguage::Cpp,
        Error::Compile {
            messages, lines, ..
        },
    ) = (dialect, &mut error)
        && !source.is_experiment
        && !lines.is_empty()
    {
        let missing = missing_header::find(&source, |headers| compiles_with(builder, headers))?;
        if !missing.is_empty() {
            *messages = missing_header::describe(&missing);
        }
    }
    Ok(error)
}

fn compiles_with(builder: &mut Builder<'_>, headers: &[&str]) -> Result<bool, Error> {
    let mut arguments = source_arguments(builder, CLanguage::Cpp)?;
    arguments.push("-fsyntax-only".into());
    for header in headers {
        arguments.extend(words([&"-include", header]));
    }
    match builder.run_tool(&arguments) {
        Err(Error::Compile { .. }) => Ok(false),
        other => other.map(|_| true),
    }
}

/// Compiles the C++ `header` into the file beside it that GCC and Clang both look
/// for.
pub(in crate::build) fn precompile(builder: &mut Builder<'_>, header: &Path) -> Result<(), Error> {
    let mut arguments = flags(builder)?;
    arguments.extend(words([
        &"-xc++-header",
        &header,
        &"-o",
        &header.with_extension("h.gch"),
    ]));
    builder.run_tool(&arguments).map(drop)
}

/// The digest of the preprocessor's output. Unlike a list of the files that an
/// earlier build read, it also changes when a header appears.
pub(super) fn preprocessed_digest(
    builder: &mut Builder<'_>,
    dialect: CLanguage,
) -> Result<String, Error> {
    let output = builder.path("preprocessed");
    let mut arguments = source_arguments(builder, dialect)?;
    arguments.extend(words([&"-E", &"-P", &"-o", &output]));
    builder.run_tool(&arguments)?;
    let bytes = fs::read(&output)?;
    fs::remove_file(&output)?;

    // `__FILE__` holds the name of the build folder, which is new each time.
    let folder = builder.folder().file_name().unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    Ok(digest(text.replace(&*folder.to_string_lossy(), "")))
}

/// The arguments that preprocessing and compiling share.
fn source_arguments(builder: &mut Builder<'_>, dialect: CLanguage) -> Result<Vec<OsString>, Error> {
    let mut arguments = Vec::new();
    // Only the first header of a build can be a precompiled one.
    if let Some(precompiled) = &builder.source.precompiled {
        arguments.extend(words([&"-include", &precompiled.header]));
    }
    arguments.extend(flags(builder)?);
    arguments.extend(words([&dialect.flag(), &builder.copy]));
    Ok(arguments)
}

/// The flags for any file of the build. It writes the headers that they name.
///
/// Warnings stay on, because `-w` also turns off some errors.
fn flags(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    let mut arguments = instrumentation_flags(builder.instrumentation);
    if is_worth_inlining(builder)? {
        arguments.extend(GCC_INLINING_FLAGS.map(OsString::from));
    }
    let fallback = builder.path("fallback-headers");
    fs::create_dir_all(fallback.join("bits"))?;
    fs::write(fallback.join("bits/stdc++.h"), BITS_STDCXX_HEADER)?;
    if cfg!(windows) && builder.instrumentation != Instrumentation::None {
        let header = fallback.join("unbuffered.h");
        fs::write(&header, UNBUFFERED_HEADER)?;
        arguments.extend(words([&"-include", &header]));
    }
    if let Some(home) = &builder.source.home {
        arguments.extend(words([&"-iquote", home]));
    }
    if builder.source.has_judge_macro {
        arguments.push("-DONLINE_JUDGE".into());
    }
    for folder in builder.source.header_folders.iter().chain([&fallback]) {
        arguments.extend(words([&"-idirafter", folder]));
    }
    Ok(arguments)
}

/// An experiment runs only on small inputs, and would lose more in compiling.
fn is_worth_inlining(builder: &mut Builder<'_>) -> Result<bool, Error> {
    if builder.instrumentation != Instrumentation::Sanitizers || builder.source.is_experiment {
        return Ok(false);
    }
    Ok(builder.query_tool("--version")?.contains(GCC_SIGNATURE))
}

fn instrumentation_flags(instrumentation: Instrumentation) -> Vec<OsString> {
    let flags = match instrumentation {
        Instrumentation::None => vec!["-O2"],
        Instrumentation::Assertions => ASSERTION_FLAGS.into(),
        Instrumentation::Sanitizers => [&ASSERTION_FLAGS[..], &SANITIZER_FLAGS].concat(),
    };
    flags.into_iter().map(OsString::from).collect()
}

fn linker_flags(builder: &mut Builder<'_>) -> Result<Vec<OsString>, Error> {
    if !cfg!(windows) {
        return Ok(words([&"-lm"]));
    }
    let linker = WindowsLinker::detect(builder, "-dumpmachine")?;
    Ok(match linker {
        WindowsLinker::Microsoft => words([&"-Xlinker", &linker.stack_flag()]),
        // MinGW's DLLs may not be on the PATH, or another program's copies may
        // come first there.
        WindowsLinker::MinGw => words([&linker.stack_flag(), &"-static"]),
    })
}
