//! Users' files of maps: opening and reading them.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::{error, fmt, mem, slice};

use anyhow::{Result, bail};
use jailbreak_core::{Map, ReadError, Reader, Skipped};
use jailbreak_files::input::{is_standard_input, name, open};
use jailbreak_harness::Limited;
use jailbreak_harness::text::counted;

/// A batch ends once its maps add up to so many cells.
const BATCH_CELLS: usize = 200_000;

/// What a map costs besides its cells, in cells.
const CELLS_OF_OVERHEAD: usize = 150;

/// Broken input, with the name of the file that it is in.
#[derive(Debug)]
pub struct BadMaps {
    pub file: String,
    pub error: ReadError,
}

impl fmt::Display for BadMaps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.file, self.error)
    }
}

impl error::Error for BadMaps {}

/// The maps of one file, as a stream.
pub struct MapFile {
    pub name: String,
    /// Whether someone is typing it at a terminal.
    pub is_typed: bool,
    reader: Reader<Box<dyn Read + Send>>,
}

impl MapFile {
    pub fn new(name: String, input: Box<dyn Read + Send>) -> Self {
        Self {
            name,
            is_typed: false,
            reader: Reader::new(input),
        }
    }

    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::from_opened(path, open(path)?))
    }

    /// `input` reads the file at `path`.
    fn from_opened(path: &Path, input: Box<dyn Read + Send>) -> Self {
        let mut file = Self::new(name(path), input);
        if is_standard_input(path) && io::stdin().is_terminal() {
            file.is_typed = true;
            file.reader = file.reader.interactive();
        }
        file
    }

    /// Lets the file end with its expected answers. The caller must check those
    /// with [`wrong_answers`].
    #[must_use]
    fn accept_answers(self) -> Self {
        Self {
            reader: self.reader.accept_answers(),
            ..self
        }
    }

    /// The next map. `skipped` is given the file's name and each piece of text
    /// skipped on the way.
    pub fn next(&mut self, mut skipped: impl FnMut(&str, &Skipped)) -> Result<Option<Map>> {
        let result = self.reader.next().transpose();
        for text in &self.reader.take_skipped() {
            skipped(&self.name, text);
        }
        let map = result.map_err(|error| BadMaps {
            file: self.name.clone(),
            error,
        })?;
        Ok(map)
    }

    /// All the maps of a file, and any expected answers below them. It is
    /// refused as soon as it passes so many `megabytes` or `cases`.
    pub fn read_all(
        path: &Path,
        megabytes: u64,
        cases: usize,
        skipped: impl FnMut(&str, &Skipped),
    ) -> Result<(Vec<Map>, Vec<u64>)> {
        let limited = Limited::new(open(path)?, megabytes, "it");
        let mut file = Self::from_opened(path, Box::new(limited)).accept_answers();
        let maps = file.collect(cases, skipped)?;
        Ok((maps, file.reader.answers().into()))
    }

    /// The rest of the maps, unless there are more than so many `cases`.
    pub fn collect(
        &mut self,
        cases: usize,
        mut skipped: impl FnMut(&str, &Skipped),
    ) -> Result<Vec<Map>> {
        let mut maps = Vec::new();
        while let Some(map) = self.next(&mut skipped)? {
            if maps.len() == cases {
                let limit = counted(cases, "case");
                bail!("{} is over the limit of {limit}", self.name);
            }
            maps.push(map);
        }
        Ok(maps)
    }
}

/// A warning if the answers `pasted` below the maps of `file` are not the
/// `right` ones. A case whose right answer is not known is not checked.
pub fn wrong_answers(file: &str, pasted: &[u64], right: &[Option<i64>]) -> Option<String> {
    let mut wrong = pasted
        .iter()
        .zip(right)
        .enumerate()
        .filter(|(_, (pasted, right))| is_wrong(**pasted, **right))
        .map(|(index, _)| index);
    let first = wrong.next()?;
    let others = match wrong.count() {
        0 => String::new(),
        count => format!(", and {count} more of them differ"),
    };
    Some(format!(
        "{file}: the expected answer given for case {} is {}, but the right \
         one is {}{others}",
        first + 1,
        pasted[first],
        right[first]?
    ))
}

fn is_wrong(pasted: u64, right: Option<i64>) -> bool {
    right.is_some_and(|right| i64::try_from(pasted) != Ok(right))
}

/// Consecutive maps of one file.
#[derive(Default)]
pub struct MapBatch {
    pub file: String,
    /// The number of the first map, counting from 1 through all the files.
    pub first: u64,
    /// The number of the first map within its own file.
    pub first_in_file: u64,
    pub maps: Vec<Map>,
    pub skipped: Vec<Skipped>,
    /// The expected answers of the whole file, if it ends with them here.
    pub pasted: Vec<u64>,
    /// What came after the maps. No batch follows one with an error.
    pub error: Option<anyhow::Error>,
}

/// The maps of several files, in pieces that are worth handing to a thread and
/// that still fit in its cache.
pub struct Batches<'a> {
    unopened: slice::Iter<'a, PathBuf>,
    /// The file that the last batch ended in the middle of.
    current: Option<PartlyRead>,
    /// How many maps have been read from all the files.
    maps_read: u64,
    /// How many maps to leave out of the next file that is opened.
    to_skip: u64,
}

struct PartlyRead {
    file: MapFile,
    maps_read: u64,
}

impl<'a> Batches<'a> {
    pub fn new(paths: &'a [PathBuf]) -> Self {
        Self {
            unopened: paths.iter(),
            current: None,
            maps_read: 0,
            to_skip: 0,
        }
    }

    /// Leaves out the first so many `cases` of the first file.
    #[must_use]
    pub fn after(self, cases: u64) -> Self {
        Self {
            maps_read: cases,
            to_skip: cases,
            ..self
        }
    }

    fn open(&mut self, path: &Path) -> Result<PartlyRead> {
        let mut file = MapFile::open(path)?.accept_answers();
        let to_skip = mem::take(&mut self.to_skip);
        for _ in 0..to_skip {
            file.next(|_, _| {})?;
        }
        Ok(PartlyRead {
            file,
            maps_read: to_skip,
        })
    }

    /// Reads maps into `batch` until it is full or the file ends.
    fn fill(&mut self, batch: &mut MapBatch, mut current: PartlyRead) -> Result<()> {
        let file = &mut current.file;
        batch.file.clone_from(&file.name);
        batch.first = self.maps_read + 1;
        batch.first_in_file = current.maps_read + 1;

        let mut cells = 0;
        while let Some(map) = file.next(|_, skipped| batch.skipped.push(skipped.clone()))? {
            cells += map.area() + CELLS_OF_OVERHEAD;
            batch.maps.push(map);
            self.maps_read += 1;
            current.maps_read += 1;
            // Someone who is typing wants each answer before the next map.
            if cells >= BATCH_CELLS || file.is_typed {
                self.current = Some(current);
                return Ok(());
            }
        }
        batch.pasted = file.reader.answers().into();
        Ok(())
    }
}

impl Iterator for Batches<'_> {
    type Item = MapBatch;

    fn next(&mut self) -> Option<MapBatch> {
        let current = if let Some(current) = self.current.take() {
            Ok(current)
        } else {
            let path = self.unopened.next()?;
            self.open(path)
        };
        let mut batch = MapBatch::default();
        if let Err(error) = current.and_then(|current| self.fill(&mut batch, current)) {
            batch.error = Some(error);
            self.unopened = [].iter();
        }
        Some(batch)
    }
}
