//! An output folder that a command has claimed: staging files in it, and
//! committing them.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jailbreak_harness::Test;
use jailbreak_judge::scratch::{self, Scratch};
use walkdir::WalkDir;

use crate::commit::{self, MovePlan, STAGING};
use crate::contents::Contents;
use crate::digest::sha256_of_file;
use crate::file::{self, HIDDEN, create_parent, is_present};
use crate::lock::Lock;
use crate::record::{Digests, RECORD, Record};

/// A claimed folder. Dropping it discards whatever is not committed.
pub struct Folder {
    pub path: PathBuf,
    /// Where writes go: the staging folder, or `path` after
    /// [`Self::write_in_place`].
    pub current: PathBuf,
    contents: Contents,
    /// The files that this command has committed. A further commit adds to
    /// them.
    committed: Digests,

    // The order of these three fields is the order of cleaning up. The staging
    // folder goes while the lock is held, and the lock's file must be gone
    // before the folder itself can go.
    /// Removes the staging folder.
    staging: Option<Scratch>,
    lock: Lock,
    /// Removes the folder, if this command made it and it is empty.
    created: Option<Scratch>,
}

/// Whether a folder was there before the command.
#[derive(Clone, Copy)]
pub(crate) enum Provenance {
    Created,
    Existing,
}

impl Folder {
    /// Locks the folder at `path`, and undoes any commit that was killed there.
    pub(crate) fn lock(path: PathBuf, provenance: Provenance, contents: Contents) -> Result<Self> {
        let lock = Lock::acquire(&path)?;
        let created = match provenance {
            Provenance::Created => Some(Scratch::if_empty(path.clone())),
            Provenance::Existing => None,
        };
        commit::undo(&path, &lock)?;
        Ok(Self {
            current: path.join(STAGING),
            path,
            contents,
            committed: Digests::new(),
            staging: None,
            lock,
            created,
        })
    }

    /// Makes an empty staging folder.
    pub(crate) fn start_staging(&mut self) -> Result<()> {
        // A command that was killed may have left its staging folder.
        _ = fs::remove_dir_all(&self.current);
        self.staging = Some(Scratch::at(self.current.clone()));
        scratch::create_private_folder(&self.current)
            .with_context(|| format!("cannot write in {}", self.path.display()))
    }

    /// Writes a file, and returns the path that it has once committed.
    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<PathBuf> {
        let name = name.as_ref();
        let target = self.current.join(name);
        if let Some(writer) = self.contents.writer()
            && self.is_in_place()
        {
            Record::load(&self.path).write(writer, &self.path, name, bytes)?;
        } else if target.exists() {
            file::write(&target, bytes)?;
        } else {
            self.write_new(name, bytes)?;
        }
        Ok(self.path.join(name))
    }

    fn write_new(&self, name: &Path, bytes: &[u8]) -> Result<()> {
        self.stream(name, |file| Ok(file.write_all(bytes)?))
    }

    /// Creates a staged file, and lets `produce` write its contents.
    pub fn stream<T>(
        &self,
        name: impl AsRef<Path>,
        produce: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
    ) -> Result<T> {
        match create_and_fill(&self.current.join(&name), produce) {
            // What makes the contents has failed, and not the writing.
            Err(error) if error.is::<jailbreak_harness::Error>() => Err(error),
            other => {
                other.with_context(|| format!("cannot write {}", self.path.join(&name).display()))
            }
        }
    }

    /// Lets anyone run a file that has been written. Windows has no such mark.
    pub fn make_executable(&self, name: &str) -> Result<()> {
        let path = self.current.join(name);
        let metadata = path.metadata();
        #[cfg(unix)]
        let metadata = metadata.and_then(|metadata| {
            use std::os::unix::fs::PermissionsExt;
            let mode = metadata.permissions().mode() | 0o111;
            std::fs::set_permissions(&path, PermissionsExt::from_mode(mode))
        });
        metadata
            .map(drop)
            .with_context(|| format!("cannot write {}", self.path.join(name).display()))
    }

    /// Writes an input, and any answer beside it in a `.ans` file.
    pub fn write_test(&self, name: impl AsRef<Path>, test: &dyn Test) -> Result<PathBuf> {
        if test.has_answer() {
            let answer_name = name.as_ref().with_extension("ans");
            self.write(answer_name, &test.answer().to_bytes()?)?;
        }
        self.write(name, &test.input().to_bytes()?)
    }

    /// Keeps what is staged if there is no commit, for a command that can be
    /// resumed.
    pub fn keep_staged(&mut self) {
        if let Some(staging) = self.staging.take() {
            staging.keep();
        }
    }

    /// Keeps the folder even if this command made it and leaves it empty.
    fn keep_folder(&mut self) {
        if let Some(created) = self.created.take() {
            created.keep();
        }
    }

    /// Drops what is staged. Later writes go straight to the folder.
    pub fn write_in_place(&mut self) {
        _ = fs::remove_dir_all(self.path.join(STAGING));
        self.keep_staged();
        self.keep_folder();
        self.current.clone_from(&self.path);
    }

    pub fn is_in_place(&self) -> bool {
        self.current == self.path
    }

    /// Takes over files that the command writes in place by itself. Until
    /// [`Self::record`], they may hold anything.
    pub fn adopt(&self, names: &[PathBuf]) -> Result<()> {
        let without_digests = names.iter().map(|name| (name.clone(), None));
        self.add_to_record(without_digests.collect())
    }

    /// Records files in place as the command's own, with the contents that they
    /// now have.
    pub fn record(&self, names: &[PathBuf]) -> Result<()> {
        self.add_to_record(compute_digests(&self.path, names)?)
    }

    /// Like [`Self::record`], for one file whose SHA-256 is known, so that it
    /// is not read again.
    pub fn record_digest(&self, name: &str, digest: String) -> Result<()> {
        self.add_to_record(Digests::from([(name.into(), Some(digest))]))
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
        // What this command has already committed stays, unless it is replaced.
        outgoing.retain(|name| !self.committed.contains_key(name) || incoming.contains(name));
        // The file that describes the others goes out first and comes in last,
        // so it is never there without them.
        outgoing.sort_by_key(|name| !self.contents.describes_the_others(name));
        incoming.sort_by_key(|name| self.contents.describes_the_others(name));

        // The record is replaced in the same step as the files that it lists.
        let mut committed = self.committed.clone();
        if let Some(writer) = self.contents.writer() {
            committed.extend(compute_digests(&self.current, &incoming)?);
            let mut record = Record::load(&self.path);
            record.set(writer, committed.clone());
            if is_present(&self.path.join(RECORD)) {
                outgoing.push(RECORD.into());
            }
            if let Some(bytes) = record.to_bytes()? {
                self.write_new(RECORD.as_ref(), &bytes)?;
                incoming.push(RECORD.into());
            }
        }

        self.carry_out(&MovePlan::new(&self.path, outgoing, incoming)?)?;
        self.committed = committed;
        self.keep_folder();
        Ok(())
    }

    fn carry_out(&mut self, plan: &MovePlan) -> Result<()> {
        let result = plan.carry_out(&self.path, &self.lock);
        if commit::is_half_done(&self.path) {
            // Some of the old files are in the staging folder, and the next
            // command will move them back.
            self.keep_staged();
        }
        result
    }

    fn staged_files(&self) -> Result<Vec<PathBuf>> {
        let entries = WalkDir::new(&self.current)
            .min_depth(1)
            .into_iter()
            .filter_entry(|entry| !is_bookkeeping(entry.file_name()));
        let mut names = Vec::new();
        for entry in entries {
            let entry = entry?;
            if entry.file_type().is_file() {
                names.push(entry.path().strip_prefix(&self.current)?.into());
            }
        }
        Ok(names)
    }

    /// Fails if one of `names` is taken by a file that is not among `own`.
    pub(crate) fn refuse_others(&self, names: &[PathBuf], own: &[PathBuf]) -> Result<()> {
        let own: HashSet<&PathBuf> = own.iter().collect();
        let taken = names
            .iter()
            .filter(|name| !own.contains(name) && is_present(&self.path.join(name)));
        if let Some(name) = taken.min() {
            bail!(
                "{} is your own, has your edits or is another command's, and \
                 would be overwritten; move it first",
                self.path.join(name).display()
            );
        }
        Ok(())
    }
}

/// Whether a name is that of a lock, a temporary file or the record, and so of
/// no result.
pub(crate) fn is_bookkeeping(name: &OsStr) -> bool {
    name == RECORD || name.to_string_lossy().starts_with(HIDDEN)
}

fn create_and_fill<T>(
    path: &Path,
    produce: impl FnOnce(&mut (dyn Write + Send)) -> Result<T>,
) -> Result<T> {
    // An interrupted process removes its staging folder, and this must not make
    // that folder again.
    let file = scratch::uninterrupted(|| {
        create_parent(path)?;
        File::create(path)
    })?;
    let mut file = BufWriter::new(file);
    let result = produce(&mut file)?;
    file.flush()?;
    Ok(result)
}

fn compute_digests(folder: &Path, names: &[PathBuf]) -> Result<Digests> {
    let mut digests = Digests::new();
    for name in names {
        let digest = sha256_of_file(&folder.join(name))?;
        digests.insert(name.clone(), Some(digest));
    }
    Ok(digests)
}
