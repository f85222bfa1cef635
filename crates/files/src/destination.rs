//! Claiming the place where the user wants a command's files.

use std::path::{Path, PathBuf};
use std::{fs, io};

use anyhow::{Context, Result, bail};

use crate::contents::{Contents, Ownership};
use crate::folder::{Folder, Provenance, is_bookkeeping};
use crate::writer::Writer;
use crate::{file, named_file};

/// Where the user wants a command's files.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    /// The value of `--out`. Without it, the command makes a new folder.
    pub path: Option<PathBuf>,
    /// Whether the command may replace its own earlier results.
    pub force: bool,
}

impl Destination {
    /// Makes and locks the folder. Fails if it is in use, if it holds something
    /// and `force` is not set, or if a commit would replace one of `inputs` or
    /// a file that is not the command's own.
    pub fn claim(&self, contents: Contents, inputs: &[PathBuf]) -> Result<Folder> {
        let mut folder = self.lock(contents)?;
        self.refuse_occupied(&folder.path, contents.advice)?;

        let own = contents.own_files(&folder.path);
        let fixed: Vec<PathBuf> = contents.files.iter().map(PathBuf::from).collect();
        for name in own.iter().chain(&fixed) {
            file::refuse_input(&folder.path.join(name), inputs)?;
        }
        folder.refuse_others(&fixed, &own)?;

        folder.start_staging()?;
        Ok(folder)
    }

    /// Only makes and locks the folder. Whatever an earlier command left staged
    /// in it stays.
    pub fn lock(&self, contents: Contents) -> Result<Folder> {
        if let Some(path) = &self.path {
            let provenance = create_named_folder(path)?;
            Folder::lock(path.clone(), provenance, contents)
        } else {
            let path = create_numbered_folder(contents.stem)?;
            Folder::lock(path, Provenance::Created, contents)
        }
    }

    /// Fails if `folder` holds any results or user's files, unless `force` is
    /// set.
    fn refuse_occupied(&self, folder: &Path, advice: &str) -> Result<()> {
        let entries =
            fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
        let mut names = entries.flatten().map(|entry| entry.file_name());
        if !self.force && names.any(|name| !is_bookkeeping(&name)) {
            bail!(
                "{} is not empty; choose another folder, {advice}or add \
                 --force to replace jailbreak's files in it",
                folder.display()
            );
        }
        Ok(())
    }

    /// Writes a command's one file: to `--out` itself if that has the file's
    /// extension, and otherwise into that folder. Returns the file's path.
    pub fn write_one(
        &self,
        writer: Writer,
        name: &'static [&'static str; 1],
        bytes: &[u8],
        inputs: &[PathBuf],
    ) -> Result<PathBuf> {
        if let Some(path) = &self.path
            && self.names_file(name)
        {
            file::refuse_input(path, inputs)?;
            named_file::refuse_existing(path, writer, self.force)?;
            named_file::write(path, bytes)?;
            return Ok(path.clone());
        }
        let contents = Contents::new("jailbreak-out-", name, Ownership::Record(writer));
        let mut folder = self.claim(contents, inputs)?;
        let path = folder.write(name[0], bytes)?;
        folder.commit()?;
        Ok(path)
    }

    /// Whether `--out` has the extension of a command's one file.
    pub fn names_file(&self, [name]: &[&str; 1]) -> bool {
        let Some(path) = &self.path else {
            return false;
        };
        path.extension() == Path::new(name).extension() && !path.is_dir()
    }
}

/// Makes the folder that the user named, unless it exists.
fn create_named_folder(path: &Path) -> Result<Provenance> {
    let provenance = if !path.exists() {
        Provenance::Created
    } else if path.is_dir() {
        Provenance::Existing
    } else {
        bail!("{} is a file; --out takes a folder", path.display());
    };
    fs::create_dir_all(path).with_context(|| cannot_create(path))?;
    Ok(provenance)
}

/// Makes a folder whose name is `stem` and the lowest number that is free.
fn create_numbered_folder(stem: &str) -> Result<PathBuf> {
    let mut number = 1_u64;
    loop {
        let path = PathBuf::from(format!("{stem}{number}"));
        match fs::create_dir(&path) {
            Ok(()) => return Ok(path),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(error).context(cannot_create(&path)),
        }
    }
}

fn cannot_create(folder: &Path) -> String {
    format!("cannot create the folder {}", folder.display())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Commits files called `names`, each of which holds `text`.
    fn commit(folder: &Path, names: &[&str], text: &str) -> Result<()> {
        let destination = Destination {
            path: Some(folder.into()),
            force: true,
        };
        let contents = Contents::new("out", &[], Ownership::Record(Writer::Hunt));
        let mut folder = destination.claim(contents, &[])?;
        for name in names {
            folder.write(name, text.as_bytes())?;
        }
        folder.commit()
    }

    #[test]
    fn a_commit_that_fails_part_way_leaves_the_old_results() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = scratch.path();
        commit(folder, &["first", "last"], "old").unwrap();
        fs::write(folder.join("blocked"), "old").unwrap();

        let error = commit(folder, &["first", "blocked/file", "last"], "new").unwrap_err();

        assert!(format!("{error:#}").contains("blocked"));
        for name in ["first", "last", "blocked"] {
            assert_eq!(fs::read_to_string(folder.join(name)).unwrap(), "old");
        }
    }
}
