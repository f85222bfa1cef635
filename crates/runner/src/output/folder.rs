//! The rule for `--out`: never lose what a user has there.

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use jailbreak_harness::{LineEndings, TestFile};
use tempfile::TempDir;

/// The start of the name of every lock and temporary file. A folder that holds only these is empty.
const SCRATCH: &str = ".jailbreak-";

/// Where the user wants a command's files.
#[derive(Clone, Debug, Default)]
pub struct Destination {
    pub path: Option<PathBuf>,
    pub force: bool,
}

/// A folder that a command may write to.
#[derive(Debug)]
pub struct Folder {
    pub path: PathBuf,
    lock: Option<File>,
}

impl Destination {
    /// Fails if the folder holds something and `force` is not set. `advice` is what else the user might do.
    pub fn check(&self, advice: &str) -> Result<()> {
        let Some(path) = self.path.as_deref().filter(|path| path.exists()) else { return Ok(()) };
        if !path.is_dir() {
            bail!("{} is a file; --out takes a folder", path.display());
        }
        let mut entries =
            fs::read_dir(path).with_context(|| format!("cannot list {}", path.display()))?.flatten();
        if !self.force && entries.any(|entry| !entry.file_name().to_string_lossy().starts_with(SCRATCH)) {
            bail!(
                "{} is not empty; choose another folder, {advice}or add --force to replace jailbreak's files in it",
                path.display()
            );
        }
        Ok(())
    }

    /// Makes the folder. If none was named, it is `stem` with the first number that is free.
    pub fn create(&self, stem: &str) -> Result<Folder> {
        let failed = |path: &Path| format!("cannot create the folder {}", path.display());
        if let Some(path) = &self.path {
            fs::create_dir_all(path).with_context(|| failed(path))?;
            return Ok(Folder { path: path.clone(), lock: None });
        }
        loop {
            let path = first_free(stem);
            match fs::create_dir(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                other => return other.with_context(|| failed(&path)).map(|()| Folder { path, lock: None }),
            }
        }
    }

    /// Checks and makes the folder, proves that it can be written, and removes `own` files of an earlier time.
    pub fn prepare(&self, stem: &str, own: &[&str], needed: &[PathBuf]) -> Result<Folder> {
        self.check("")?;
        let folder = self.create(stem)?;
        drop(staging_in(&folder.path)?);
        folder.remove(own.iter().map(PathBuf::from), needed)?;
        Ok(folder)
    }

    /// Writes a command's one file: to `--out` itself if that ends as `name` does, and otherwise into that folder.
    /// It never replaces one of `inputs`.
    pub fn write_one(&self, name: &str, bytes: &[u8], inputs: &[PathBuf]) -> Result<PathBuf> {
        match &self.path {
            Some(file) if file.extension() == Path::new(name).extension() && !file.is_dir() => {
                refuse_to_lose([file.clone()], inputs)?;
                if file.exists() && !self.force {
                    bail!("{} exists; add --force to replace it", file.display());
                }
                write_whole(file, bytes).map(|()| file.clone())
            }
            _ => self.prepare("jailbreak-out-", &[name], inputs)?.write(name, bytes),
        }
    }
}

fn refuse_to_lose(doomed: impl IntoIterator<Item = PathBuf>, inputs: &[PathBuf]) -> Result<()> {
    let inputs: Vec<PathBuf> = inputs.iter().flat_map(fs::canonicalize).collect();
    match doomed.into_iter().find(|path| path.canonicalize().is_ok_and(|path| inputs.contains(&path))) {
        Some(path) => bail!("{} is an input, and would be overwritten; choose another --out", path.display()),
        None => Ok(()),
    }
}

pub fn first_free(stem: &str) -> PathBuf {
    let mut paths = (1..=u32::MAX).map(|number| PathBuf::from(format!("{stem}{number}")));
    paths.find(|path| path.symlink_metadata().is_err()).unwrap_or_default()
}

/// A hidden folder inside `parent` that goes when dropped.
pub fn staging_in(parent: &Path) -> Result<TempDir> {
    tempfile::Builder::new()
        .prefix(SCRATCH)
        .tempdir_in(parent)
        .with_context(|| format!("cannot write in {}", parent.display()))
}

/// Replaces a file so that it is either as it was or whole, whenever the process or the machine stops.
pub fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let temporary =
        path.with_file_name(format!("{SCRATCH}{}", path.file_name().unwrap_or_default().to_string_lossy()));
    let write = || {
        path.parent().into_iter().try_for_each(fs::create_dir_all)?;
        let mut file = File::create(&temporary)?;
        file.write_all(bytes)?;
        file.sync_all()?;
        fs::rename(&temporary, path)
    };
    write()
        .inspect_err(|_| _ = fs::remove_file(&temporary))
        .with_context(|| format!("cannot write {}", path.display()))
}

impl Folder {
    pub fn existing(path: &Path) -> Self {
        Self { path: path.into(), lock: None }
    }

    /// Keeps other processes out for as long as this value lives. The system lets go if the process dies.
    pub fn lock(&mut self) -> Result<()> {
        let path = self.lock_path();
        let file = File::create(&path).with_context(|| format!("cannot write in {}", self.path.display()))?;
        match file.try_lock() {
            Ok(()) => self.lock = Some(file),
            Err(TryLockError::WouldBlock) => bail!("another run is writing to {}", self.path.display()),
            // Some cluster file systems have no locks, and runs there must still work.
            Err(TryLockError::Error(error)) if error.kind() == io::ErrorKind::Unsupported => {}
            Err(TryLockError::Error(error)) => {
                return Err(error).context(format!("cannot lock {}", path.display()));
            }
        }
        Ok(())
    }

    pub fn lock_path(&self) -> PathBuf {
        self.path.join(format!("{SCRATCH}lock"))
    }

    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.path.join(name);
        write_whole(&path, bytes).map(|()| path)
    }

    /// Writes an input, and its right answers beside it in a `.ans` file.
    pub fn write_input(&self, name: impl AsRef<Path>, input: &TestFile) -> Result<PathBuf> {
        self.write(name.as_ref().with_extension("ans"), input.answer_text().as_bytes())?;
        self.write(name, &input.text(LineEndings::Contest))
    }

    /// Removes those of the files `names` that exist, and any subfolder that this leaves empty.
    /// It removes nothing if one of them is among `needed`, which the command has yet to read.
    pub fn remove(&self, names: impl IntoIterator<Item = PathBuf>, needed: &[PathBuf]) -> Result<()> {
        let names: Vec<PathBuf> =
            names.into_iter().filter(|name| self.path.join(name).symlink_metadata().is_ok()).collect();
        refuse_to_lose(names.iter().map(|name| self.path.join(name)), needed)?;
        for name in names {
            let path = self.path.join(&name);
            fs::remove_file(&path).with_context(|| format!("cannot remove {}", path.display()))?;
            for parent in name.ancestors().skip(1).filter(|parent| !parent.as_os_str().is_empty()) {
                _ = fs::remove_dir(self.path.join(parent));
            }
        }
        Ok(())
    }
}
