//! The files of `stress`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use jailbreak_files::input;
use jailbreak_harness::{Fingerprint, TestFile};

use crate::interrupt;
use jailbreak_files::Writer;
use jailbreak_files::{Contents, Destination, Folder, Ownership};

pub const SHRUNK: &str = "counterexample.in";
pub const UNSHRUNK: &str = "unshrunk.in";
const PATCH: &str = "fix.patch";
const FILES: [&str; 5] = [
    SHRUNK,
    "counterexample.ans",
    UNSHRUNK,
    "unshrunk.ans",
    PATCH,
];
const CONTENTS: Contents = Contents::new(
    "jailbreak-stress-",
    &FILES,
    Ownership::Record(Writer::Stress),
);

/// A folder that a test has used, and its files as that test left them.
pub struct UsedFolder {
    path: PathBuf,
    files: [Fingerprint; FILES.len()],
}

impl UsedFolder {
    /// Fails if a file has been edited since, or is now another command's. One
    /// that is only gone is no loss.
    fn claim_again(&self, inputs: &[PathBuf]) -> Result<Folder> {
        let folder = Destination {
            path: Some(self.path.clone()),
            force: true,
        }
        .claim(CONTENTS, inputs)?;
        for (name, earlier) in FILES.iter().zip(&self.files) {
            let path = self.path.join(name);
            ensure!(
                !path.exists() || earlier.check().is_ok(),
                "{} is not from the last test, and would be overwritten; move it first",
                path.display()
            );
        }
        Ok(folder)
    }
}

pub struct StressFiles {
    /// A named folder is claimed at once, so that a problem with it shows
    /// before the work. Any other waits until needed.
    folder: Option<Folder>,
    given: Vec<(TestFile, PathBuf)>,
}

impl StressFiles {
    /// Under `--watch`, a test writes over the files of the `last` one, and
    /// over no others.
    pub fn claim(
        destination: &Destination,
        last: Option<&UsedFolder>,
        given: Vec<(TestFile, PathBuf)>,
    ) -> Result<Self> {
        let inputs: Vec<PathBuf> = given.iter().map(|(_, path)| path.clone()).collect();
        let folder = match (&destination.path, last) {
            (Some(_), Some(last)) => Some(last.claim_again(&inputs)?),
            (Some(_), None) => Some(destination.claim(CONTENTS, &inputs)?),
            // The user named no folder, so a new one does as well as the last.
            (None, last) => last
                .filter(|last| last.path.exists())
                .and_then(|last| last.claim_again(&inputs).ok()),
        };
        Ok(Self { folder, given })
    }

    /// Saves a failing input, unless it is the user's own file and no folder
    /// was named.
    pub fn save(&mut self, name: &str, input: &TestFile) -> Result<PathBuf> {
        let original = self
            .given
            .iter()
            .find(|(given, path)| given == input && input::can_reopen(path));
        if self.folder.is_none()
            && let Some((_, path)) = original
        {
            return Ok(path.clone());
        }
        let _saving = interrupt::Saving::start();
        let folder = self.folder()?;
        folder
            .write_test(name, input)
            .and_then(|path| folder.commit().map(|()| path))
    }

    pub fn save_patch(&mut self, diff: &[u8]) -> Result<PathBuf> {
        let folder = self.folder()?;
        folder
            .write(PATCH, diff)
            .and_then(|path| folder.commit().map(|()| path))
    }

    fn folder(&mut self) -> Result<&mut Folder> {
        let folder = self
            .folder
            .take()
            .map_or_else(|| Destination::default().claim(CONTENTS, &[]), Ok)?;
        Ok(self.folder.insert(folder))
    }

    /// After a pass, this removes the files of an earlier failure.
    pub fn close(&mut self) -> Result<()> {
        self.folder.as_mut().map_or(Ok(()), Folder::commit)
    }

    /// The folder, if one was claimed.
    pub fn release(self) -> Option<UsedFolder> {
        let folder = self.folder?;
        let files = FILES.map(|name| Fingerprint::of(&folder.path.join(name)));
        Some(UsedFolder {
            path: folder.path.clone(),
            files,
        })
    }
}
