//! The recipe for Rust.

use std::ffi::OsString;
use std::fs;

use super::native::{self, BINARY, DEPENDENCIES, WindowsLinker};
use crate::Error;
use crate::build::builder::{Builder, words};
use crate::build::product::Product;

/// This is how rustc lists a variable that `env!` has read.
const VARIABLE_DEPENDENCY: &str = "\n# env-dep:";

pub(super) fn build(builder: &mut Builder<'_>) -> Result<Product, Error> {
    // rustc looks for modules only beside the file, so it gets the original.
    let root = match builder.source.home {
        Some(_) => std::path::absolute(&builder.source.path)?,
        None => builder.copy.clone(),
    };
    let makefile = builder.path(DEPENDENCIES);
    let mut emit_makefile = OsString::from("--emit=dep-info=");
    emit_makefile.push(&makefile);

    let mut arguments = words([&"-O", &"-Awarnings", &"--crate-name=solution"]);
    arguments.extend(words([&root, &emit_makefile]));
    arguments.extend(words([&"--emit=link", &"-o", &builder.path(BINARY)]));
    if cfg!(windows) {
        let linker = WindowsLinker::detect(builder, "-vV")?;
        arguments.push(format!("-Clink-arg={}", linker.stack_flag()).into());
    }
    builder.run_tool(&arguments)?;
    // The original must still be what the snapshot holds.
    builder.source.fingerprint.check()?;

    let mut product = native::product(builder);
    product.dependencies.retain(|file| *file != root);
    product.is_untracked = fs::read_to_string(makefile)?.contains(VARIABLE_DEPENDENCY);
    Ok(product)
}
