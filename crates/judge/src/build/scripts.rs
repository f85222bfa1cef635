//! A folder that builds and starts itself, with the scripts `build` and `run`
//! that the ICPC package format defines.

use std::ffi::OsString;
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use walkdir::WalkDir;

use super::builder::COMPILER_LIMITS;
use crate::scratch::Scratch;
use crate::{Error, Executable, Judge, Termination};

const BUILD: &str = "build";
const RUN: &str = "run";

impl Executable {
    /// Runs `build` in a copy of `folder`, and gives that copy's `run`. `None`
    /// if the folder has neither script.
    pub fn from_scripts(
        folder: &Path,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<Option<Self>, Error> {
        let has_build = folder.join(BUILD).is_file();
        if !has_build && !folder.join(RUN).is_file() {
            return Ok(None);
        }
        let copy = Arc::new(Scratch::folder()?);
        copy_folder(folder, copy.path()).map_err(|error| Error::unusable(folder, error))?;
        let script = |name: &str| Self {
            folder: Some(copy.clone()),
            ..Self::new(vec![OsString::from(copy.path().join(name))])
        };
        if has_build {
            let build =
                Judge::default().run(&script(BUILD), io::empty(), &COMPILER_LIMITS, cancelled)?;
            if build.termination != Termination::Finished {
                let cause = format!("the script fails:\n{}", build.errors.trim_end());
                return Err(Error::refused(&folder.join(BUILD), cause));
            }
        }
        if !copy.path().join(RUN).is_file() {
            return Err(Error::refused(
                &folder.join(BUILD),
                "the script makes no file `run`",
            ));
        }
        Ok(Some(script(RUN)))
    }
}

fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    for entry in WalkDir::new(from).min_depth(1).follow_links(true) {
        let entry = entry?;
        let target = to.join(entry.path().strip_prefix(from).map_err(io::Error::other)?);
        if entry.file_type().is_dir() {
            fs::create_dir(target)?;
        } else {
            fs::copy(entry.path(), target)?;
        }
    }
    Ok(())
}
