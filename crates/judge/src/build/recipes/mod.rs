//! How each language is built and started.

mod c_family;
mod go;
mod interpreted;
mod jvm;
mod native;
mod rust;

use self::c_family::CLanguage;
pub(super) use self::c_family::precompile;
use super::builder::Builder;
use super::product::Product;
use crate::Error;
use crate::language::Recipe;

/// Part of the key of a cached build. Raise it when a recipe changes.
pub(super) const VERSION: u32 = 3;

/// Builds the source by the recipe of its language.
pub(super) fn follow(builder: &mut Builder<'_>) -> Result<Product, Error> {
    match builder.source.language.recipe {
        Recipe::C => c_family::build(builder, CLanguage::C),
        Recipe::Cpp => c_family::build(builder, CLanguage::Cpp),
        Recipe::Rust => rust::build(builder),
        Recipe::Go => go::build(builder),
        Recipe::Java => jvm::build_java(builder),
        Recipe::Kotlin => jvm::build_kotlin(builder),
        Recipe::Python => interpreted::check_python(builder),
        Recipe::JavaScript => interpreted::check_javascript(builder),
    }
}

/// Text that changes with any input to a build besides the source and the
/// tool's own file.
pub(super) fn hidden_inputs(builder: &mut Builder<'_>) -> Result<String, Error> {
    match builder.source.language.recipe {
        Recipe::C => c_family::preprocessed_digest(builder, CLanguage::C),
        Recipe::Cpp => c_family::preprocessed_digest(builder, CLanguage::Cpp),
        // rustup's `rustc` stays the same file when the compiler behind it
        // changes.
        Recipe::Rust => builder.query_tool("-vV"),
        Recipe::Go => builder.query_tool("version"),
        Recipe::Java | Recipe::Kotlin | Recipe::Python | Recipe::JavaScript => Ok(String::new()),
    }
}
