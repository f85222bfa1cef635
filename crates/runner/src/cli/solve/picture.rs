//! The picture that `solve --svg` draws.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use jailbreak_batch::solve::Picture;
use jailbreak_builtin::drawing::picture::document;
use jailbreak_files::file;
use jailbreak_harness::text::counted;

use crate::cli::terminal;
use crate::signals;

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

/// Writes the file, and warns if some maps did not fit.
pub fn save(picture: &Picture, path: &Path) -> Result<()> {
    // From here on, an interruption has a file to clean up.
    signals::defer(|| {})?;
    file::write(path, document(&picture.maps).as_bytes())?;
    if picture.left_out > 0 {
        terminal::warn(format!(
            "the picture leaves out the last {}; split the input to see \
                 them",
            counted(picture.left_out, "map")
        ));
    }
    Ok(())
}
