//! Users' files of maps: opening and reading them.

use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::{error, fmt};

use anyhow::{Result, bail};
use jailbreak_core::{Map, ReadError, Reader, Skipped};
use jailbreak_files::input::{is_standard_input, name, open};
use jailbreak_harness::Limited;
use jailbreak_harness::text::counted;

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
    /// Someone is typing it.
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
        Self::open_with(path, |input| input)
    }

    fn open_with(
        path: &Path,
        wrap: impl FnOnce(Box<dyn Read + Send>) -> Box<dyn Read + Send>,
    ) -> Result<Self> {
        let file = Self::new(name(path), wrap(open(path)?));
        let is_typed = is_standard_input(path) && io::stdin().is_terminal();
        Ok(if is_typed {
            Self {
                is_typed,
                reader: file.reader.interactive(),
                ..file
            }
        } else {
            file
        })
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
        self.reader
            .take_skipped()
            .iter()
            .for_each(|text| skipped(&self.name, text));
        Ok(result.map_err(|error| BadMaps {
            file: self.name.clone(),
            error,
        })?)
    }

    /// All the maps of a file, and any expected answers below them. It is
    /// refused as soon as it passes so many `megabytes` or `cases`.
    pub fn read_all(
        path: &Path,
        megabytes: u64,
        cases: usize,
        skipped: impl FnMut(&str, &Skipped),
    ) -> Result<(Vec<Map>, Vec<u64>)> {
        let mut file =
            Self::open_with(path, |input| Box::new(Limited::new(input, megabytes, "it")))?
                .accept_answers();
        Ok((file.collect(cases, skipped)?, file.reader.answers().into()))
    }

    /// The rest of the maps, unless there are more than so many `cases`.
    pub fn collect(
        &mut self,
        cases: usize,
        mut skipped: impl FnMut(&str, &Skipped),
    ) -> Result<Vec<Map>> {
        let maps: Vec<Map> = std::iter::from_fn(|| self.next(&mut skipped).transpose())
            .take(cases + 1)
            .collect::<Result<_>>()?;
        if maps.len() > cases {
            bail!(
                "{} is over the limit of {}",
                self.name,
                counted(cases, "case")
            );
        }
        Ok(maps)
    }
}

/// A warning if the answers `pasted` below the maps of `file` are not the
/// `right` ones.
pub fn wrong_answers(file: &str, pasted: &[u64], right: &[Option<i64>]) -> Option<String> {
    let known = (1..)
        .zip(pasted)
        .zip(right)
        .filter_map(|((case, &pasted), &right)| Some((case, pasted, right?)));
    let mut wrong = known.filter(|&(_, pasted, right)| i64::try_from(pasted) != Ok(right));
    let (case, pasted, right) = wrong.next()?;
    let others = Some(wrong.count())
        .filter(|&count| count > 0)
        .map(|count| format!(", and {count} more of them differ"));
    Some(format!(
        "{file}: the expected answer given for case {case} is {pasted}, but the right one is {right}{}",
        others.unwrap_or_default()
    ))
}

/// Consecutive maps of one file.
#[derive(Default)]
pub struct Batch {
    pub file: String,
    /// The number of the first map, counting through all the files, and within
    /// its own.
    pub first: u64,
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
    paths: std::slice::Iter<'a, PathBuf>,
    /// The open file, and how many maps it has given.
    file: Option<(MapFile, u64)>,
    given: u64,
    to_skip: u64,
}

impl<'a> Batches<'a> {
    pub fn new(paths: &'a [PathBuf]) -> Self {
        Self {
            paths: paths.iter(),
            file: None,
            given: 0,
            to_skip: 0,
        }
    }

    /// Leaves out the first so many `cases` of the first file.
    #[must_use]
    pub fn after(self, cases: u64) -> Self {
        Self {
            given: cases,
            to_skip: cases,
            ..self
        }
    }

    fn open(&mut self, path: &Path) -> Result<(MapFile, u64)> {
        let (mut file, cases) = (
            MapFile::open(path)?.accept_answers(),
            std::mem::take(&mut self.to_skip),
        );
        (0..cases).try_for_each(|_| file.next(|_, _| {}).map(drop))?;
        Ok((file, cases))
    }

    fn fill(&mut self, batch: &mut Batch, mut file: MapFile, before: u64) -> Result<()> {
        const CELLS: usize = 200_000;
        /// What a map costs besides its cells, in cells.
        const OVERHEAD: usize = 150;
        (batch.file, batch.first, batch.first_in_file) =
            (file.name.clone(), self.given + 1, before + 1);
        let mut weight = 0;
        while let Some(map) = file.next(|_, skipped| batch.skipped.push(skipped.clone()))? {
            weight += map.area() + OVERHEAD;
            batch.maps.push(map);
            self.given += 1;
            if weight >= CELLS || file.is_typed {
                self.file = Some((file, before + batch.maps.len() as u64));
                return Ok(());
            }
        }
        batch.pasted = file.reader.answers().into();
        Ok(())
    }
}

impl Iterator for Batches<'_> {
    type Item = Batch;

    fn next(&mut self) -> Option<Batch> {
        let file = match self.file.take() {
            Some(open) => Ok(open),
            None => self.paths.next().map(|path| self.open(path))?,
        };
        let mut batch = Batch::default();
        if let Err(error) = file.and_then(|(file, before)| self.fill(&mut batch, file, before)) {
            (batch.error, self.paths) = (Some(error), [].iter());
        }
        Some(batch)
    }
}
