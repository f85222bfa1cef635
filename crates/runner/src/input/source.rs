//! Where numbered maps come from: families, a floor plan or files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use jailbreak_core::{Map, Skipped};
use jailbreak_files::digest::sha256;
use jailbreak_files::digest::sha256_of_file;
use jailbreak_files::input;
use jailbreak_gen::{FloorPlan, Generated, Mix, Series, Size, case_seed};
use jailbreak_harness::{Fingerprint, Limited};
use jailbreak_judge::scratch::Scratch;
use jailbreak_report::saved::{FileDigest, Name, Row, Seed, Settings};

use crate::input::maps::MapFile;

/// The largest plan fits, even in UTF-16.
const PLAN_MEGABYTES: u64 = 600;
const PIPE_MEGABYTES: u64 = 1024;

/// A map and where it came from.
pub struct Case {
    pub number: u64,
    pub map: Map,
    pub source: Name,
    pub family: Name,
    pub seed: Option<u64>,
    /// The answer, if it is known by construction.
    pub planted: Option<u32>,
}

/// Cases 1 to `count`.
pub struct CaseSource {
    pub count: u64,
    /// The sizes share the cases equally, in order. There are none for files,
    /// or for a whole floor plan.
    sizes: Vec<Size>,
    seed: u64,
    origin: Origin,
}

enum Origin {
    /// A series for each size.
    Families(Mix, Vec<Series>),
    Plan(FloorPlan, FileDigest),
    /// The files, and the area of their largest map.
    Files(Vec<InputFile>, usize),
}

struct InputFile {
    input: FileDigest,
    path: PathBuf,
    /// From before the file was first read.
    fingerprint: Fingerprint,
    /// The folder of `path`, if that is a copy of a pipe, which can be read
    /// only once.
    _copy: Option<Scratch>,
}

/// A case that is asked for, but that costs nothing until it is
/// [made](CaseSource::make), on whichever thread.
pub enum PendingCase {
    Number(u64),
    Read(Case),
}

impl CaseSource {
    pub fn families(mix: Mix, sizes: Vec<Size>, seed: u64, count: u64) -> Self {
        let series = sizes
            .iter()
            .map(|size| Series::new(mix.clone(), size.clone(), seed))
            .collect();
        Self {
            count,
            sizes,
            seed,
            origin: Origin::Families(mix, series),
        }
    }

    pub fn plan(path: &Path, sizes: Vec<Size>, seed: u64, count: u64) -> Result<Self> {
        let name = input::name(path);
        let bytes = input::read(path, PLAN_MEGABYTES)?;
        let plan = FloorPlan::parse(&bytes).with_context(|| name.clone())?;
        if let Some(size) = sizes
            .iter()
            .find(|size| size.largest().0 > plan.height() || size.largest().1 > plan.width())
        {
            bail!(
                "--size {size} does not fit in {name}, which is {}x{}",
                plan.height(),
                plan.width()
            );
        }
        Ok(Self {
            count,
            sizes,
            seed,
            origin: Origin::Plan(
                plan,
                FileDigest {
                    path: name,
                    sha256: sha256(&bytes),
                },
            ),
        })
    }

    /// Reads the files through once, so that broken input is refused before any
    /// work is done.
    pub fn files(
        paths: &[PathBuf],
        most: Option<u64>,
        mut skipped: impl FnMut(&str, &Skipped),
    ) -> Result<Self> {
        let (mut listed, mut count, mut largest) = (Vec::new(), 0, 0);
        for original in paths.iter().cloned() {
            listed.push(InputFile::read(original, &mut skipped, |map| {
                (count, largest) = (count + 1, map.area().max(largest));
            })?);
        }
        if count == 0 {
            bail!("the input holds no maps");
        }
        Ok(Self {
            count: most.map_or(count, |most| count.min(most)),
            sizes: Vec::new(),
            seed: 0,
            origin: Origin::Files(listed, largest),
        })
    }

    /// Whether a row's family, size and seed are enough to make its map again.
    pub fn is_generated(&self) -> bool {
        matches!(self.origin, Origin::Families(..))
    }

    /// How many consecutive cases it takes to go through the families once.
    pub fn family_count(&self) -> u64 {
        match &self.origin {
            Origin::Families(mix, _) => mix.families().len() as u64,
            _ => 1,
        }
    }

    /// The files that it has yet to read.
    pub fn paths(&self) -> Vec<PathBuf> {
        match &self.origin {
            Origin::Files(listed, _) => listed.iter().map(|file| file.path.clone()).collect(),
            _ => Vec::new(),
        }
    }

    /// Generated maps of one size go on for ever, so any of those can be asked
    /// for, whatever the count.
    pub fn check_case(&self, case: u64) -> Result<()> {
        if case > self.count && (self.sizes.len() > 1 || matches!(self.origin, Origin::Files(..))) {
            bail!("there is no case {case}; the last is {}", self.count);
        }
        Ok(())
    }

    /// Stretches of cases of like size, each with the area of the largest map
    /// that it can have.
    pub fn blocks(&self) -> Vec<(Range<u64>, usize)> {
        let parts = self.sizes.len().max(1);
        let start = |part: usize| {
            1 + (u128::from(self.count) * part as u128).div_ceil(parts as u128) as u64
        };
        let area = |part: usize| match (self.sizes.get(part).map(Size::largest), &self.origin) {
            (Some((height, width)), _) => height * width,
            (None, Origin::Plan(plan, _)) => plan.height() * plan.width(),
            (None, Origin::Files(_, largest)) => *largest,
            (None, Origin::Families(..)) => 0,
        };
        (0..parts)
            .map(|part| (start(part)..start(part + 1), area(part)))
            .collect()
    }

    /// The settings of a run of this source with no solvers.
    pub fn settings(&self) -> Settings {
        let mut settings = Settings {
            count: self.count,
            seed: Seed(self.seed),
            ..Settings::default()
        };
        settings.size = self.sizes.iter().map(Size::to_string).collect();
        match &self.origin {
            Origin::Families(mix, _) => settings.family = Some(mix.to_string()),
            Origin::Plan(_, input) => settings.from = Some(input.clone()),
            Origin::Files(listed, _) => {
                settings.input = listed.iter().map(|file| file.input.clone()).collect();
            }
        }
        settings
    }

    /// A function that gives the cases asked for, which must be in rising
    /// order.
    pub fn cursor(&self) -> impl FnMut(u64) -> Result<PendingCase> + Send {
        let listed = match &self.origin {
            Origin::Files(listed, _) => Some(listed),
            _ => None,
        };
        let mut maps = listed.map(|listed| (1..).zip(listed.iter().flat_map(InputFile::maps)));
        move |wanted| {
            let Some(maps) = &mut maps else {
                return Ok(PendingCase::Number(wanted));
            };
            let found = maps.find(|(number, map)| *number == wanted || map.is_err());
            let (number, found) = found.ok_or_else(|| {
                anyhow!("case {wanted} has gone from the input since the run began")
            })?;
            let (source, map) = found?;
            Ok(PendingCase::Read(Case {
                number,
                map,
                source,
                family: "input".into(),
                seed: None,
                planted: None,
            }))
        }
    }

    pub fn make(&self, pending: PendingCase) -> Case {
        let number = match pending {
            PendingCase::Number(number) => number,
            PendingCase::Read(case) => return case,
        };
        let parts = self.sizes.len().max(1);
        let part = ((u128::from(number - 1) * parts as u128 / u128::from(self.count.max(1)))
            as usize)
            .min(parts - 1);
        let (
            Generated {
                map,
                family,
                seed,
                answer,
                ..
            },
            source,
        ) = match &self.origin {
            Origin::Families(_, series) => (series[part].case(number), Row::GENERATED),
            Origin::Plan(plan, input) => {
                let seed = case_seed(self.seed, number);
                let (height, width) = self
                    .sizes
                    .get(part)
                    .map_or((plan.height(), plan.width()), |size| size.draw(seed));
                (plan.generate(height, width, seed), input.path.as_str())
            }
            Origin::Files(..) => unreachable!("the cursor reads every case that is in a file"),
        };
        Case {
            number,
            map,
            source: source.into(),
            family: family.into(),
            seed: Some(seed),
            planted: answer,
        }
    }
}

impl InputFile {
    /// Reads the file through, and shows each map to `visit`.
    fn read(
        original: PathBuf,
        mut skipped: impl FnMut(&str, &Skipped),
        mut visit: impl FnMut(&Map),
    ) -> Result<Self> {
        let (name, mut fingerprint, mut reader) = (
            input::name(&original),
            Fingerprint::of(&original),
            input::open(&original)?,
        );
        let copy = (input::is_standard_input(&original) || !original.is_file())
            .then(Scratch::folder)
            .transpose()?;
        let path = copy
            .as_ref()
            .map_or(original, |folder| folder.path().join("input"));
        if copy.is_some() {
            let limited = Limited::new(reader, PIPE_MEGABYTES, "piped input, unlike a file,");
            reader = Box::new(Tee(
                limited,
                File::create(&path).context("cannot make a copy of the input")?,
            ));
        }
        let mut file = MapFile::new(name.clone(), reader);
        while let Some(map) = file.next(&mut skipped)? {
            visit(&map);
        }
        if copy.is_some() {
            fingerprint = Fingerprint::of(&path);
        }
        Ok(Self {
            input: FileDigest {
                path: name,
                sha256: sha256_of_file(&path)?,
            },
            path,
            fingerprint,
            _copy: copy,
        })
    }

    fn maps(&self) -> impl Iterator<Item = Result<(Name, Map)>> + Send {
        let (name, mut file) = (Name::from(self.input.path.as_str()), None);
        let mut next = move || match &mut file {
            Some(file) => MapFile::next(file, |_, _| {}),
            unopened => unopened.insert(MapFile::open(&self.path)?).next(|_, _| {}),
        };
        // The check comes after the read, so that it covers what was read.
        let checked = move || {
            let map = next();
            self.fingerprint
                .check()
                .map_err(Into::into)
                .and(map)
                .transpose()
        };
        std::iter::from_fn(checked).map(move |map| Ok((name.clone(), map?)))
    }
}

/// Copies what is read to a file.
struct Tee<R>(R, File);

impl<R: Read> Read for Tee<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.0.read(buffer)?;
        self.1.write_all(&buffer[..length]).map(|()| length)
    }
}
