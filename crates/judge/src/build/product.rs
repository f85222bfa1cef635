//! The result of a recipe.

use std::ffi::OsString;
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::warm::WarmRecipe;

/// What a recipe has made. It holds no path of the build folder, so it is valid
/// in any copy of that folder.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Product {
    /// The executable that was built, or `None` if the first of `words` is a
    /// runtime.
    pub binary: Option<PathBuf>,
    /// The command line, after `binary` if there is one.
    pub words: Vec<OsString>,
    pub environment: Vec<(OsString, OsString)>,
    /// The name under which error reports refer to the source.
    pub source_name: String,
    /// The flag of the standard under which it compiled.
    pub standard: Option<String>,
    /// The user's headers and modules that it includes or imports.
    pub dependencies: Vec<PathBuf>,
    /// For Java, the class that is run, with its package.
    pub main_class: Option<String>,
    /// Whether it depends on something else that the cache cannot check.
    pub is_untracked: bool,
    /// What some judges would refuse, though it runs here.
    pub warnings: Vec<String>,
    pub warm_recipe: Option<WarmRecipe>,
}
