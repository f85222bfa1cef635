//! A snapshot of a source file. Builds use it, so that saving the file again does not change the program under test.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::{Error, Fingerprint, Language};

const MOST_MEGABYTES: u64 = 16;

#[derive(Clone, Debug)]
pub struct SourceFile {
    /// As the user gave it.
    pub path: PathBuf,
    pub language: &'static Language,
    pub bytes: Vec<u8>,
    /// The flag of the only standard to try, if that is known from an earlier build.
    pub standard: Option<String>,
    pub(crate) fingerprint: Fingerprint,
}

/// A line of a source file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceLine {
    /// From 1.
    pub number: usize,
    /// Without its indentation.
    pub text: String,
}

impl SourceFile {
    /// `None` if no `language` is given and the name is not that of a known language's source.
    pub fn read(path: &Path, language: Option<&'static Language>) -> Result<Option<Self>, Error> {
        let Some(named) = language.or_else(|| Language::of_file(path)) else { return Ok(None) };
        let (fingerprint, mut bytes, most) = (Fingerprint::of(path), Vec::new(), MOST_MEGABYTES << 20);
        File::open(path)
            .and_then(|file| file.take(most + 1).read_to_end(&mut bytes))
            .map_err(|error| Error::unusable(path, error))?;
        if bytes.len() as u64 > most {
            return Err(Error::unusable(path, format!("it is over the limit of {MOST_MEGABYTES} MB")));
        } else if bytes.iter().take(8).any(|&byte| byte == 0)
            || matches!(bytes[..], [0xff, 0xfe, ..] | [0xfe, 0xff, ..])
        {
            return Err(Error::unusable(
                path,
                "its encoding seems to be UTF-16, which compilers cannot read; save it as UTF-8",
            ));
        }
        let language = language.or_else(|| Language::of_shebang(&bytes)).unwrap_or(named);
        Ok(Some(Self { path: path.into(), language, bytes, standard: None, fingerprint }))
    }

    /// Another version of the same file.
    #[must_use]
    pub fn with_bytes(&self, bytes: Vec<u8>) -> Self {
        Self { bytes, ..self.clone() }
    }

    pub fn lines(&self) -> impl Iterator<Item = SourceLine> {
        let lines = self.bytes.split(|&byte| byte == b'\n');
        (1..)
            .zip(lines)
            .map(|(number, line)| SourceLine { number, text: String::from_utf8_lossy(line).trim().into() })
    }

    pub fn line(&self, number: usize) -> Option<SourceLine> {
        self.lines().nth(number.checked_sub(1)?)
    }
}
