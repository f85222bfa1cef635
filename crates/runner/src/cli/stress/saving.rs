//! The files that `stress` writes.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jailbreak_files::{Contents, Destination, Folder, Ownership, Writer, input};
use jailbreak_harness::{Content, Fingerprint, Test};

use crate::interrupt;

pub const SHRUNK: &str = "counterexample.in";
pub const UNSHRUNK: &str = "unshrunk.in";
const PATCH: &str = "fix.patch";
const OFFENDING: &str = "offending.in";
const FILES: [&str; 6] = [
    SHRUNK,
    "counterexample.ans",
    UNSHRUNK,
    "unshrunk.ans",
    PATCH,
    OFFENDING,
];
const CONTENTS: Contents = Contents::new(
    "jailbreak-stress-",
    &FILES,
    Ownership::Record(Writer::Stress),
);

/// A folder that a test has used, and its files as that test left them.
pub struct UsedFolder {
    path: PathBuf,
    /// One for each of [`FILES`].
    fingerprints: [Fingerprint; FILES.len()],
}

impl UsedFolder {
    /// Fails if a file has been edited since, or is now another command's. A
    /// file that has only been removed does not matter.
    fn claim_again(&self, inputs: &[PathBuf]) -> Result<Folder> {
        let destination = Destination {
            path: Some(self.path.clone()),
            force: true,
        };
        let folder = destination.claim(CONTENTS, inputs)?;
        for (name, fingerprint) in FILES.iter().zip(&self.fingerprints) {
            let path = self.path.join(name);
            ensure!(
                !path.exists() || fingerprint.check().is_ok(),
                "{} is not from the last test, and would be overwritten; move \
                 it first",
                path.display()
            );
        }
        Ok(folder)
    }
}

/// Where one test saves what it finds.
pub struct StressFiles {
    /// A named folder is claimed at once, so that a problem with it shows
    /// before the work. Any other is claimed when it is first needed.
    folder: Option<Folder>,
    /// The user's own files that can be read again, each with its input.
    given: Vec<(PathBuf, Content)>,
}

impl StressFiles {
    /// Under `--watch`, a test writes over the files of the `last` one, and
    /// over no others.
    pub fn claim(
        destination: &Destination,
        last: Option<&UsedFolder>,
        inputs: &[PathBuf],
    ) -> Result<Self> {
        let is_named = destination.path.is_some();
        let folder = match last {
            Some(last) if is_named => Some(last.claim_again(inputs)?),
            None if is_named => Some(destination.claim(CONTENTS, inputs)?),
            // The user named no folder, so a new one does as well as the last.
            Some(last) if last.path.exists() => last.claim_again(inputs).ok(),
            _ => None,
        };
        Ok(Self {
            folder,
            given: Vec::new(),
        })
    }

    /// Records that the user's file at `path` holds the input of `test`.
    pub fn add_given(&mut self, path: &Path, test: &dyn Test) {
        if input::can_reopen(path) {
            self.given.push((path.into(), test.input()));
        }
    }

    /// Saves an input on which a part of the problem went wrong.
    pub fn save_offending(&mut self, input: &Content) -> Result<PathBuf> {
        let _saving = interrupt::Saving::start();
        let folder = self.folder()?;
        let path = folder.write(OFFENDING, &input.to_bytes()?)?;
        folder.commit()?;
        Ok(path)
    }

    /// Saves a failing input and returns its path. If no folder was named, the
    /// user's own file with that input stands in for a copy.
    pub fn save(&mut self, name: &str, test: &dyn Test) -> Result<PathBuf> {
        if self.folder.is_none()
            && let Some(path) = self.given_path(&test.input())
        {
            return Ok(path.into());
        }
        let _saving = interrupt::Saving::start();
        let folder = self.folder()?;
        let path = folder.write_test(name, test)?;
        folder.commit()?;
        Ok(path)
    }

    pub fn save_patch(&mut self, diff: &[u8]) -> Result<PathBuf> {
        let folder = self.folder()?;
        let path = folder.write(PATCH, diff)?;
        folder.commit()?;
        Ok(path)
    }

    /// After a pass, this removes the files of an earlier failure.
    pub fn close(&mut self) -> Result<()> {
        self.folder.as_mut().map_or(Ok(()), Folder::commit)
    }

    /// Gives up the folder, if one was claimed, so that a later test can use
    /// it.
    pub fn release(self) -> Option<UsedFolder> {
        let folder = self.folder?;
        Some(UsedFolder {
            path: folder.path.clone(),
            fingerprints: FILES.map(|name| Fingerprint::read(&folder.path.join(name))),
        })
    }

    fn given_path(&self, input: &Content) -> Option<&Path> {
        let (path, _) = self.given.iter().find(|(_, given)| given == input)?;
        Some(path)
    }

    /// The folder, which is a new one if none has been claimed yet.
    fn folder(&mut self) -> Result<&mut Folder> {
        let folder = match self.folder.take() {
            Some(folder) => folder,
            None => Destination::default().claim(CONTENTS, &[])?,
        };
        Ok(self.folder.insert(folder))
    }
}
