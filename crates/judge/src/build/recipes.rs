//! How each language is built and started.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::{env, fs};

use serde::Deserialize;
use walkdir::{DirEntry, WalkDir};

use super::{Builder, Product};
use crate::stack::WINDOWS_LINKED_BYTES;
use crate::{Error, Instrumentation};

/// Part of the key of a cached build. Raise it when a recipe changes.
pub(super) const VERSION: u32 = 2;

const BINARY: &str = if cfg!(windows) {
    "solution.exe"
} else {
    "solution"
};

/// Where a compiler lists the files that it read.
const DEPENDENCIES: &str = "dependencies";

fn words<const N: usize>(words: [&dyn AsRef<OsStr>; N]) -> Vec<OsString> {
    words.map(|word| word.as_ref().to_owned()).into()
}

/// The linker's flag for the size of the stack, and whether the tool targets
/// Microsoft's linker and not MinGW's. `query` makes the tool print its target.
fn windows_linking(builder: &mut Builder<'_>, query: &str) -> Result<(String, bool), Error> {
    let is_microsoft = builder.query_tool(query)?.contains("-msvc");
    let flag = if is_microsoft {
        "/STACK:"
    } else {
        "-Wl,--stack,"
    };
    Ok((format!("{flag}{WINDOWS_LINKED_BYTES}"), is_microsoft))
}

/// The flags that preprocessing and compiling share. `kind` is the flag that
/// names the language.
///
/// Warnings stay on, because `-w` also turns off some errors.
fn c_flags(builder: &Builder<'_>, kind: &str) -> Result<Vec<OsString>, Error> {
    // Only in its debug mode does libc++ say which assertion failed. In the
    // others it traps with no message.
    const ASSERTIONS: [&str; 4] = [
        "-O0",
        "-g",
        "-D_GLIBCXX_ASSERTIONS",
        "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
    ];
    const SANITIZERS: [&str; 2] = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"];
    let checks = match builder.instrumentation {
        Instrumentation::None => vec!["-O2"],
        Instrumentation::Assertions => ASSERTIONS.into(),
        Instrumentation::Sanitizers => [&ASSERTIONS[..], &SANITIZERS].concat(),
    };
    let mut flags: Vec<OsString> = checks.into_iter().map(OsString::from).collect();
    let fallback = builder.path("fallback-headers");
    fs::create_dir_all(fallback.join("bits"))?;
    fs::write(
        fallback.join("bits/stdc++.h"),
        include_str!("bits_stdc++.h"),
    )?;
    if cfg!(windows) && builder.instrumentation != Instrumentation::None {
        fs::write(fallback.join("unbuffered.h"), include_str!("unbuffered.h"))?;
        flags.extend(words([&"-include", &fallback.join("unbuffered.h")]));
    }
    flags.extend(
        builder
            .source
            .home
            .iter()
            .flat_map(|home| words([&"-iquote", home])),
    );
    flags.extend(
        builder
            .source
            .has_judge_macro
            .then(|| "-DONLINE_JUDGE".into()),
    );
    flags.extend(words([&"-idirafter", &fallback, &kind, &builder.copy]));
    Ok(flags)
}

/// The digest of the preprocessor's output. Unlike a list of the files that an
/// earlier build read, it also changes when a header appears.
pub(crate) fn preprocessed(builder: &mut Builder<'_>, kind: &str) -> Result<String, Error> {
    let output = builder.path("preprocessed");
    builder.run_tool(
        &[
            c_flags(builder, kind)?,
            words([&"-E", &"-P", &"-o", &output]),
        ]
        .concat(),
    )?;
    let text = fs::read(&output)?;
    fs::remove_file(&output)?;
    // `__FILE__` holds the name of the build folder, which is new each time.
    let folder = builder
        .folder
        .path()
        .file_name()
        .unwrap_or_default()
        .to_string_lossy();
    Ok(crate::cache::digest(
        String::from_utf8_lossy(&text).replace(&*folder, ""),
    ))
}

pub(crate) fn c_family(builder: &mut Builder<'_>, kind: &str) -> Result<Product, Error> {
    let linking = match cfg!(windows)
        .then(|| windows_linking(builder, "-dumpmachine"))
        .transpose()?
    {
        None => words([&"-lm"]),
        Some((stack, true)) => words([&"-Xlinker", &stack]),
        // MinGW's DLLs may not be on the PATH, or another program's copies may
        // come first there.
        Some((stack, false)) => words([&stack, &"-static"]),
    };
    let listing = words([
        &"-MMD",
        &"-MT",
        &BINARY,
        &"-MF",
        &builder.path(DEPENDENCIES),
    ]);
    let output = words([&"-xnone", &"-o", &builder.path(BINARY)]);
    builder.run_tool(&[c_flags(builder, kind)?, listing, output, linking].concat())?;
    // A solution need not free its memory. Handling aborts gets a stack trace
    // out of a failed assertion.
    let options = [
        ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1"),
        ("UBSAN_OPTIONS", "print_stacktrace=1"),
    ];
    let options = options
        .into_iter()
        .filter(|_| builder.instrumentation == Instrumentation::Sanitizers);
    Ok(Product {
        environment: options
            .map(|(name, value)| (name.into(), value.into()))
            .collect(),
        ..native(builder)
    })
}

pub(crate) fn rust(builder: &mut Builder<'_>) -> Result<Product, Error> {
    // rustc looks for modules only beside the file, so it gets the original.
    let original = match builder.source.home {
        Some(_) => std::path::absolute(&builder.source.path)?,
        None => builder.copy.clone(),
    };
    let mut emit = OsString::from("--emit=dep-info=");
    emit.push(builder.path(DEPENDENCIES));
    let mut output = words([&emit, &"--emit=link", &"-o", &builder.path(BINARY)]);
    if cfg!(windows) {
        output.push(format!("-Clink-arg={}", windows_linking(builder, "-vV")?.0).into());
    }
    builder.run_tool(
        &[
            words([&"-O", &"-Awarnings", &"--crate-name=solution", &original]),
            output,
        ]
        .concat(),
    )?;
    builder.source.fingerprint.check()?;
    let mut product = native(builder);
    product.dependencies.retain(|file| *file != original);
    // This is how rustc lists a variable that `env!` has read.
    product.is_untracked = fs::read_to_string(builder.path(DEPENDENCIES))?.contains("\n# env-dep:");
    Ok(product)
}

pub(crate) fn go(builder: &mut Builder<'_>) -> Result<Product, Error> {
    // Go ignores files with names such as `a_test.go` and `_a.go`.
    builder.replace_copy("main.go", &builder.source.clone().bytes)?;
    builder.run_tool(&words([
        &"build",
        &"-o",
        &builder.path(BINARY),
        &builder.copy,
    ]))?;
    Ok(native(builder))
}

fn native(builder: &Builder<'_>) -> Product {
    let rule = fs::read(builder.path(DEPENDENCIES)).unwrap_or_default();
    let files = prerequisites(&String::from_utf8_lossy(&rule))
        .into_iter()
        .flat_map(std::path::absolute);
    let dependencies = files
        .filter(|file| !file.starts_with(builder.folder.path()))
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
    let joined = makefile
        .replace("\r\n", "\n")
        .replace("\\\n", " ")
        .replace("\\ ", "\0");
    let joined = joined.replace("\\#", "#").replace("$$", "$");
    let files = joined
        .lines()
        .next()
        .and_then(|rule| rule.split_once(": "))
        .map_or("", |(_, files)| files);
    files
        .split_whitespace()
        .map(|file| file.replace('\0', " ").into())
        .collect()
}

pub(crate) fn python(builder: &mut Builder<'_>) -> Result<Product, Error> {
    #[derive(Deserialize)]
    struct Report {
        interpreter: PathBuf,
        library: Vec<PathBuf>,
        neighbours: Vec<PathBuf>,
    }
    let home = builder.source.home.clone();
    let mut arguments = words([&"-c", &include_str!("check_python.py"), &builder.copy]);
    arguments.extend(home.clone().map(OsString::from));
    let printed = builder.run_tool(&arguments)?;
    let report: Report = serde_json::from_str(&printed).map_err(|_| {
        Error::Obstacle(format!(
            "Python prints text of its own: {}",
            printed.lines().next().unwrap_or_default()
        ))
    })?;
    // The source's own folder comes last, so that a neighbour called `heapq.py`
    // does not replace the library.
    let module_path = env::join_paths(report.library.into_iter().chain(home)).ok();
    Ok(Product {
        words: words([&report.interpreter, &"-B", &builder.copy]),
        environment: module_path
            .map(|path| ("PYTHONPATH".into(), path))
            .into_iter()
            .collect(),
        dependencies: report.neighbours,
        ..Product::default()
    })
}

pub(crate) fn javascript(builder: &mut Builder<'_>) -> Result<Product, Error> {
    builder.run_tool(&words([&"--check", &builder.copy]))?;
    Ok(Product {
        words: words([&builder.toolchain.tool, &builder.copy]),
        ..Product::default()
    })
}

pub(crate) fn kotlin(builder: &mut Builder<'_>) -> Result<Product, Error> {
    const JAR: &str = "solution.jar";
    builder.replace_copy("Main.kt", &builder.source.clone().bytes)?;
    builder.run_tool(&words([
        &"-nowarn",
        &"-include-runtime",
        &"-d",
        &builder.path(JAR),
        &builder.copy,
    ]))?;
    Ok(on_the_jvm(builder, &["-jar", JAR]))
}

pub(crate) fn java(builder: &mut Builder<'_>) -> Result<Product, Error> {
    let source = builder.source.clone();
    let bytes = source
        .bytes
        .strip_prefix("\u{feff}".as_bytes())
        .unwrap_or(&source.bytes);
    let encoding = if str::from_utf8(bytes).is_ok() {
        "UTF-8"
    } else {
        "ISO-8859-1"
    };
    let folder = builder.folder.path().to_owned();
    let mut compile = |name: &str| {
        builder.replace_copy(&format!("{name}.java"), bytes)?;
        let runtime = words([
            &"-J-XX:-UsePerfData",
            &"-J-XX:+UseSerialGC",
            &"-J-XX:TieredStopAtLevel=1",
            &"-J-Duser.language=en",
        ]);
        let flags = words([
            &"-nowarn",
            &"-encoding",
            &encoding,
            &"-cp",
            &folder,
            &"-d",
            &folder,
            &builder.copy,
        ]);
        builder.run_tool(&[runtime, flags].concat())
    };
    // `javac` wants the file named after its public class, which users' files
    // seldom are.
    let mut name = String::from("Main");
    if let Err(error) = compile(&name) {
        let messages = error.to_string();
        let wanted = messages
            .split_once("should be declared in a file named ")
            .and_then(|(_, rest)| rest.split_once(".java"));
        let Some((wanted, _)) = wanted else {
            return Err(error);
        };
        name = wanted.into();
        compile(&name)?;
    }
    let classes = classes_with_main(&folder).into_iter();
    let class =
        classes.min_by_key(|class| (class.rsplit('.').next() != Some(&name), class.clone()));
    let class =
        class.ok_or_else(|| Error::refused(&source.path, "no class has a `main` method"))?;
    let mut warnings = Vec::new();
    if class != "Main" {
        warnings.push(format!(
            "its class is `{class}`, but many judges run only a class `Main` with no `package` line"
        ));
    }
    if encoding != "UTF-8" || bytes != source.bytes {
        warnings.push(
            "it is not plain UTF-8 with no byte-order mark, which many judges' `javac` requires"
                .into(),
        );
    }
    let product = on_the_jvm(builder, &["-cp", ".", &class]);
    Ok(Product {
        warnings,
        main_class: Some(class),
        ..product
    })
}

/// The `java` beside the compiler can run what that makes. The one on the PATH
/// may be older.
fn on_the_jvm(builder: &Builder<'_>, arguments: &[&str]) -> Product {
    let java = which::which(builder.toolchain.tool.with_file_name("java"))
        .unwrap_or_else(|_| "java".into());
    let mut command = words([&java, &"-XX:+UseSerialGC", &"-XX:-UsePerfData"]);
    command.extend(
        builder
            .source
            .has_judge_macro
            .then(|| "-DONLINE_JUDGE=true".into()),
    );
    command.extend(arguments.iter().map(OsString::from));
    Product {
        words: command,
        ..Product::default()
    }
}

fn classes_with_main(folder: &Path) -> Vec<String> {
    /// The name as a class file's pool of constants holds it: a tag, a length
    /// and the letters.
    const MAIN: &[u8] = b"\x01\x00\x04main";
    let class = |entry: DirEntry| {
        let name = entry
            .path()
            .strip_prefix(folder)
            .ok()?
            .to_str()?
            .strip_suffix(".class")?;
        let has_main = fs::read(entry.path())
            .ok()?
            .windows(MAIN.len())
            .any(|bytes| bytes == MAIN);
        has_main.then(|| name.replace(std::path::MAIN_SEPARATOR, "."))
    };
    WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter_map(class)
        .collect()
}
