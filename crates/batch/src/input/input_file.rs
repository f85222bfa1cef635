//! A file of maps that a run reads several times, and that must not change in
//! between.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jailbreak_core::{Map, Skipped};
use jailbreak_files::digest::sha256_of_file;
use jailbreak_files::input;
use jailbreak_harness::{Fingerprint, Limited};
use jailbreak_judge::scratch::Scratch;
use jailbreak_report::saved::{FileDigest, Name};

use super::maps::MapFile;

/// The most that is copied from a pipe to the disk.
const PIPE_MEGABYTES: u64 = 1024;

/// A file that has been read through once, and that holds only valid maps.
pub struct InputFile {
    /// The name that the user gave, and the digest of the contents.
    pub digest: FileDigest,
    /// Where it can be read again.
    pub path: PathBuf,
    /// For an ordinary file, this is from before it was first read.
    fingerprint: Fingerprint,
    /// The folder of `path`, if that is a copy of a pipe, which can be read
    /// only once.
    _copy_folder: Option<Scratch>,
}

impl InputFile {
    /// Reads the file through, and shows each map to `visit`.
    pub fn read(
        path: &Path,
        skipped: impl FnMut(&str, &Skipped),
        visit: impl FnMut(&Map),
    ) -> Result<Self> {
        let name = input::name(path);
        let fingerprint = Fingerprint::read(path);
        let reader = input::open(path)?;
        if input::is_standard_input(path) || !path.is_file() {
            return Self::read_pipe(name, reader, skipped, visit);
        }
        visit_maps(MapFile::new(name.clone(), reader), skipped, visit)?;
        Ok(Self {
            digest: FileDigest {
                path: name,
                sha256: sha256_of_file(path)?,
            },
            path: path.into(),
            fingerprint,
            _copy_folder: None,
        })
    }

    /// Like [`Self::read`], but it keeps a copy of what it reads.
    fn read_pipe(
        name: String,
        pipe: Box<dyn Read + Send>,
        skipped: impl FnMut(&str, &Skipped),
        visit: impl FnMut(&Map),
    ) -> Result<Self> {
        let folder = Scratch::folder()?;
        let path = folder.path().join("input");
        let reader = Tee {
            source: Limited::new(pipe, PIPE_MEGABYTES, "piped input, unlike a file,"),
            copy: File::create(&path).context("cannot make a copy of the input")?,
        };
        visit_maps(MapFile::new(name.clone(), Box::new(reader)), skipped, visit)?;
        Ok(Self {
            fingerprint: Fingerprint::read(&path),
            digest: FileDigest {
                path: name,
                sha256: sha256_of_file(&path)?,
            },
            path,
            _copy_folder: Some(folder),
        })
    }

    /// Reads the maps again. The file is opened when the first is asked for.
    pub fn maps(&self) -> Maps<'_> {
        Maps {
            file: self,
            name: self.digest.path.as_str().into(),
            reader: None,
        }
    }
}

fn visit_maps(
    mut file: MapFile,
    mut skipped: impl FnMut(&str, &Skipped),
    mut visit: impl FnMut(&Map),
) -> Result<()> {
    while let Some(map) = file.next(&mut skipped)? {
        visit(&map);
    }
    Ok(())
}

/// The maps of an [`InputFile`], each with the file's name. It gives an error
/// if the file has changed.
pub struct Maps<'a> {
    file: &'a InputFile,
    name: Name,
    reader: Option<MapFile>,
}

impl Maps<'_> {
    fn read_unchecked(&mut self) -> Result<Option<Map>> {
        let reader = match &mut self.reader {
            Some(reader) => reader,
            None => self.reader.insert(MapFile::open(&self.file.path)?),
        };
        reader.next(|_, _| {})
    }

    fn read_checked(&mut self) -> Result<Option<(Name, Map)>> {
        let result = self.read_unchecked();
        // The check comes after the read, so that it covers what was read. Its
        // error comes first, since a change explains any other error.
        self.file.fingerprint.check()?;
        Ok(result?.map(|map| (self.name.clone(), map)))
    }
}

impl Iterator for Maps<'_> {
    type Item = Result<(Name, Map)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read_checked().transpose()
    }
}

/// A reader that copies all that it reads to a file.
struct Tee<R> {
    source: R,
    copy: File,
}

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        self.copy.write_all(&buffer[..length])?;
        Ok(length)
    }
}
