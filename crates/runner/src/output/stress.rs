//! The files of `stress`.

use std::path::PathBuf;

use anyhow::Result;
use jailbreak_harness::TestFile;

use super::folder::{Contents, Destination, Folder};

pub const SHRUNK: &str = "counterexample.in";
pub const UNSHRUNK: &str = "unshrunk.in";
const PATCH: &str = "fix.patch";
const CONTENTS: Contents =
    Contents::new("jailbreak-stress-", &[SHRUNK, "counterexample.ans", UNSHRUNK, "unshrunk.ans", PATCH]);

pub struct StressFiles {
    /// A named folder is claimed at once, so that a problem with it shows before the work. Any other waits until needed.
    folder: Option<Folder>,
    given: Vec<(TestFile, PathBuf)>,
}

impl StressFiles {
    pub fn claim(destination: &Destination, given: Vec<(TestFile, PathBuf)>) -> Result<Self> {
        let inputs: Vec<PathBuf> = given.iter().map(|(_, path)| path.clone()).collect();
        let folder = destination.path.is_some().then(|| destination.claim(CONTENTS, &inputs)).transpose()?;
        Ok(Self { folder, given })
    }

    /// Saves a failing input, unless it is the user's own file and no folder was named.
    pub fn save(&mut self, name: &str, input: &TestFile) -> Result<PathBuf> {
        if let (None, Some((_, path))) =
            (&self.folder, self.given.iter().find(|(given, path)| given == input && path.is_file()))
        {
            return Ok(path.clone());
        }
        let folder = self.folder()?;
        folder.write_test(name, input).and_then(|path| folder.commit().map(|()| path))
    }

    pub fn save_patch(&mut self, diff: &[u8]) -> Result<PathBuf> {
        let folder = self.folder()?;
        folder.write(PATCH, diff).and_then(|path| folder.commit().map(|()| path))
    }

    fn folder(&mut self) -> Result<&mut Folder> {
        let folder = self.folder.take().map_or_else(|| Destination::default().claim(CONTENTS, &[]), Ok)?;
        Ok(self.folder.insert(folder))
    }

    /// After a pass, this removes the files of an earlier failure.
    pub fn close(&mut self) -> Result<()> {
        self.folder.as_mut().map_or(Ok(()), Folder::commit)
    }

    /// Where a further test should write, to replace these files.
    pub fn into_destination(self) -> Option<Destination> {
        self.folder.map(|folder| Destination { path: Some(folder.path.clone()), force: true })
    }
}
