//! The recipes for Python and JavaScript, which only check the syntax.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;

use serde::Deserialize;

use crate::Error;
use crate::build::builder::{Builder, words};
use crate::build::product::Product;
use crate::warm::WarmRecipe;

const CHECK_PYTHON: &str = include_str!("../check_python.py");

/// What [`CHECK_PYTHON`] prints.
#[derive(Deserialize)]
struct PythonSetup {
    interpreter: PathBuf,
    /// The folders in which the interpreter looks for modules.
    library: Vec<PathBuf>,
    /// The user's modules that the source imports.
    neighbours: Vec<PathBuf>,
}

pub(super) fn check_python(builder: &mut Builder<'_>) -> Result<Product, Error> {
    let home = builder.source.home.clone();
    let mut arguments = words([&"-c", &CHECK_PYTHON, &builder.copy]);
    arguments.extend(home.clone().map(OsString::from));
    let printed = builder.run_tool(&arguments)?;
    let Ok(setup) = serde_json::from_str::<PythonSetup>(&printed) else {
        let first_line = printed.lines().next().unwrap_or_default();
        let reason = format!("Python prints text of its own: {first_line}");
        return Err(Error::Obstacle(reason));
    };

    let mut product = Product {
        words: words([&setup.interpreter, &"-B", &builder.copy]),
        dependencies: setup.neighbours,
        warm_recipe: Some(WarmRecipe::Fork {
            interpreter: words([&setup.interpreter, &"-B"]),
            script: builder.copy.clone().into(),
        }),
        ..Product::default()
    };
    // Containers often set this. No judge does, and it makes printing far
    // slower.
    product
        .environment
        .push(("PYTHONUNBUFFERED".into(), "".into()));
    // The source's own folder comes last, so that a neighbour called `heapq.py`
    // does not replace the library.
    let module_folders = setup.library.into_iter().chain(home);
    if let Ok(module_path) = env::join_paths(module_folders) {
        product.environment.push(("PYTHONPATH".into(), module_path));
    }
    Ok(product)
}

pub(super) fn check_javascript(builder: &mut Builder<'_>) -> Result<Product, Error> {
    builder.copy_companions()?;
    builder.run_tool(&words([&"--check", &builder.copy]))?;
    Ok(Product {
        words: words([&builder.toolchain.tool, &builder.copy]),
        ..Product::default()
    })
}
