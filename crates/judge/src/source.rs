//! A snapshot of a source file. Builds use it, so that saving the file again does not change the program under test.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::language::Language;
use crate::{Error, Fingerprint};

const MOST_MEGABYTES: u64 = 16;

#[derive(Debug)]
pub(crate) struct SourceFile {
    /// As the user gave it.
    pub path: PathBuf,
    pub language: Language,
    pub bytes: Vec<u8>,
    pub fingerprint: Fingerprint,
}

impl SourceFile {
    /// `None` if the name is not that of a known language's source.
    pub fn read(path: &Path) -> Result<Option<Self>, Error> {
        let Some(language) = Language::of_file(path) else { return Ok(None) };
        let (fingerprint, mut bytes, most) = (Fingerprint::of(path), Vec::new(), MOST_MEGABYTES << 20);
        match File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)) {
            Err(error) => Err(Error::unusable(path, error)),
            Ok(length) if length as u64 > most => {
                Err(Error::unusable(path, format!("it is over the limit of {MOST_MEGABYTES} MB")))
            }
            Ok(_) => Ok(Some(Self { path: path.into(), language, bytes, fingerprint })),
        }
    }
}
