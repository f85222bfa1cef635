//! Turning source into a program. Compilers run through a
//! [`Judge`](crate::Judge) too, so they are ended as reliably.

mod builder;
mod cached;
mod messages;
mod missing_header;
mod precompiled;
mod product;
mod recipes;
mod scripts;
mod toolchain;

use std::ffi::OsString;
use std::sync::Arc;
use std::time::SystemTime;

use self::builder::Builder;
pub(crate) use self::builder::COMPILER_LIMITS;
pub use self::precompiled::PrecompiledHeaders;
use self::product::Product;
use crate::{Cache, Error, Executable, Instrumentation, SourceFile};

impl Executable {
    /// Builds `source` in a temporary folder, unless `cache` has that build.
    pub fn build(
        source: Arc<SourceFile>,
        instrumentation: Instrumentation,
        cache: Option<&Cache>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Self, Error> {
        let mut builder = Builder::new(source, instrumentation, cancelled)?;
        match restore_or_make(&mut builder, cache) {
            Ok(product) => Ok(executable(&builder, product)),
            Err(error) => Err(assign_blame(error, &builder, cache)),
        }
    }

    /// Builds with library assertions and with such sanitizers as the compiler
    /// has. `None` if that is not possible.
    pub fn with_sanitizers(
        source: &Arc<SourceFile>,
        cache: Option<&Cache>,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Self>, Error> {
        for instrumentation in [Instrumentation::Sanitizers, Instrumentation::Assertions] {
            match Self::build(source.clone(), instrumentation, cache, cancelled) {
                Err(Error::Compile { .. }) => {}
                other => return other.map(Some),
            }
        }
        Ok(None)
    }
}

fn restore_or_make(builder: &mut Builder<'_>, cache: Option<&Cache>) -> Result<Product, Error> {
    let start = SystemTime::now();
    builder.write_copy()?;
    let Some(cache) = cache else {
        return make(builder);
    };
    let Some(key) = cached::key(builder) else {
        return make(builder);
    };
    if let Some(product) = cached::restore(cache, &key, builder.folder()) {
        return Ok(product);
    }
    let product = make(builder)?;
    if !product.is_untracked {
        cached::save(cache, &key, builder.folder(), &product, start);
    }
    Ok(product)
}

/// Follows the language's recipe, and adds what is the same for every language.
fn make(builder: &mut Builder<'_>) -> Result<Product, Error> {
    let mut product = recipes::follow(builder)?;
    let source_name = builder.copy.file_name().unwrap_or_default();
    product.source_name = source_name.to_string_lossy().into();
    product.standard = builder.standard.map(|standard| standard.flag.into());
    product.warnings.extend(standard_warning(builder));
    match &builder.source.folder {
        Some(folder) => product.warnings.extend(folder.choice_warning()),
        None => product.warnings.extend(dependency_warning(&product)),
    }
    Ok(product)
}

/// A warning, if the usual standard was tried and another had to be used.
fn standard_warning(builder: &Builder<'_>) -> Option<String> {
    let used = builder.standard?;
    let usual = builder.source.language.standards.first()?;
    if used.flag == usual.flag || builder.source.standard.is_some() {
        return None;
    }
    Some(format!(
        "it compiles as {} but not as {}, which many judges use",
        used.name, usual.name
    ))
}

fn dependency_warning(product: &Product) -> Option<String> {
    let file = product.dependencies.first()?.file_name()?.display();
    Some(format!(
        "it needs the file {file}, but many judges take only one file"
    ))
}

fn executable(builder: &Builder<'_>, product: Product) -> Executable {
    let mut command: Vec<OsString> = Vec::new();
    command.extend(product.binary.map(|binary| builder.path(binary).into()));
    command.extend(product.words);
    let mut in_folder = builder.in_folder(command);
    in_folder.environment.extend(product.environment);
    Executable {
        source: Some(builder.source.clone()),
        language: Some(builder.source.language),
        default_limits: builder.source.language.limits,
        instrumentation: builder.instrumentation,
        source_name: product.source_name,
        standard: product.standard,
        dependencies: product.dependencies,
        main_class: product.main_class,
        warnings: product.warnings,
        warm_recipe: product.warm_recipe.map(Arc::new),
        ..in_folder
    }
}

/// Blames the tool for errors that name no line of the source, if it cannot
/// build an empty program either.
fn assign_blame(error: Error, builder: &Builder<'_>, cache: Option<&Cache>) -> Error {
    let names_no_line = matches!(&error, Error::Compile { lines, .. } if lines.is_empty());
    // The empty program has no home, so its own failure ends here.
    let is_ordinary_build =
        builder.source.home.is_some() && builder.instrumentation == Instrumentation::None;
    if !names_no_line || !is_ordinary_build {
        return error;
    }
    let empty = Arc::new(SourceFile::empty(builder.source.language));
    match Executable::build(empty, Instrumentation::None, cache, builder.cancelled) {
        Ok(_) => error,
        Err(Error::Compile { messages, .. }) => {
            let tool = builder.toolchain.tool.display();
            Error::Obstacle(format!("{tool} refuses even an empty program:\n{messages}"))
        }
        Err(other) => other,
    }
}
