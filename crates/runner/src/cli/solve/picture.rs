//! The picture that `solve --svg` draws.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use jailbreak_builtin::drawing::picture;
use jailbreak_core::Map;
use jailbreak_files::file;
use jailbreak_harness::text::counted;

use crate::cli::terminal;
use crate::signals;

/// A picture stops growing once it has this many maps.
const MOST_MAPS: usize = 100;

/// A picture stops growing once it has this many cells.
const MOST_CELLS: usize = 4_000_000;

/// Fails if a picture at `path` would overwrite one of `inputs`, or anything
/// but a picture. It is easy to type `--svg maps.txt` and forget that the flag
/// takes a name.
pub fn check_path(path: &Path, inputs: &[PathBuf]) -> Result<()> {
    let is_svg = path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
    if !is_svg && path.is_file() && path.metadata()?.len() > 0 {
        bail!(
            "--svg would overwrite {}; name a new file, or one that ends in \
             .svg",
            path.display()
        );
    }
    file::refuse_input(path, inputs)
}

/// The first maps of the input, as many as fit.
#[derive(Default)]
pub struct Picture {
    /// Each map comes after its case number.
    maps: Vec<(u64, Map)>,
    cells: usize,
    left_out: u64,
}

impl Picture {
    pub fn add(&mut self, case: u64, map: Map) {
        if self.maps.len() < MOST_MAPS && self.cells < MOST_CELLS {
            self.cells += map.area();
            self.maps.push((case, map));
        } else {
            self.left_out += 1;
        }
    }

    /// Writes the file, and warns if some maps did not fit.
    pub fn save(&self, path: &Path) -> Result<()> {
        // From here on, an interruption has a file to clean up.
        signals::defer(|| {})?;
        file::write(path, picture::document(&self.maps).as_bytes())?;
        if self.left_out > 0 {
            terminal::warn(format!(
                "the picture leaves out the last {}; split the input to see \
                 them",
                counted(self.left_out, "map")
            ));
        }
        Ok(())
    }
}
