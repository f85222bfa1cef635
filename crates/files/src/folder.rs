//! The protocol for an output folder: claim it, write to a hidden staging
//! folder in it, and commit.
//!
//! Nothing that was in the folder changes before the commit. A commit replaces
//! only files that the same command wrote and that nobody has edited since.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jailbreak_harness::{LineEndings, TestFile};
use jailbreak_judge::scratch::{self, Scratch};
use walkdir::WalkDir;

use crate::commit::{self, MovePlan, STAGING};
use crate::digest::sha256_of_file;
use crate::file::{self, HIDDEN, create_parent, is_present};
use crate::lock::Lock;
use crate::named_file;
use crate::record::{Digests, RECORD, Record, Writer};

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
    /// The files with fixed names. One that describes the others comes first:
    /// it is removed first and added last.
    pub files: &'static [&'static str],
    pub ownership: Ownership,
    /// What a user could do about a folder that is not empty, besides
    /// `--force`.
    pub advice: &'static str,
}

/// Lists files in a folder, as relative paths.
type FileLister = fn(&Path) -> Vec<PathBuf>;

/// How a command tells which files in a folder are its own and unedited.
#[derive(Clone, Copy)]
pub enum Ownership {
    /// By its manifest. The tools that read a set of tests refuse any hidden
    /// file in it.
    Manifest(FileLister),
    /// By the hidden [`Record`].
    Record(Writer),
    /// The same, or by the listing while the record has none of its files, as
    /// for a run of release 0.1.0.
    RecordOr(Writer, FileLister),
}

impl Contents {
    pub const fn new(
        stem: &'static str,
        files: &'static [&'static str],
        ownership: Ownership,
    ) -> Self {
        Self {
            stem,
            files,
            ownership,
            advice: "",
        }
    }

    fn writer(&self) -> Option<Writer> {
        match self.ownership {
            Ownership::Manifest(_) => None,
            Ownership::Record(writer) | Ownership::RecordOr(writer, _) => Some(writer),
        }
    }

    fn own_files(&self, folder: &Path) -> Vec<PathBuf> {
        let record = Record::load(folder);
        let is_recorded = self
            .files
            .iter()
            .any(|name| record.writer_of(name.as_ref()).is_some());
        match self.ownership {
            Ownership::Manifest(list) => list(folder),
            Ownership::RecordOr(_, list) if !is_recorded => list(folder),
            Ownership::Record(writer) | Ownership::RecordOr(writer, _) => {
                record.unedited(writer, folder)
            }
        }
    }

    fn describes_the_others(&self, name: &Path) -> bool {
        self.files
            .first()
            .is_some_and(|first| name == Path::new(first))
    }
}

/// A claimed folder. Dropping it discards whatever is not committed.
pub struct Folder {
    pub path: PathBuf,
    /// Where writes go: the staging folder, or `path` after
    /// [`Self::write_in_place`].
    pub current: PathBuf,
    contents: Contents,
    /// Of the files that this command has committed. A further commit adds to
    /// them.
    committed: Digests,
    // These are dropped in this order.
    staging: Option<Scratch>,
    lock: Lock,
    created: Option<Scratch>,
}

impl Destination {
    /// Makes and locks the folder. Fails if it is in use, if it holds something
    /// and `force` is not set, or if a commit would replace one of `inputs` or
    /// a file that is not the command's own.
    pub fn claim(&self, contents: Contents, inputs: &[PathBuf]) -> Result<Folder> {
        let mut folder = self.lock(contents)?;
        let (path, advice) = (&folder.path, contents.advice);
        let entries =
            fs::read_dir(path).with_context(|| format!("cannot list {}", path.display()))?;
        if !self.force
            && entries
                .flatten()
                .any(|entry| !is_bookkeeping(entry.file_name().as_ref()))
        {
            bail!(
                "{} is not empty; choose another folder, {advice}or add --force to replace jailbreak's files in it",
                path.display()
            );
        }
        let own = contents.own_files(path);
        let fixed: Vec<PathBuf> = contents.files.iter().map(PathBuf::from).collect();
        own.iter()
            .chain(&fixed)
            .try_for_each(|name| file::refuse_input(&path.join(name), inputs))?;
        folder.refuse_others(&fixed, &own)?;
        // A command that was killed may have left its staging folder.
        _ = fs::remove_dir_all(&folder.current);
        folder.staging = Some(Scratch::at(folder.current.clone()));
        scratch::create_private_folder(&folder.current)
            .with_context(|| format!("cannot write in {}", folder.path.display()))?;
        Ok(folder)
    }

    /// Only makes and locks the folder. Whatever an earlier command left staged
    /// in it stays.
    pub fn lock(&self, contents: Contents) -> Result<Folder> {
        let (path, is_new) = self.create(contents.stem)?;
        let lock = Lock::acquire(&path)?;
        let created = is_new.then(|| Scratch::if_empty(path.clone()));
        commit::undo(&path, &lock)?;
        let current = path.join(STAGING);
        Ok(Folder {
            path,
            current,
            contents,
            committed: Digests::new(),
            staging: None,
            lock,
            created,
        })
    }

    /// The folder, and whether it had to be made.
    fn create(&self, stem: &str) -> Result<(PathBuf, bool)> {
        let failed = |path: &Path| format!("cannot create the folder {}", path.display());
        if let Some(path) = &self.path {
            let is_new = !path.exists();
            if !is_new && !path.is_dir() {
                bail!("{} is a file; --out takes a folder", path.display());
            }
            return fs::create_dir_all(path)
                .with_context(|| failed(path))
                .map(|()| (path.clone(), is_new));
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

    /// Writes a command's one file: to `--out` itself if that has the file's
    /// extension, and otherwise into that folder.
    pub fn write_one(
        &self,
        writer: Writer,
        name: &'static [&'static str; 1],
        bytes: &[u8],
        inputs: &[PathBuf],
    ) -> Result<PathBuf> {
        let Some(path) = self.path.as_ref().filter(|_| self.names_file(name)) else {
            let mut folder = self.claim(
                Contents::new("jailbreak-out-", name, Ownership::Record(writer)),
                inputs,
            )?;
            return folder
                .write(name[0], bytes)
                .and_then(|path| folder.commit().map(|()| path));
        };
        file::refuse_input(path, inputs)?;
        named_file::refuse_existing(path, writer, self.force)?;
        named_file::write(path, bytes).map(|()| path.clone())
    }
}

/// Whether a name is that of a lock, a temporary file or the record, and so of
/// no result.
fn is_bookkeeping(name: &Path) -> bool {
    name == Path::new(RECORD) || name.to_string_lossy().starts_with(HIDDEN)
}

impl Folder {
    /// Writes a file, and returns the path that it has once committed.
    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<PathBuf> {
        let staged = self.current.join(&name);
        if let Some(writer) = self.contents.writer().filter(|_| self.is_in_place()) {
            Record::load(&self.path).write(writer, &self.path, name.as_ref(), bytes)?;
        } else if staged.exists() {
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
        self.write(
            name.as_ref().with_extension("ans"),
            input.answer_text().as_bytes(),
        )?;
        self.write(name, &input.text(LineEndings::Contest))
    }

    /// Keeps what is staged if there is no commit, for a command that can be
    /// resumed.
    pub fn keep_staged(&mut self) {
        self.staging.take().into_iter().for_each(Scratch::keep);
    }

    /// Drops what is staged. Later writes go straight to the folder.
    pub fn write_in_place(&mut self) {
        _ = fs::remove_dir_all(self.path.join(STAGING));
        self.keep_staged();
        self.created.take().into_iter().for_each(Scratch::keep);
        self.current.clone_from(&self.path);
    }

    pub fn is_in_place(&self) -> bool {
        self.current == self.path
    }

    /// Takes over files that the command writes in place by itself. Until
    /// [`Self::record`], they may hold anything.
    pub fn adopt(&self, names: &[PathBuf]) -> Result<()> {
        self.add_to_record(names.iter().map(|name| (name.clone(), None)).collect())
    }

    /// Records files in place as the command's own, with the contents that they
    /// now have.
    pub fn record(&self, names: &[PathBuf]) -> Result<()> {
        self.add_to_record(digests(&self.path, names)?)
    }

    /// The same for one file whose SHA-256 is known, so that it is not read
    /// again.
    pub fn record_digest(&self, name: &str, digest: String) -> Result<()> {
        self.add_to_record([(name.into(), Some(digest))].into())
    }

    fn add_to_record(&self, digests: Digests) -> Result<()> {
        let Some(writer) = self.contents.writer() else {
            return Ok(());
        };
        let mut record = Record::load(&self.path);
        for (name, digest) in digests {
            record.insert(writer, &name, digest);
        }
        record.save(&self.path)
    }

    /// Replaces the old results with what has been written since the last
    /// commit.
    pub fn commit(&mut self) -> Result<()> {
        let mut incoming = self.staged_files()?;
        let mut outgoing = self.contents.own_files(&self.path);
        self.refuse_others(&incoming, &outgoing)?;
        outgoing.retain(|name| !self.committed.contains_key(name) || incoming.contains(name));
        outgoing.sort_by_key(|name| !self.contents.describes_the_others(name));
        incoming.sort_by_key(|name| self.contents.describes_the_others(name));

        let mut committed = self.committed.clone();
        if let Some(writer) = self.contents.writer() {
            committed.extend(digests(&self.current, &incoming)?);
            let mut record = Record::load(&self.path);
            record.set(writer, committed.clone());
            outgoing.extend(is_present(&self.path.join(RECORD)).then(|| RECORD.into()));
            if let Some(bytes) = record.to_bytes()? {
                self.stream(RECORD, |file| Ok(file.write_all(&bytes)?))?;
                incoming.push(RECORD.into());
            }
        }
        let result =
            MovePlan::new(&self.path, outgoing, incoming)?.carry_out(&self.path, &self.lock);
        if commit::is_half_done(&self.path) {
            // Some of the old files are in there.
            self.keep_staged();
        }
        result?;
        self.committed = committed;
        self.created.take().into_iter().for_each(Scratch::keep);
        Ok(())
    }

    fn staged_files(&self) -> Result<Vec<PathBuf>> {
        let mut names = Vec::new();
        let walk = WalkDir::new(&self.current).min_depth(1).into_iter();
        for entry in walk.filter_entry(|entry| !is_bookkeeping(entry.file_name().as_ref())) {
            let entry = entry?;
            if entry.file_type().is_file() {
                names.push(entry.path().strip_prefix(&self.current)?.into());
            }
        }
        Ok(names)
    }

    /// Fails if one of `names` is taken by a file that is not among `own`.
    fn refuse_others(&self, names: &[PathBuf], own: &[PathBuf]) -> Result<()> {
        let own: HashSet<&PathBuf> = own.iter().collect();
        let taken = names
            .iter()
            .filter(|name| !own.contains(name) && is_present(&self.path.join(name)));
        let Some(name) = taken.min() else {
            return Ok(());
        };
        bail!(
            "{} is your own, has your edits or is another command's, and would be overwritten; move it first",
            self.path.join(name).display()
        )
    }
}

fn digests(folder: &Path, names: &[PathBuf]) -> Result<Digests> {
    names
        .iter()
        .map(|name| Ok((name.clone(), Some(sha256_of_file(&folder.join(name))?))))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_that_fails_part_way_leaves_the_old_results() {
        let scratch = tempfile::tempdir().unwrap();
        let destination = Destination {
            path: Some(scratch.path().into()),
            force: true,
        };
        let commit = |names: &[&str], text: &str| {
            let mut folder = destination.claim(
                Contents::new("out", &[], Ownership::Record(Writer::Hunt)),
                &[],
            )?;
            names
                .iter()
                .try_for_each(|name| folder.write(name, text.as_bytes()).map(drop))?;
            folder.commit()
        };
        commit(&["first", "last"], "old").unwrap();
        fs::write(scratch.path().join("blocked"), "old").unwrap();
        let error = commit(&["first", "blocked/file", "last"], "new").unwrap_err();
        assert!(format!("{error:#}").contains("blocked"));
        let read = |name| fs::read_to_string(scratch.path().join(name)).unwrap();
        assert_eq!(["first", "last", "blocked"].map(read), ["old"; 3]);
    }
}
