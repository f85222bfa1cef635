//! The recipes for Java and Kotlin.

use std::ffi::OsString;
use std::fs;
use std::path::{MAIN_SEPARATOR, Path};

use walkdir::WalkDir;

use crate::Error;
use crate::build::builder::{Builder, words};
use crate::build::product::Product;
use crate::warm::WarmRecipe;

/// The class that most judges run.
const USUAL_CLASS: &str = "Main";

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// Flags for the JVM that runs `javac`. Its messages are read, so they must be
/// in English.
const JAVAC_RUNTIME_FLAGS: [&str; 4] = [
    "-J-XX:-UsePerfData",
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-Duser.language=en",
];

/// The name `main` as a class file's pool of constants holds it: a tag, a
/// length and the letters.
const MAIN_CONSTANT: &[u8] = b"\x01\x00\x04main";

/// A source that names one of these may change its JVM in a way that a server can
/// neither undo nor notice.
const CHANGES_THE_JVM: [&str; 4] = [
    "addShutdownHook",
    "loadLibrary",
    "SecurityManager",
    "setAccessible",
];

pub(super) fn build_kotlin(builder: &mut Builder<'_>) -> Result<Product, Error> {
    const JAR: &str = "solution.jar";
    builder.rename_copy("Main.kt")?;
    let mut arguments = words([&"-nowarn", &"-include-runtime"]);
    arguments.extend(words([&"-d", &builder.path(JAR), &builder.copy]));
    arguments.extend(builder.companions()?);
    builder.run_tool(&arguments)?;
    Ok(in_jvm(builder, words([&"-jar", &JAR])))
}

pub(super) fn build_java(builder: &mut Builder<'_>) -> Result<Product, Error> {
    let file_stem = compile_under_accepted_name(builder)?;
    let Some(class) = main_class(builder.folder(), &file_stem) else {
        let cause = "no class has a `main` method";
        return Err(Error::refused(&builder.source.path, cause));
    };
    Ok(Product {
        warnings: java_warnings(&builder.source.bytes, &class),
        main_class: Some(class.clone()),
        ..in_jvm(builder, words([&"-cp", &".", &class]))
    })
}

/// `javac` wants the file named after its public class, which users' files
/// seldom are. Returns the name that it accepted, without the extension.
fn compile_under_accepted_name(builder: &mut Builder<'_>) -> Result<String, Error> {
    let Err(error) = compile_java(builder, USUAL_CLASS) else {
        return Ok(USUAL_CLASS.into());
    };
    let Some(file_stem) = demanded_file_stem(&error) else {
        return Err(error);
    };
    compile_java(builder, file_stem)?;
    Ok(file_stem.into())
}

fn demanded_file_stem(error: &Error) -> Option<&str> {
    let Error::Compile { messages, .. } = error else {
        return None;
    };
    let (_, rest) = messages.split_once("should be declared in a file named ")?;
    let (file_stem, _) = rest.split_once(".java")?;
    Some(file_stem)
}

fn compile_java(builder: &mut Builder<'_>, file_stem: &str) -> Result<(), Error> {
    let source = builder.source.clone();
    let bytes = source
        .bytes
        .strip_prefix(BYTE_ORDER_MARK)
        .unwrap_or(&source.bytes);
    let encoding = if str::from_utf8(bytes).is_ok() {
        "UTF-8"
    } else {
        "ISO-8859-1"
    };
    builder.replace_copy(&format!("{file_stem}.java"), bytes)?;

    let folder = builder.folder();
    let mut arguments = Vec::from(JAVAC_RUNTIME_FLAGS.map(OsString::from));
    arguments.extend(words([&"-nowarn", &"-encoding", &encoding]));
    arguments.extend(words([&"-cp", &folder, &"-d", &folder, &builder.copy]));
    arguments.extend(builder.companions()?);
    if let (Some(_), Some(home)) = (&source.folder, &source.home) {
        // A class that has a `main` of its own may be needed all the same.
        arguments.extend(words([&"-sourcepath", home]));
    }
    builder.run_tool(&arguments)?;
    Ok(())
}

/// The class to run, with its package. Of those that have a `main`, it is the
/// one that the file is named after, or else the first in alphabetical order.
fn main_class(folder: &Path, file_stem: &str) -> Option<String> {
    let entries = WalkDir::new(folder).into_iter().flatten();
    let mut classes: Vec<String> = entries
        .filter_map(|entry| class_with_main(folder, entry.path()))
        .collect();
    classes.sort();
    let named_as_file = classes
        .iter()
        .find(|class| class.rsplit('.').next() == Some(file_stem));
    named_as_file.or(classes.first()).cloned()
}

/// The name of the class in `file`, if it is a class file that names `main`.
fn class_with_main(folder: &Path, file: &Path) -> Option<String> {
    let relative = file.strip_prefix(folder).ok()?.to_str()?;
    let name = relative.strip_suffix(".class")?;
    let bytes = fs::read(file).ok()?;
    let has_main = bytes
        .windows(MAIN_CONSTANT.len())
        .any(|window| window == MAIN_CONSTANT);
    has_main.then(|| name.replace(MAIN_SEPARATOR, "."))
}

fn java_warnings(source: &[u8], class: &str) -> Vec<String> {
    let mut warnings = Vec::new();
    if class != USUAL_CLASS {
        warnings.push(format!(
            "its class is `{class}`, but many judges run only a class `Main` \
             with no `package` line"
        ));
    }
    if source.starts_with(BYTE_ORDER_MARK) || str::from_utf8(source).is_err() {
        let warning = "it is not plain UTF-8 with no byte-order mark, which \
                       many judges' `javac` requires";
        warnings.push(warning.into());
    }
    warnings
}

/// A product that runs in a JVM, whose last arguments are `program`.
fn in_jvm(builder: &Builder<'_>, program: Vec<OsString>) -> Product {
    let jvm = java_command(builder);
    let source = String::from_utf8_lossy(&builder.source.bytes);
    let can_share = !CHANGES_THE_JVM.iter().any(|name| source.contains(name));
    Product {
        words: [jvm.as_slice(), &program].concat(),
        warm_recipe: can_share.then_some(WarmRecipe::Jvm { jvm, program }),
        ..Product::default()
    }
}

/// The `java` beside the compiler can run what that makes. The one on the PATH
/// may be older.
fn java_command(builder: &Builder<'_>) -> Vec<OsString> {
    let beside_compiler = builder.toolchain.tool.with_file_name("java");
    let java = which::which(beside_compiler).unwrap_or_else(|_| "java".into());
    let mut command = words([&java, &"-XX:+UseSerialGC", &"-XX:-UsePerfData"]);
    if builder.source.has_judge_macro {
        command.push("-DONLINE_JUDGE=true".into());
    }
    command
}
