//! The files that `stress` writes.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use jailbreak_batch::interrupt;
use jailbreak_files::{Contents, Destination, Folder, Ownership, Writer, input};
use jailbreak_harness::{Content, Fingerprint, Test};

pub const SHRUNK: &str = "counterexample.in";
pub const UNSHRUNK: &str = "unshrunk.in";
const PATCH: &str = "fix.patch";
const OFFENDING: &str = "offending.in";
/// In a folder that the user did not name, this says what was tested.
const SUBJECT: &str = "program.txt";
const STEM: &str = "jailbreak-stress-";
const FILES: [&str; 7] = [
    SHRUNK,
    "counterexample.ans",
    UNSHRUNK,
    "unshrunk.ans",
    PATCH,
    OFFENDING,
    SUBJECT,
];
const CONTENTS: Contents = Contents::new(STEM, &FILES, Ownership::Record(Writer::Stress));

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
    /// What is tested, if the user named no folder.
    subject: Option<String>,
    /// The files that the test reads, none of which may be replaced.
    inputs: Vec<PathBuf>,
}

impl StressFiles {
    /// Under `--watch`, a test writes over the files of the `last` one, and
    /// over no others. Tests with the same `subject` share an unnamed folder.
    pub fn claim(
        destination: &Destination,
        last: Option<&UsedFolder>,
        inputs: &[PathBuf],
        subject: String,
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
            subject: (!is_named).then_some(subject),
            inputs: inputs.into(),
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

    /// The folder to save in, which is claimed now if it has not been yet.
    fn folder(&mut self) -> Result<&mut Folder> {
        let folder = match self.folder.take().or_else(|| self.earlier_folder()) {
            Some(folder) => folder,
            None => Destination::default().claim(CONTENTS, &[])?,
        };
        if let Some(subject) = self.subject.take() {
            folder.write(SUBJECT, subject.as_bytes())?;
        }
        Ok(self.folder.insert(folder))
    }

    /// That of an earlier test of the same subject, unless it is in use, holds one of
    /// the inputs, or has a file that the user has edited.
    fn earlier_folder(&self) -> Option<Folder> {
        let subject = self.subject.as_ref()?;
        let names = fs::read_dir(".")
            .ok()?
            .flatten()
            .map(|entry| entry.file_name());
        let mut paths: Vec<PathBuf> = names
            .filter(|name| name.to_string_lossy().starts_with(STEM))
            .map(PathBuf::from)
            .collect();
        paths
            .retain(|path| fs::read_to_string(path.join(SUBJECT)).is_ok_and(|own| own == *subject));
        paths.sort();
        paths.into_iter().find_map(|path| {
            let destination = Destination {
                path: Some(path),
                force: true,
            };
            destination.claim(CONTENTS, &self.inputs).ok()
        })
    }
}
