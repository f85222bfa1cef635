//! The protocol for an output folder: claim it, write to a hidden staging folder in it, and commit.
//!
//! Nothing that was in the folder changes before the commit, and only the command's own files change then.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jailbreak_harness::{LineEndings, TestFile};
use jailbreak_judge::scratch::{self, Scratch};

use super::file::{self, HIDDEN};
use super::lock::Lock;

pub const STAGING: &str = ".jailbreak-staging";

/// Inside the staging folder, where a commit puts the files that it replaces.
const REPLACED: &str = ".jailbreak-replaced";

/// Where the user wants a command's files.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    pub path: Option<PathBuf>,
    pub force: bool,
}

/// What a command writes.
#[derive(Clone, Copy)]
pub struct Contents {
    /// With a number after it, the name of the folder if the user gave none.
    pub stem: &'static str,
    /// The files with fixed names. One that describes the others comes first: it is removed first and added last.
    pub files: &'static [&'static str],
    /// Lists its other files in a folder, as relative paths.
    pub other_files: fn(&Path) -> Vec<PathBuf>,
    /// What a user could do about a folder that is not empty, besides `--force`.
    pub advice: &'static str,
}

impl Contents {
    pub const fn new(stem: &'static str, files: &'static [&'static str]) -> Self {
        Self { stem, files, other_files: |_| Vec::new(), advice: "" }
    }

    fn present_in(&self, folder: &Path) -> Vec<PathBuf> {
        let names = self.files.iter().map(PathBuf::from).chain((self.other_files)(folder));
        names.filter(|name| folder.join(name).symlink_metadata().is_ok()).collect()
    }
}

/// A claimed folder. Dropping it discards whatever is not committed.
pub struct Folder {
    pub path: PathBuf,
    /// Where writes go: the staging folder, or `path` after the commit.
    pub current: PathBuf,
    contents: Contents,
    // These are dropped in this order.
    staging: Option<Scratch>,
    _lock: Lock,
    created: Option<Scratch>,
}

impl Destination {
    /// Makes and locks the folder. Fails if it is in use, if it holds something and `force` is not set, or if a
    /// commit would replace one of `inputs`.
    pub fn claim(&self, contents: Contents, inputs: &[PathBuf]) -> Result<Folder> {
        let mut folder = self.lock(contents)?;
        let (path, advice) = (&folder.path, contents.advice);
        let mut entries =
            fs::read_dir(path).with_context(|| format!("cannot list {}", path.display()))?.flatten();
        if !self.force && entries.any(|entry| !entry.file_name().to_string_lossy().starts_with(HIDDEN)) {
            bail!(
                "{} is not empty; choose another folder, {advice}or add --force to replace jailbreak's files in it",
                path.display()
            );
        }
        contents.present_in(path).iter().try_for_each(|name| file::refuse_input(&path.join(name), inputs))?;
        // A command that was killed may have left its staging folder.
        _ = fs::remove_dir_all(&folder.current);
        folder.staging = Some(Scratch::at(folder.current.clone()));
        Ok(folder)
    }

    /// Only makes and locks the folder. Whatever an earlier command left staged in it stays.
    pub fn lock(&self, contents: Contents) -> Result<Folder> {
        let (path, is_new) = self.create(contents.stem)?;
        let (lock, current) = (Lock::acquire(&path)?, path.join(STAGING));
        let created = is_new.then(|| Scratch::if_empty(path.clone()));
        Ok(Folder { path, current, contents, staging: None, _lock: lock, created })
    }

    /// The folder, and whether it had to be made.
    fn create(&self, stem: &str) -> Result<(PathBuf, bool)> {
        let failed = |path: &Path| format!("cannot create the folder {}", path.display());
        if let Some(path) = &self.path {
            let is_new = !path.exists();
            if !is_new && !path.is_dir() {
                bail!("{} is a file; --out takes a folder", path.display());
            }
            return fs::create_dir_all(path).with_context(|| failed(path)).map(|()| (path.clone(), is_new));
        }
        for path in (1_u64..).map(|number| PathBuf::from(format!("{stem}{number}"))) {
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                other => return other.with_context(|| failed(&path)).map(|()| (path, true)),
            }
        }
        unreachable!("some number is free")
    }

    /// Whether `--out` has the extension of a command's one file.
    pub fn names_file(&self, [name]: &[&str; 1]) -> bool {
        self.path
            .as_ref()
            .is_some_and(|path| path.extension() == Path::new(name).extension() && !path.is_dir())
    }

    /// Fails if the single file `path` exists and `force` is not set.
    pub fn refuse_existing(&self, path: &Path) -> Result<()> {
        if path.exists() && !self.force {
            bail!("{} exists; add --force to replace it", path.display());
        }
        Ok(())
    }

    /// Writes a command's one file: to `--out` itself if that has the file's extension, and otherwise into that folder.
    pub fn write_one(
        &self,
        name: &'static [&'static str; 1],
        bytes: &[u8],
        inputs: &[PathBuf],
    ) -> Result<PathBuf> {
        let Some(path) = self.path.as_ref().filter(|_| self.names_file(name)) else {
            let mut folder = self.claim(Contents::new("jailbreak-out-", name), inputs)?;
            return folder.write(name[0], bytes).and_then(|path| folder.commit().map(|()| path));
        };
        file::refuse_input(path, inputs)?;
        self.refuse_existing(path)?;
        file::write(path, bytes).map(|()| path.clone())
    }
}

impl Folder {
    /// Writes a file, and returns the path that it has once committed.
    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<PathBuf> {
        let staged = self.current.join(&name);
        if self.current == self.path || staged.exists() {
            file::write(&staged, bytes)?;
        } else {
            self.stream(&name, |file| Ok(file.write_all(bytes)?))?;
        }
        Ok(self.path.join(name))
    }

    /// Has `contents` write a new staged file.
    pub fn stream<T>(
        &self,
        name: impl AsRef<Path>,
        contents: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
    ) -> Result<T> {
        let staged = self.current.join(&name);
        let write = || -> Result<T> {
            let mut file = BufWriter::new(scratch::uninterrupted(|| {
                create_parent(&staged).and_then(|()| File::create(&staged))
            })?);
            let result = contents(&mut file)?;
            file.flush()?;
            Ok(result)
        };
        write().with_context(|| format!("cannot write {}", self.path.join(&name).display()))
    }

    /// Writes an input, and its answers beside it in a `.ans` file.
    pub fn write_test(&self, name: impl AsRef<Path>, input: &TestFile) -> Result<PathBuf> {
        self.write(name.as_ref().with_extension("ans"), input.answer_text().as_bytes())?;
        self.write(name, &input.text(LineEndings::Contest))
    }

    /// Whether a commit would remove the files of an earlier command.
    pub fn has_old_results(&self) -> bool {
        !self.contents.present_in(&self.path).is_empty()
    }

    /// Keeps what is staged if there is no commit, for a command that can be resumed.
    pub fn keep_staged(&mut self) {
        self.staging.take().into_iter().for_each(Scratch::keep);
    }

    /// Drops what is staged, and goes on with the files that are committed.
    pub fn reopen(&mut self) {
        _ = fs::remove_dir_all(self.path.join(STAGING));
        self.keep_staged();
        self.created.take().into_iter().for_each(Scratch::keep);
        self.current.clone_from(&self.path);
    }

    /// Replaces the old results with what has been written. Later writes go straight to the folder.
    pub fn commit(&mut self) -> Result<()> {
        if self.current == self.path {
            return Ok(());
        }
        let (old, new) = (self.contents.present_in(&self.path), self.contents.present_in(&self.current));
        let is_old: HashSet<&PathBuf> = old.iter().collect();
        if let Some(name) = new.iter().find(|name| self.path.join(name).exists() && !is_old.contains(name)) {
            let path = self.path.join(name);
            bail!(
                "{} is your own or has your edits, and would be overwritten; move it first",
                path.display()
            );
        }
        if let Some(name) =
            old.iter().find(|name| self.path.join(name).symlink_metadata().is_ok_and(|it| it.is_dir()))
        {
            bail!("{} is a folder, and would be overwritten; move it first", self.path.join(name).display());
        }
        // The old files are set aside and not yet removed, since Windows refuses either for a file that is open.
        let aside = self.current.join(REPLACED);
        let outgoing = old.iter().map(|name| (self.path.join(name), aside.join(name)));
        let incoming = new.iter().rev().map(|name| (self.current.join(name), self.path.join(name)));
        scratch::uninterrupted(|| rename_all(&outgoing.chain(incoming).collect::<Vec<_>>()))
            .with_context(|| format!("cannot move the results into {}", self.path.display()))?;
        for parent in old.iter().flat_map(|name| name.ancestors().skip(1)) {
            if !parent.as_os_str().is_empty() {
                _ = fs::remove_dir(self.path.join(parent));
            }
        }
        self.reopen();
        Ok(())
    }
}

/// Renames each file in turn. If one fails, those before it are moved back.
fn rename_all(moves: &[(PathBuf, PathBuf)]) -> Result<()> {
    for (done, (from, to)) in moves.iter().enumerate() {
        if let Err(error) = create_parent(to).and_then(|()| fs::rename(from, to)) {
            moves[..done].iter().rev().for_each(|(from, to)| _ = fs::rename(to, from));
            return Err(error).with_context(|| from.display().to_string());
        }
    }
    Ok(())
}

fn create_parent(path: &Path) -> io::Result<()> {
    path.parent().into_iter().try_for_each(fs::create_dir_all)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_that_fails_part_way_leaves_the_old_results() {
        let scratch = tempfile::tempdir().unwrap();
        let read = |name| fs::read_to_string(scratch.path().join(name)).unwrap();
        for name in ["first", "last", "blocked"] {
            fs::write(scratch.path().join(name), "old").unwrap();
        }
        let destination = Destination { path: Some(scratch.path().into()), force: true };
        let names = &["first", "blocked/file", "last"];
        let mut folder = destination.claim(Contents::new("out", names), &[]).unwrap();
        for name in names {
            folder.write(name, b"new").unwrap();
        }
        assert!(format!("{:#}", folder.commit().unwrap_err()).contains("blocked"));
        drop(folder);
        assert_eq!(["first", "last", "blocked"].map(read), ["old"; 3]);
    }
}
